"""Chooses the "Next:" line, which is said only when it is news."""

from pathlib import Path

from kata.coach.moves import Move, Transition
from kata.goals import CONTRADICTION
from kata.history import History
from kata.history.events import Advised
from kata.project import Aim
from kata.project.files import FileKind, is_test, name_in, tests_in, work_files
from kata.testrun.flaws import COMMA, DISCARDED, UNCALLED
from kata.testrun.libraries import MAY_BE_A_LIBRARY, NOT_INSTALLED
from kata.testrun.results import EXIT_STATUS, TEST_REPORT, Light, Run
from kata.text import Text, _

# The flaws that are shown under a light. The line can speak only of those.
MOST_WARNINGS = 3
# The names of problems that are about no test.
SETUP = "pytest", "kata", TEST_REPORT
CHECKS_NOTHING = DISCARDED.kind, COMMA.kind, UNCALLED.kind

MEND_THE_TEST = _("Next: mend the test above, so that it runs and can fail.")
MEND_THE_SETUP = _("Next: mend what is named above, so that tests can run.")
MEND_THE_RUN = _("Next: mend what the test runner reports above.")
MEND_WHAT_BROKE = _("Next: this passed before, so get it to pass again.")
CHECK_THE_TEST = _("Next: compare what this test expects with the rules in `kata show`.")
MAKE_IT_PASS = _("Next: write the least code that makes it pass.")
MAKE_IT_RUN = _("Next: make the test run. Write just enough for it to reach its assertion.")
INSTALL_OR_WRITE = _("Next: install that library. If the module is to be yours, write it.")
WRITE_A_TEST = _("Next: write a test. kata sees none in this project's files.")
RUN_THEM_ALL = _("Next: run all the tests again.")
FOLLOW_THE_CODE = _("Next: make this test expect what the inherited code answers, however odd.")
WAS_IT_MEANT = _(
    "Next: this passed before. If it pins an answer that you were asked to change, change what it"
    " expects. Otherwise mend the code."
)
FIRST_TEST = _("Next: write your first test.")
FIRST_ITEM = _("Next: take an item from TODO.md, and write your first test in tests/.")
NEXT_TEST = _("Next: refactor while it is green, then write the next test.")
BEGIN_WITH_THE_LIST = _("Next: complete the list in TODO.md, then test its easiest example.")
REACH_THE_GOAL = _("Next: refactor, then write your own test for the goal above.")
REACH_YOUR_SCENARIO = _("Next: refactor, then write a unit test towards your scenario above.")
MOVE_ON = _("Next: refactor while it is green, then run `kata next`.")
MEND_THE_SCENARIO = _("Next: correct the scenario above, so that it agrees with the rules.")
ON_GREEN = {
    Aim.PIN: _("Next: pin another answer with a test. `kata audit` finds what no test holds yet."),
    Aim.TIDY: _("Next: make one small refactoring, and test again. `kata next` says what is left."),
}

# These lines teach the cycle. A pair that has heard one twice can tell it from the light.
LESSONS = (
    MAKE_IT_RUN,
    MAKE_IT_PASS,
    FOLLOW_THE_CODE,
    NEXT_TEST,
    REACH_THE_GOAL,
    REACH_YOUR_SCENARIO,
    BEGIN_WITH_THE_LIST,
)
TIMES_TO_TEACH = 2

# The lines that would be bad advice on inherited code, and what to say instead.
INSTEAD = {
    (Aim.PIN, MAKE_IT_PASS): FOLLOW_THE_CODE,
    (Aim.PIN, MAKE_IT_RUN): MEND_THE_TEST,
    (Aim.PIN, CHECK_THE_TEST): FOLLOW_THE_CODE,
    (Aim.PIN, MEND_WHAT_BROKE): FOLLOW_THE_CODE,
    (Aim.TIDY, CHECK_THE_TEST): FOLLOW_THE_CODE,
    (Aim.CHANGE, MEND_WHAT_BROKE): WAS_IT_MEANT,
}


def for_the_tests(run: Run, transition: Transition | None, folder: Path) -> Text | None:
    """Return what the participant's own tests need next, or None if they need nothing."""
    tests, move = run.tests, transition.move if transition else Move.OTHER
    if tests.hollow:
        return MEND_THE_TEST
    if any(each.name == EXIT_STATUS for each in tests.problems):
        return MEND_THE_RUN
    if tests.lack_a_command or any(each.name in SETUP for each in tests.problems):
        return MEND_THE_SETUP
    if NOT_INSTALLED.kind in (kinds := {flaw.kind for flaw in tests.flaws}):
        return MEND_THE_SETUP
    if MAY_BE_A_LIBRARY.kind in kinds:
        return INSTALL_OR_WRITE
    # With no report, a command that finds no test may succeed or fail like any other.
    if not tests.counted and move is not Move.BREAKING and not _has_tests(folder):
        return MEND_THE_SETUP if run.light is Light.AMBER else WRITE_A_TEST
    if transition and transition.after.is_doubted:
        return CHECK_THE_TEST
    if move is Move.BREAKING or (run.regression and not tests.problems):
        return MEND_WHAT_BROKE
    if tests.problems:
        return MAKE_IT_PASS if run.light is Light.RED else MAKE_IT_RUN
    if any(flaw.kind in CHECKS_NOTHING for flaw in tests.flaws[:MOST_WARNINGS]):
        return MEND_THE_TEST
    return RUN_THEM_ALL if run.partial else None


def for_the_work(aim: Aim, run: Run, has_begun: bool) -> Text:
    """Return what to do next, when the participant's own tests need nothing."""
    flaws, goal = run.scenarios.flaws, run.scenarios.first_problem
    has_features = run.has_scenarios and not run.has_examples
    if has_features and flaws and flaws[0].kind != CONTRADICTION.kind:
        return _("Next: bring back the missing scenarios, as shown above.")
    if has_features and (flaws or (goal and goal.contradicts_rules)):
        return MEND_THE_SCENARIO
    if not run.tests.ran:
        return FIRST_ITEM if has_features else FIRST_TEST
    if goal is None:
        return ON_GREEN.get(aim, MOVE_ON) if has_features or run.scenarios.ran else NEXT_TEST
    is_own = goal.key in run.scenarios.own
    if has_features and not (has_begun or is_own):
        return BEGIN_WITH_THE_LIST
    if goal.light is Light.AMBER:
        return _("Next: mend the error above, which keeps kata from getting an answer.")
    if goal.is_unconnected:
        return NEXT_TEST
    return REACH_YOUR_SCENARIO if is_own else REACH_THE_GOAL


def _has_tests(folder: Path) -> bool:
    """Say whether a file holds a test. Outside Python, any that is named like one may do so."""
    for path in work_files(folder, FileKind.CODE):
        name, source = name_in(folder, path), path.read_bytes()
        if tests_in(name, source) or (is_test(name) and path.suffix != ".py" and source.strip()):
            return True
    return False


def is_learnt(line: Text, past: History) -> bool:
    """Say whether a line is a lesson that the project's earlier lights have taught enough."""
    times = sum(each.line == line.en for each in past.of_kind(Advised))
    return line in LESSONS and times >= TIMES_TO_TEACH


def is_news(advised: Advised, transition: Transition | None, past: History) -> bool:
    """Say whether a line tells the pair anything that the coach has not just told them."""
    if transition and advised.is_about_a_test:
        if transition.move in (Move.FAILING_TEST, Move.BREAKING) or transition.after.is_doubted:
            return True
        # They are still at work on a failure, about which the coach has spoken.
        is_same_failure = transition.before.failing >= transition.after.failing > set()
        if is_same_failure and advised.line in (MAKE_IT_PASS.en, MAKE_IT_RUN.en):
            return transition.move is Move.GOING_BACK
    said = [each for each in past.of_kind(Advised) if each.stage == advised.stage]
    # What to do on green does not become news again because a red came between.
    comparable = [each for each in said if advised.is_about_a_test or not each.is_about_a_test]
    return not comparable or comparable[-1].line != advised.line
