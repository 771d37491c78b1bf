"""The exam of assignment 7-1 asks for five-card categories by the house rules, with the joker."""

from cardgames.assignments.s5_1_five_card_categories.exam import DEFINITIONS as STANDARD
from cardgames.cards import JOKER
from cardgames.poker.categorising import FiveCardCategoryExam
from kata.exam import Case, Rule
from kata.text import _

DEFINITIONS = {
    "five_of_a_kind": _("Four of one rank and the joker are five of a kind."),
    "royal_flush": _("10-J-Q-K-A in one suit is the royal flush."),
} | STANDARD
WILD = _("The joker stands for whichever card, even one already held, gives the highest category.")


class JokerCategories(FiveCardCategoryExam):
    function = "joker_hand"
    joker = True
    definitions = DEFINITIONS
    ace_low = _("The ace is 1: A-2-3-4-5 is a straight.")
    no_wrap = _(
        "The ace is 1 and does not follow the king: 10-J-Q-K-A and J-Q-K-A-2 are no straights."
    )

    def rule_broken(self, case: Case, actual: str) -> Rule:
        for special in ("five_of_a_kind", "royal_flush"):
            if special in (case.expected, actual):
                return self.definition(special)
        if JOKER in case.call.arguments[0]:
            return Rule("joker-is-wild", WILD)
        return super().rule_broken(case, actual)


EXAM = JokerCategories
