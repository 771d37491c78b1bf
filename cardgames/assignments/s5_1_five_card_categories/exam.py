"""The exam of assignment 5-1 asks for five-card categories."""

from cardgames.assignments.s2_2_two_card_straights.exam import DEFINITIONS as TWO_CARD
from cardgames.cards import read_cards
from cardgames.functions import call_to
from cardgames.poker.categorising import FiveCardCategoryExam
from kata.adapter.call import Call
from kata.exam import Case
from kata.text import _

DEFINITIONS = {
    "straight_flush": TWO_CARD["straight_flush"],
    "four_of_a_kind": _("Four cards of one rank are four of a kind."),
    "full_house": _("Three of one rank and two of another are a full house."),
    "flush": _("Five cards of one suit are a flush."),
    "straight": _("Five ranks in a row are a straight."),
    "three_of_a_kind": _("Three of one rank and two odd cards are three of a kind."),
    "two_pair": _("Two pairs of different ranks and an odd card are two pair."),
    "pair": _("Two of one rank and three odd cards are a pair."),
    "high_card": TWO_CARD["high_card"],
}


class FiveCardCategories(FiveCardCategoryExam):
    definitions = DEFINITIONS
    # A solution that answers this two-card call, but has not begun on five cards, is reported as
    # not started instead of as failing.
    smaller_call = call_to("hand", (read_cards("2♠ 4♥"),))
    new_categories = frozenset(["two_pair", "full_house", "four_of_a_kind"])
    ace_low = _("5-4-3-2-A is a straight.")
    ace_high = _("A-K-Q-J-10 is a straight.")
    no_wrap = _("A straight does not wrap round the ace.")

    def worked_case(self, call: Call) -> Case:
        """Accept the name royal flush too, which many players give the best straight flush."""
        case = super().worked_case(call)
        ranks = {rank for _, rank in call.arguments[0]}
        royal = case.expected == "straight_flush" and {"A", "K"} <= ranks
        return case._replace(also_accepted="royal_flush") if royal else case


EXAM = FiveCardCategories
