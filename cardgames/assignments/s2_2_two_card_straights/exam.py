"""The exam of assignment 2-2 asks for two-card categories, straights included."""

from cardgames.assignments.s2_1_two_card_categories.exam import DEFINITIONS as BEFORE
from cardgames.poker.categorising import CategoryExam
from kata.exam import Case
from kata.text import _

DEFINITIONS = {
    "straight_flush": _("A straight in one suit is a straight flush."),
    "pair": BEFORE["pair"],
    "straight": _("Two neighbouring ranks are a straight."),
    "flush": BEFORE["flush"],
    "high_card": BEFORE["high_card"],
}


class TwoCardStraights(CategoryExam):
    size = 2
    definitions = DEFINITIONS
    ace_low = _("The ace neighbours the 2: 2-A is a straight.")
    ace_high = _("The ace neighbours the king: A-K is a straight.")

    def parents_answer(self, case: Case) -> str:
        return self.answer_before(case.call)


EXAM = TwoCardStraights
