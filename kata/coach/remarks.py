"""Chooses the coach's one remark about a move. When it is not sure, there is none."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from kata.coach.edits import Edit, Statement
from kata.coach.moves import DOUBTFUL_TEST, Move, Transition
from kata.errors import KataError
from kata.exercise import Exercise
from kata.history import History
from kata.history.events import FilesSeen, RecordedLight, Remarked
from kata.history.lights import results_of
from kata.project import Aim, Project
from kata.testrun.results import Light, Problem
from kata.text import Text, _, verbatim

FAILURES_TO_REMARK = 2
MOST_PLACES = 3
# The walkthroughs' largest size is about half of this.
LARGE_SIZE_LINES = 30
LONG_RED = timedelta(minutes=5)
# A test that expects an error, or that compares two objects, asks what no probe does.
BEYOND_THE_PROBES = re.compile(
    r"(?i:raise|throw|exception)|^assert (.*object at 0x|(.+) == \2$)", re.MULTILINE
)


@dataclass(frozen=True)
class Remark:
    """A remark is one thing that the coach says about what just happened."""

    kind: str
    message: Text

    def format(self, **values: object) -> "Remark":
        return Remark(self.kind, self.message.format(**values))


UNRUN_CODE = Remark("untested-code", _("No test runs {code} yet."))
AND_MORE = _("{places} and {count} more")
NEVER_FAILED = Remark(
    "test-with-code",
    _("A new check and its code came in one save, so the check was never seen to fail."),
)
EXPECTATION_CHANGED = Remark(
    "expectation-changed", _("The expectation changed, and the code did not. Does the rule agree?")
)
SET_ASIDE = Remark(
    "set-aside", _("The failing test is set aside. Keep it on your list until it passes.")
)
MORE_IS_RIGHT = Remark(
    UNRUN_CODE.kind,
    _("More answers are right than before, and no test failed first. Begin new behaviour on red."),
)
DOUBTFUL_OLD_TEST = Remark(
    DOUBTFUL_TEST,
    _("Your code is right on every input that I tried. Check this test against the rules."),
)
DOUBTFUL_NEW_TEST = Remark(
    DOUBTFUL_OLD_TEST.kind,
    _(
        "Your code is right on every input that I tried. Unless this test is about something new,"
        " such as refusing bad input, check it against the rules."
    ),
)
LISTED_OTHERWISE = Remark(
    DOUBTFUL_OLD_TEST.kind,
    _("{place} gives this example another answer."),
)
TESTS_REMOVED = Remark(
    "tests-removed",
    _("Passing tests are gone: {count}. Does another test still check what they did?"),
)
FAILING_TEST_REMOVED = Remark(
    TESTS_REMOVED.kind,
    _("The failing test is gone. If it was right, put it back, or keep it on your list for later."),
)
SEVERAL_FAILED = Remark(
    "several-failed",
    _(
        "{count} new tests failed at once. One at a time keeps the step small: the rest can wait on"
        " your list."
    ),
)
LARGE_SIZE = Remark(
    "large-step",
    _("The code grew by {count} lines in one step. Could smaller tests have led there?"),
)
LONG_ON_RED = Remark(
    "long-red", _("No green for {minutes} minutes. A smaller step may be quicker.")
)


def remark_on(transition: Transition, aim: Aim = Aim.BUILD) -> Remark | None:
    """Return the remark that a move calls for, if it calls for one."""
    before, after = transition.before, transition.after
    if after.is_doubted:
        # Inherited code may not keep to the written rules, so they cannot settle the doubt.
        if aim.keeps_answers or (before.is_doubted and after.failing <= before.failing):
            return None
        return DOUBTFUL_OLD_TEST if transition.move is Move.BREAKING else DOUBTFUL_NEW_TEST
    match transition.move:
        case Move.UNTESTED_CODE if unrun := transition.untested:
            return _unrun_code(transition, unrun)
        case Move.UNTESTED_CODE:
            return MORE_IS_RIGHT
        case Move.CHANGING_TEST if aim is Aim.BUILD and _follows_the_code(transition):
            return EXPECTATION_CHANGED
        case Move.SETTING_ASIDE if not before.results.tests_pass:
            return SET_ASIDE
        case Move.REMOVING_TESTS if before.results.tests_pass:
            count = transition.cases_dropped
            # One test whose lines the others run was scaffolding.
            is_loss = count > 1 or (count > 0 and before.results.ran_more_than(after.results))
            return TESTS_REMOVED.format(count=count) if is_loss else None
        case Move.REMOVING_TESTS if aim is not Aim.CHANGE:  # There, it may have pinned the bug.
            return FAILING_TEST_REMOVED
        case Move.FAILING_TEST:
            return _several_failed(transition)
        case Move.PASSING | Move.TEST_WITH_CODE:
            lines = Edit(transition.last_green.files, after.files).code_growth
            if lines >= LARGE_SIZE_LINES:
                return LARGE_SIZE.format(count=lines)
            if unrun := transition.built_ahead:
                return _unrun_code(transition, unrun)
            is_from_green = before.has_run and before.light is Light.GREEN
            checks = transition.edit.checks
            # A test that is brought back may have failed before it was set aside.
            is_new = checks.are_added and not checks.set_aside
            if is_from_green and is_new and not aim.keeps_answers:
                return NEVER_FAILED
    return None


def _unrun_code(transition: Transition, statements: list[Statement]) -> Remark:
    """Name each new definition that no test enters, and the first line of each other stretch."""
    edit, places, file, end = transition.edit, dict[str, None](), "", 0
    run = {edit.new_definition_at(s) for s in edit.new_statements if transition.after.ran(s)}
    unmade = {edit.new_definition_at(s) for s in statements if s.function == "__init__"}
    for each in sorted(statements, key=lambda each: (each.file, each.lines.start)):
        end = end if each.file == file else 0
        if (name := edit.new_definition_at(each)) and name not in run:
            # A class without an `__init__` may be in use, though none of its methods has run.
            is_whole = name in unmade or name.endswith(each.function)
            places[name if is_whole else f"{name}.{each.function}"] = None
        elif each.lines.start > end:
            places[f"{each.file}:{each.lines.start}"] = None
        file, end = each.file, max(end, each.lines.stop)
    named = _(", ").join(verbatim(f"`{place}`") for place in list(places)[:MOST_PLACES])
    more = len(places) - MOST_PLACES
    return UNRUN_CODE.format(code=AND_MORE.format(places=named, count=more) if more > 0 else named)


def _follows_the_code(transition: Transition) -> bool:
    """Say whether a failing check was made to agree with code that nothing shows to be right."""
    before, after, checks = transition.before, transition.after, transition.edit.checks
    if before.light is not Light.RED or before.results.tests_pass:
        return False
    if before.is_doubted or before.is_questioned:
        return False
    # When a rule really changes, the code that follows it reaches more of the scenarios.
    then, now = transition.last_green.results.scenarios, after.results.scenarios
    has_advanced = any(passed and then.get(key) is False for key, passed in now.items())
    is_right = after.probed.is_right or (has_advanced and not after.is_broken)
    return checks.are_changed and not is_right


def _several_failed(transition: Transition) -> Remark | None:
    known = {*transition.before.results.tests, *transition.last_green.results.tests}
    failing = set(map(function_of, transition.after.failing)) - set(map(function_of, known))
    # Where no earlier run is known, only the source tells new tests from old ones.
    written = Edit(transition.last_green.files, transition.after.files)
    count = min(len(failing), written.new_tests - written.lost_tests)
    return SEVERAL_FAILED.format(count=count) if count >= FAILURES_TO_REMARK else None


def doubt_from_examples(exercise: Exercise, project: Project, edit: Edit) -> Remark | None:
    """Doubt a new check, passing or not, to which the list or a scenario gives another answer."""
    try:
        place = exercise.place_against(project, edit.checks.new_example)
    except (KataError, OSError):  # `kata examples` names a list that cannot be read.
        return None
    return LISTED_OTHERWISE.format(place=place) if place else None


def may_be_doubted(transition: Transition, failure: Problem) -> bool:
    """Say whether this failing test would be in doubt if the code answered every probe rightly."""
    if failure.light is not Light.RED or BEYOND_THE_PROBES.search(failure.details.en):
        return False
    green, before = transition.last_green, transition.before
    was_right = green.probed.is_right if green.probed.number else green.results.scenarios_pass
    # If right code has been changed and is still right, the test is about what was changed.
    is_about_the_change = was_right and Edit(green.files, transition.after.files).code
    return (before.is_doubted and failure.key in before.failing) or not is_about_the_change


def long_red(past: History, now: datetime) -> Remark | None:
    """Remark on a long time without green, unless that has been said since the last one."""
    since = _red_since(past)
    if since is None or now - since < LONG_RED:
        return None
    if any(each.kind == LONG_ON_RED.kind and each.time >= since for each in past.of_kind(Remarked)):
        return None
    return LONG_ON_RED.format(minutes=(now - since) // timedelta(minutes=1))


def _red_since(past: History) -> datetime | None:
    """Return when the tests stopped passing, if they have since kata last changed the files."""
    since = None
    for event in reversed(past.events):
        if isinstance(event, FilesSeen):
            break
        if isinstance(event, RecordedLight):
            results = results_of(past, event)
            if results is None or results.tests_pass:
                break
            since = event.time
    return since


def function_of(case: str) -> str:
    """Return a test's id without its parameters, as the cases of one function are one test."""
    file, _colons, name = case.partition("::")
    return f"{file}::{name.partition('[')[0]}"
