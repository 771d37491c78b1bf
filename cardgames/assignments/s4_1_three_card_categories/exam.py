"""The exam of assignment 4-1 asks for the category of every three-card hand."""

from cardgames.assignments.s2_2_two_card_straights.exam import DEFINITIONS as TWO_CARD
from cardgames.cards import read_cards
from cardgames.functions import call_to
from cardgames.poker.categorising import CategoryExam
from kata.checker.marking import Tally
from kata.exam import Case
from kata.text import _

DEFINITIONS = {
    "straight_flush": TWO_CARD["straight_flush"],
    "three_of_a_kind": _("Three cards of one rank are three of a kind."),
    "straight": _("Three ranks in a row are a straight."),
    "flush": _("Three cards of one suit are a flush."),
    "pair": _("Exactly two cards of one rank, whichever two, are a pair."),
    "high_card": TWO_CARD["high_card"],
}


class ThreeCardCategories(CategoryExam):
    size = 3
    new_categories = frozenset(["three_of_a_kind"])
    definitions = DEFINITIONS
    smaller_call = call_to("hand", (read_cards("2♠ 4♥"),))
    ace_low = _("3-2-A is a straight.")
    ace_high = _("A-K-Q is a straight.")
    no_wrap = _("A straight does not wrap round the ace: 2-A-K is none.")

    def parents_answer(self, case: Case) -> str:
        """Judge the first two cards, as a two-card solution that does not count them would."""
        return self.answer_before(call_to("hand", (case.call.arguments[0][:2],)))

    def is_begun(self, tally: Tally) -> bool:
        """Count it as begun also if the one new category is all that it lacks."""
        missed = {expected for expected, actual in tally if actual != expected}
        return super().is_begun(tally) or missed <= self.new_categories


EXAM = ThreeCardCategories
