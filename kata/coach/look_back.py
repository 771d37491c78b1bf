"""Looks back on an assignment: what its tests now say, what went well, and what to try next."""

from dataclasses import dataclass, field

from kata.coach import remarks
from kata.coach.edits import Edit
from kata.coach.moves import Moment, Move, transitions
from kata.coach.specification import newly_specified
from kata.history import History
from kata.history.events import Remarked
from kata.history.lights import timeline_of
from kata.project import Aim
from kata.text import Text, _

TEST_FIRST = _("Write each test before its code, and see it fail.")
# What to try after each kind of remark, the most useful first.
AFTER_A_REMARK = {
    remarks.EXPECTATION_CHANGED.kind: _(
        "An expectation changed while the code did not. Check such a change against the rules."
    ),
    remarks.SET_ASIDE.kind: _("You set a failing test aside. Try a smaller test in its place."),
    remarks.UNRUN_CODE.kind: TEST_FIRST,
    remarks.LARGE_SIZE.kind: _("Pick a test that a few lines can pass, and write only those."),
    remarks.TESTS_REMOVED.kind: _(
        "Before you delete a test, keep its example in another test or on your list."
    ),
    remarks.SEVERAL_FAILED.kind: _("Write one test at a time, and keep the rest on the list."),
    remarks.LONG_ON_RED.kind: _("When a red lasts, go back to green and take a smaller step."),
}
ONLY_WHAT_IS_NEEDED = _("On red, write only the code that the failing test needs.")
SEE_A_RED = _("Run each test before you write its code, and see it fail.")
TIDY = _("On each green, look for one thing to make clearer.")

ALL_TEST_FIRST = _("You saw a test fail before each new piece of code.")
REFACTORED = _("You refactored on green, with the tests to guard you.")
# Where no answer is to change, there is no red to look for.
ACHIEVED = {
    Aim.PIN: _("You pinned down what the code does, without changing it."),
    Aim.TIDY: _("You changed the design, and kept every answer."),
}


@dataclass(frozen=True)
class LookBack:
    """A look back is the debrief of one assignment."""

    # None if the lights show nothing to praise.
    went_well: Text | None
    # None if there was nothing to do better.
    to_try: Text | None
    # Whether the tests led the code, with no habit to remark on.
    is_well_done: bool
    # The names of the assignment's new tests as sentences, under a heading for each file and class.
    specification: dict[str, list[str]] = field(default_factory=dict)


def look_back(past: History, stage: str, aim: Aim = Aim.BUILD) -> LookBack:
    """Sum up an assignment. A test that passed at once is no fault, as a list often asks for it."""
    made = list(transitions(past, timeline_of(past, stage).lights).values())
    moves = {each.move for each in made}
    if made and not any(each.edit.sources for each in made):
        return LookBack(None, None, is_well_done=False)
    specified = newly_specified([each.edit for each in made])
    if aim in ACHIEVED:
        return LookBack(ACHIEVED[aim] if made else None, None, True, specified)
    said = {each.kind for each in past.of_kind(Remarked) if each.stage == stage}
    said.discard(remarks.UNRUN_CODE.kind)  # A later light may have shown it to be a refactoring.
    said |= {remark.kind for each in made if (remark := remarks.remark_on(each, aim))}
    to_try = [advice for kind, advice in AFTER_A_REMARK.items() if kind in said]
    if Move.UNTESTED_CODE not in moves:  # Whatever went unrun came with a test.
        to_try = [ONLY_WHAT_IS_NEEDED if each == TEST_FIRST else each for each in to_try]
    has_cycled, has_refactored = Move.PASSING in moves, Move.REFACTORING in moves
    ran_ahead = Move.TEST_WITH_CODE in moves or any(each.may_be_untested for each in made)
    ran_ahead = ran_ahead or (bool(made) and _leaves_code_unrun(made[0].before, made[-1].after))

    went_well = REFACTORED if has_refactored else None
    if has_cycled and not (ran_ahead or to_try):
        went_well = ALL_TEST_FIRST
    if Move.TEST_WITH_CODE in moves or not (has_cycled or has_refactored):
        to_try.append(SEE_A_RED)
    is_well_done = not to_try
    if not has_refactored:
        to_try.append(TIDY)
    return LookBack(went_well, to_try[0] if to_try else None, is_well_done, specified)


def _leaves_code_unrun(first: Moment, last: Moment) -> bool:
    """Say whether the assignment ends with a new statement that no test is known to run."""
    written = Edit(first.files, last.files).new_statements
    is_measured = last.results.lines_run is not None
    return is_measured and not all(each.is_exempt or last.ran(each) for each in written)
