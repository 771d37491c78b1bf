"""The exam of assignment 2-1 asks for two-card categories, before there are straights."""

from collections.abc import Callable

from cardgames.cards import read_cards
from cardgames.checking.exam import answer_of
from cardgames.course import CourseAssignment
from cardgames.functions import call_to
from cardgames.poker.categorising import STRAIGHTS, CategoryExam
from kata.adapter.call import Call
from kata.exam import Case
from kata.text import _

DEFINITIONS = {
    "pair": _("Two cards of one rank are a pair."),
    "flush": _("Two cards of one suit are a flush."),
    "high_card": _("A hand that fits no other category is a high card."),
}


class TwoCardCategories(CategoryExam):
    size = 2
    definitions = DEFINITIONS
    # Assignment 2-2 asks about the same hands, and its straights replace some of these answers.
    is_superseded = True

    def worked_case(self, call: Call) -> Case:
        """Accept the answer of 2-2 too, so that a solution with straights still passes 2-1."""
        return Case(call, answer_of(self.worked, call), also_accepted=self.answer_after(call))

    def explains_with(self, answer_to: Callable[[Call], str | None]) -> CourseAssignment:
        """Use the next assignment's rules for a solution that names a straight."""
        answers = (answer_to(call_to("hand", (read_cards(cards),))) for cards in ("5♠ 6♥", "5♠ 6♠"))
        moved_on = any(answer in STRAIGHTS for answer in answers)
        return self.assignment.children[0] if moved_on else self.assignment


EXAM = TwoCardCategories
