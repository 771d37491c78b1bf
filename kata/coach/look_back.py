"""Looks back on an assignment: its moves, one thing that went well, and one to try next."""

from collections import Counter
from dataclasses import dataclass

from kata.coach import remarks
from kata.coach.moves import Move, counted, transitions
from kata.history import History
from kata.history.events import Remarked
from kata.history.lights import timeline_of
from kata.project import Aim
from kata.text import Text, _

# What to try after each kind of remark, the most useful first.
AFTER_A_REMARK = {
    remarks.UNRUN_CODE.kind: _("Write each test before its code, and see it fail."),
    remarks.LARGE_SIZE.kind: _("Pick a test that a few lines can pass, and write only those."),
    remarks.TESTS_REMOVED.kind: _("Keep a test until another one checks the same thing."),
    remarks.SEVERAL_FAILED.kind: _("Write one test at a time, and keep the rest on the list."),
    remarks.LONG_ON_RED.kind: _("When a red lasts, go back to green and take a smaller step."),
}
SEE_A_RED = _("Run each test before you write its code, and see it fail.")
TIDY = _("On each green, look for one thing to make clearer.")

ALL_TEST_FIRST = _("You saw a test fail before each new piece of code.")
REFACTORED = _("You refactored on green, with the tests to guard you.")
WENT_TO_GREEN = _("You took a failing test to green.")
ENDED_ON_GREEN = _("You ended on green.")
# Where no answer is to change, there is no red to look for.
ACHIEVED = {
    Aim.PIN: _("You pinned down what the code does, without changing it."),
    Aim.TIDY: _("You changed the design, and kept every answer."),
}


@dataclass(frozen=True)
class LookBack:
    """A look back is the debrief of one assignment."""

    # How often each move was made, in the order in which they first came.
    moves: Counter[Move]
    went_well: Text
    # None if there was nothing to do better.
    to_try: Text | None
    # Whether the tests led the code, with no habit to remark on.
    is_well_done: bool


def look_back(past: History, stage: str, aim: Aim = Aim.BUILD) -> LookBack:
    """Sum up an assignment. A test that passed at once is no fault, as a list often asks for it."""
    made = transitions(past, timeline_of(past, stage).lights).values()
    moves = counted(each.move for each in made)
    if aim in ACHIEVED:
        return LookBack(moves, ACHIEVED[aim], to_try=None, is_well_done=True)
    said = {each.kind for each in past.of_kind(Remarked) if each.stage == stage}
    said |= {remark.kind for each in made if (remark := remarks.remark_on(each, aim))}
    habits = [advice for kind, advice in AFTER_A_REMARK.items() if kind in said]
    came_with_code = any(each.move is Move.PASSING_TEST and each.edit.code for each in made)
    has_cycled = any(each.move is Move.PASSING and each.edit.code for each in made)
    ran_ahead = any(each.built_ahead or each.may_be_untested for each in made)
    is_test_first = has_cycled and not (came_with_code or ran_ahead or moves[Move.UNTESTED_CODE])

    if is_test_first and remarks.LARGE_SIZE.kind not in said:
        went_well = ALL_TEST_FIRST
    elif moves[Move.REFACTORING]:
        went_well = REFACTORED
    else:
        went_well = WENT_TO_GREEN if has_cycled else ENDED_ON_GREEN
    to_try = [*habits]
    if came_with_code or not (has_cycled or moves[Move.REFACTORING]):
        to_try.append(SEE_A_RED)
    is_well_done = not to_try
    if not moves[Move.REFACTORING]:
        to_try.append(TIDY)
    return LookBack(moves, went_well, to_try[0] if to_try else None, is_well_done)
