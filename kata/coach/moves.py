"""Names the move: what a pair did between two lights.

Remarks, the "Next:" line, the log, the replay, the look back and the review all read it, so they
cannot disagree. What happened to the checks comes first, since that is a fact. Every other name
needs evidence, and without it the move is `other`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from kata.coach.edits import Edit, Files, Statement
from kata.history import History, lights
from kata.history.diffs import Frame
from kata.history.events import (
    Doubted,
    FilesSeen,
    Probed,
    RecordedLight,
    Remarked,
    WentBack,
    replaces_code,
)
from kata.history.lights import Results
from kata.testrun.results import Light
from kata.text import _

# How many lights later a piece of code may first be used, and still be part of one refactoring.
LONGEST_REFACTORING = 5
# The kind of every remark that says that a test may be wrong.
DOUBTFUL_TEST = "doubtful-test"


class Move(StrEnum):
    FAILING_TEST = "failing-test"
    PASSING_TEST = "passing-test"
    TEST_WITH_CODE = "test-with-code"
    CHANGING_TEST = "changing-test"
    SETTING_ASIDE = "setting-aside"
    PASSING = "passing"
    GENERALISING = "generalising"
    REFACTORING = "refactoring"
    UNTESTED_CODE = "untested-code"
    BREAKING = "breaking"
    REMOVING_TESTS = "removing-tests"
    GOING_BACK = "going-back"
    OTHER = "other"


# `other` has no name, since it says nothing.
MOVE_NAMES = {
    Move.FAILING_TEST: _("a failing test"),
    Move.PASSING_TEST: _("a test that passed at once"),
    Move.TEST_WITH_CODE: _("a test and code together"),
    Move.CHANGING_TEST: _("changing a test"),
    Move.SETTING_ASIDE: _("setting a test aside"),
    Move.PASSING: _("making it pass"),
    Move.GENERALISING: _("replacing a fake"),
    Move.REFACTORING: _("refactoring"),
    Move.UNTESTED_CODE: _("code before its test"),
    Move.BREAKING: _("breaking what worked"),
    Move.REMOVING_TESTS: _("removing tests"),
    Move.GOING_BACK: _("going back"),
}


@dataclass(frozen=True)
class Moment:
    """A moment is all that is known about one light."""

    files: Files
    light: Light = Light.GREEN
    results: Results = field(default_factory=lambda: Results(tests_pass=True))
    # What the safety net found, if there is one and it ran.
    probed: Probed = field(default_factory=lambda: Probed(number=0))
    # Whether a test fails, though the code is right on every probe.
    is_doubted: bool = False
    # Whether the coach has said, since the tests last passed, that a test may be wrong.
    is_questioned: bool = False
    # Whether `kata back` or `kata undo` has put these files in place.
    is_restored: bool = False
    # False if the tests were never run on these files, so that the light is only assumed.
    has_run: bool = True

    @property
    def failing(self) -> set[str]:
        return {case for case, passed in self.results.tests.items() if not passed}

    @property
    def is_broken(self) -> bool:
        """Say whether the scenarios or the safety net see something that worked go wrong."""
        return self.results.has_regression or self.probed.has_slipped

    @property
    def ran_any_code(self) -> bool:
        return any(map(self.ran, Edit({}, self.files).new_statements))

    def ran(self, statement: Statement) -> bool:
        return any(self.results.ran(statement.file, line) for line in statement.lines)


@dataclass(frozen=True)
class Transition:
    """A transition is the way from one light to the next."""

    before: Moment
    after: Moment
    # The latest green, up to `before`.
    last_green: Moment
    # Whether a later green put its untested code to use, under the same checks.
    is_used_later: bool = False

    @classmethod
    def of(cls, before: Moment, after: Moment, last_green: Moment) -> "Transition":
        """Return the transition, from the last green if all that came between was a typo."""
        whole = cls(last_green, after, last_green)
        is_mended = before.light is Light.AMBER and after.light is Light.GREEN
        # A test that had to be made to run would have changed both the tests and the code.
        is_one_sided = bool(whole.edit.code) != bool(whole.edit.tests)
        return whole if is_mended and is_one_sided else cls(before, after, last_green)

    @cached_property
    def edit(self) -> Edit:
        return Edit(self.before.files, self.after.files)

    @cached_property
    def move(self) -> Move:
        before, after = self.before, self.after
        if not self.edit.sources and (before.is_restored or before.light is after.light):
            return Move.GOING_BACK if before.is_restored else Move.OTHER
        if self.edit.checks.set_aside > 0 and after.failing <= before.failing:
            return self._move_aside()
        if not after.results.tests_pass:
            return self._move_to_red()
        if after.is_broken and self.edit.code:
            return Move.OTHER if before.is_broken else Move.BREAKING
        if not before.results.tests_pass:
            return self._move_to_green()
        if after.is_broken:
            return Move.OTHER
        if before.light is not Light.GREEN and not self.edit.tests:  # Only scenarios had failed.
            return Move.PASSING if self.edit.code and after.light is Light.GREEN else Move.OTHER
        return self._move_of_the_checks() or self._move_under_the_same_checks()

    def _move_aside(self) -> Move:
        checks = self.edit.checks
        if len(checks.new) > len(checks.lost) or self.edit.new_tests > self.edit.lost_tests:
            return Move.OTHER  # A test that is skipped from the start is an item of a list.
        return Move.GOING_BACK if self._is_listed else Move.SETTING_ASIDE

    def _move_to_red(self) -> Move:
        before, after, edit = self.before, self.after, self.edit
        newly_failing, proven = after.failing - before.failing, self.last_green.results.tests.keys()
        if len(newly_failing) <= len(before.failing - after.results.tests.keys()):
            newly_failing = set()  # They may be the same failures, under other names.
        adds_a_test = edit.new_tests > edit.lost_tests
        if not (after.failing or after.results.broken_files or after.light is Light.RED):
            # A new test that does not compile leaves no report. One that cannot fail is in it.
            has_no_report = before.results.tests and not after.results.tests
            is_new = adds_a_test and has_no_report and not edit.code
            return Move.FAILING_TEST if is_new else Move.OTHER
        if edit.code and newly_failing & proven:
            # An old test may fail because of the code, or because it was made stricter.
            return Move.BREAKING if adds_a_test or not edit.changes_a_check else Move.OTHER
        is_half_renamed = edit.code and after.light is Light.AMBER
        is_new_red = newly_failing or (before.results.tests_pass and edit.changes_a_check)
        if adds_a_test and (is_new_red or not (before.failing and after.failing)):
            return Move.FAILING_TEST
        if edit.tests and is_new_red and not is_half_renamed:
            return Move.FAILING_TEST
        if before.light is Light.GREEN:
            has_passed = before.has_run or after.is_broken
            # With no test known to have passed, the edited one may simply be new.
            is_broken = edit.code and has_passed and (proven or not edit.tests)
            return Move.BREAKING if is_broken else Move.OTHER
        # A stub has let the new test reach its assertion.
        now_runs = before.light is Light.AMBER and after.light is Light.RED
        return Move.FAILING_TEST if now_runs and not after.failing & proven else Move.OTHER

    def _move_to_green(self) -> Move:
        before, edit, checks = self.before, self.edit, self.edit.checks
        if before.failing:
            is_gone = before.failing.isdisjoint(self.after.results.tests)
        else:
            is_gone = edit.lost_tests > edit.new_tests
        is_dropped = bool(checks.lost) and not checks.new
        if is_gone and (is_dropped or checks.are_removed) and not checks.are_changed:
            if before.is_doubted or (edit.code and checks.new):
                return Move.OTHER
            is_retreat = self._is_listed or edit.code or before.light is Light.AMBER
            return Move.GOING_BACK if is_retreat else Move.REMOVING_TESTS
        if not edit.code:
            is_reworked = (checks.new or checks.lost) and edit.new_tests <= edit.lost_tests
            return Move.CHANGING_TEST if is_reworked or checks.are_changed else Move.OTHER
        if checks.are_changed:
            return Move.TEST_WITH_CODE
        has_failed = before.failing or before.results.broken_files or before.light is Light.RED
        return Move.PASSING if has_failed or not edit.tests else Move.OTHER

    def _move_of_the_checks(self) -> Move | None:
        """Name a move on green by what it did to the checks. Return None if it kept them."""
        edit, checks = self.edit, self.edit.checks
        has_new_case = set() < set(self.before.results.tests) < set(self.after.results.tests)
        has_new_test = edit.tests and (has_new_case or edit.new_tests) and not edit.lost_tests
        is_added = checks.are_added or (has_new_test and not checks.lost)
        runs_less = self.before.results.ran_more_than(self.after.results)
        if runs_less and self.cases_dropped > 0 and not edit.code:
            return Move.REMOVING_TESTS
        if not (is_added or edit.changes_a_check):
            return None
        if self.after.light is not Light.GREEN and (is_added or checks.new):
            return Move.OTHER
        if is_added or checks.are_changed:
            if edit.changes_code:
                return Move.TEST_WITH_CODE
            # Unless the tests run code elsewhere, what looks like a helper may be the code itself.
            has_other_helpers = checks.before.helpers != checks.after.helpers
            if has_other_helpers and not (checks.set_aside or self.after.ran_any_code):
                return Move.OTHER
            return Move.PASSING_TEST if is_added else Move.CHANGING_TEST
        is_removal = checks.are_removed and not (checks.new or edit.changes_code)
        return Move.REMOVING_TESTS if is_removal else Move.OTHER

    def _move_under_the_same_checks(self) -> Move:
        after, edit = self.after, self.edit
        if self.untested and not self.is_used_later:
            # Reshaping code that no test ran looks the same as adding to it.
            is_sure = all(map(self.before.ran, edit.lost_statements))
            return Move.UNTESTED_CODE if is_sure else Move.OTHER
        if edit.is_about_connecting or after.light is not Light.GREEN:
            return Move.OTHER
        if edit.replaces_a_fake or (after.probed.has_grown and not edit.only_adds_words):
            return Move.GENERALISING
        if after.probed.has_grown:
            return Move.OTHER if edit.tests else Move.UNTESTED_CODE
        return Move.REFACTORING if edit.reshapes and not self.may_be_untested else Move.OTHER

    @property
    def _is_listed(self) -> bool:
        """Say whether the list changed. To put a test there for later is a move that we teach."""
        return self.before.results.todo != self.after.results.todo

    @cached_property
    def untested(self) -> list[Statement]:
        """Return the new statements that no test runs, unless they only restate earlier code."""
        edit = self.edit
        if self.after.results.lines_run is None:
            return []
        unrun = [s for s in edit.new_statements if not (s.is_exempt or self.after.ran(s))]
        # The real code for a fake may have one branch that the fake's test does not take.
        allowed = len(edit.lost_statements) + edit.replaces_a_fake
        return unrun if len(unrun) > allowed and not edit.is_a_copy(unrun) else []

    @property
    def should_keep_answers(self) -> bool:
        """Say whether code was rewritten on green under the same checks, and replaced no fake."""
        edit = self.edit
        if self.move is not Move.OTHER:
            return self.move is Move.REFACTORING
        is_on_green = self.before.light is self.after.light is Light.GREEN
        is_more = edit.only_adds_lines or edit.is_about_connecting or self.untested
        return is_on_green and edit.changes_code and not (is_more or edit.changes_a_check)

    @property
    def may_be_untested(self) -> bool:
        """Say whether code was added on green, with nothing to show whether a test runs it."""
        is_exempt = any(each.is_exempt for each in self.edit.new_statements)
        is_unmeasured = is_exempt or self.after.results.lines_run is None
        is_on_green = self.before.light is self.after.light is Light.GREEN
        is_more = self.edit.only_adds_lines or self.edit.may_bring_a_rule
        return is_unmeasured and is_on_green and is_more

    @property
    def built_ahead(self) -> list[Statement]:
        """Return the code that came with a test, and that goes beyond what any test runs."""
        edit = self.edit
        if self.after.results.lines_run is None:
            return []
        unrun = [s for s in edit.new_statements if not (s.is_exempt or self.after.ran(s))]
        run = {each.function for each in edit.new_statements if self.after.ran(each)}
        unused = [s for s in unrun if s.function not in run and edit.new_definition_at(s)]
        # The obvious code for one test may have one branch that it does not take.
        is_ahead = len(unrun) > 1 and not edit.is_a_copy(unrun)
        return unrun if is_ahead else [s for s in unused if s in self.untested]

    @property
    def cases_dropped(self) -> int:
        """Return how many fewer tests there are, counting each row of a table."""
        if earlier := self.before.results.tests:
            return len(earlier) - len(self.after.results.tests)
        return self.edit.lost_tests - self.edit.new_tests

    def in_the_light_of(self, later: Iterable["Transition"]) -> "Transition":
        """Return the transition as the lights after it explain it: new code may be half a move."""
        if self.move is not Move.UNTESTED_CODE or not self.untested:
            return self
        for each in later:
            if each.edit.changes_a_check or each.move in (Move.PASSING, Move.GOING_BACK):
                break
            now = Edit(self.before.files, each.after.files).new_statements
            used = {statement.function for statement in now if each.after.ran(statement)}
            if each.move is Move.REFACTORING and used >= {s.function for s in self.untested}:
                return replace(self, is_used_later=True)
        return self


def transitions(past: History, wanted: Iterable[RecordedLight]) -> dict[int, Transition]:
    """Return the transition to each of these lights by its number, if the history kept enough."""
    numbers, reader, found = {light.number for light in wanted}, _MomentReader(past), {}
    marks = [
        (light, start, green) for light, start, green in reader.lights_with_their_starts() if light
    ]

    def read(first: int, count: int) -> Iterator[Transition]:
        for light, start, green in marks[first : first + count]:
            after = lights.results_of(past, light) and reader.moment(_Mark(light.files, light))
            if after and (transition := reader.transition(start, after, green)):
                yield transition

    for place, (light, _start, _green) in enumerate(marks):
        if light.number in numbers and (transition := next(read(place, 1), None)):
            found[light.number] = transition.in_the_light_of(read(place + 1, LONGEST_REFACTORING))
    return found


def transition_to(past: History, files: Files, light: Light, results: Results) -> Transition | None:
    """Return the transition to a run that is not in the history yet."""
    reader = _MomentReader(past)
    *_earlier, (_no_light, start, green) = reader.lights_with_their_starts()
    return reader.transition(start, Moment(files, light, results), green)


def moves_of(past: History, wanted: Iterable[RecordedLight]) -> dict[int, Move]:
    """Return the move that led to each of these lights by its number, where that is known."""
    wanted = list(wanted)
    handed_in = {
        each.number: Move(each.move) for each in wanted if each.move and each.move in set(Move)
    }
    return handed_in | {number: each.move for number, each in transitions(past, wanted).items()}


def counted(moves: Iterable[Move]) -> Counter[Move]:
    """Count the moves that have a name. A test and the stub that lets it run are one red."""
    pairs = pairwise([Move.OTHER, *(move for move in moves if move in MOVE_NAMES)])
    return Counter(move for last, move in pairs if {last, move} != {Move.FAILING_TEST})


def frames_with_moves(past: History, wanted: list[RecordedLight]) -> list[Frame]:
    """Return the frames of a replay, each captioned with its move."""
    names = {number: MOVE_NAMES.get(move) for number, move in moves_of(past, wanted).items()}
    frames = lights.frames(past, wanted)
    return [replace(each, caption=each.caption or names.get(each.number)) for each in frames]


@dataclass(frozen=True)
class _Mark:
    """A mark is a place in the history: a snapshot, and the light that says most about it."""

    snapshot: str | None = None
    light: RecordedLight | None = None
    is_restored: bool = False


class _MomentReader:
    """Reads moments from a history. It loads only those that are asked for."""

    def __init__(self, past: History) -> None:
        self._past = past
        self._probed = {each.number: each for each in past.of_kind(Probed)}
        self._doubted = {each.number for each in past.of_kind(Doubted)}
        self._questioned = set(_questioned_lights(past))

    def lights_with_their_starts(self) -> Iterator[tuple[RecordedLight | None, _Mark, _Mark]]:
        """Yield each light, where its edit began, and the last green. None is the light to come."""
        start = green = _Mark()
        by_snapshot: dict[str | None, RecordedLight] = {}
        for event in self._past.events:
            if isinstance(event, RecordedLight):
                yield event, start, green
                start, by_snapshot[event.files] = _Mark(event.files, event), event
            elif isinstance(event, FilesSeen):
                snapshot = lights.baseline_of(event)
                light = by_snapshot.get(snapshot, start.light)
                start = _Mark(snapshot, light, is_restored=bool(event.after_command))
            elif replaces_code(event) and not isinstance(event, WentBack):
                start = replace(start, light=None)
            if start.light is None or start.light.light is Light.GREEN:
                green = start
        yield None, start, green

    def transition(self, start: _Mark, after: Moment, green: _Mark) -> Transition | None:
        before = self.moment(start)
        return Transition.of(before, after, self.moment(green) or before) if before else None

    def moment(self, mark: _Mark) -> Moment | None:
        """Return the moment at a mark, or None if its files were not kept."""
        files, light = self._past.store.files(mark.snapshot) if mark.snapshot else {}, mark.light
        if files is None or (light and not light.files):
            return None
        moment = Moment(files, is_restored=mark.is_restored, has_run=light is not None)
        if light is None:
            return moment
        results = lights.results_of(self._past, light) or Results(light.light is Light.GREEN)
        return replace(
            moment,
            light=light.light,
            # Line numbers mean nothing in files that kata has changed since.
            results=results if light.files == mark.snapshot else replace(results, lines_run=None),
            probed=self._probed.get(light.number, moment.probed),
            is_doubted=light.number in self._doubted,
            is_questioned=light.number in self._questioned,
        )


def _questioned_lights(past: History) -> Iterator[int]:
    """Yield the number of each light from a remark on a doubtful test until the next green."""
    number, is_open = 0, False
    for event in past.events:
        if isinstance(event, RecordedLight):
            number, is_open = event.number, is_open and event.light is not Light.GREEN
        elif isinstance(event, Remarked) and event.kind == DOUBTFUL_TEST:
            is_open = True
        if is_open:
            yield number
