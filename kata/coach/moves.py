"""Names the move: what a pair did between two lights.

Remarks, the "Next:" line, the log, the replay, the look back and the review all read it, so they
cannot disagree. Where the two lights do not show what was done, the move is `other`.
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
    WentBack,
    replaces_code,
)
from kata.history.lights import Results
from kata.project.files import FileKind, is_kind
from kata.testrun.results import Light
from kata.text import _


class Move(StrEnum):
    FAILING_TEST = "failing-test"
    PASSING_TEST = "passing-test"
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
    # Whether the coach said that the failing test may be wrong.
    is_doubted: bool = False
    # Whether `kata back` or `kata undo` has put these files in place.
    is_restored: bool = False

    @property
    def failing(self) -> set[str]:
        return {case for case, passed in self.results.tests.items() if not passed}

    @property
    def is_broken(self) -> bool:
        """Say whether the scenarios or the safety net see something that worked go wrong."""
        return self.results.has_regression or self.probed.has_slipped

    def ran(self, statement: Statement) -> bool:
        return any(self.results.ran(statement.file, line) for line in statement.lines)


@dataclass(frozen=True)
class Transition:
    """A transition is the way from one light to the next."""

    before: Moment
    after: Moment
    # The latest green, up to `before`.
    last_green: Moment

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
        if not after.results.tests_pass:
            return self._move_to_red()
        if after.is_broken:
            return Move.OTHER if before.is_broken or not self.edit.code else Move.BREAKING
        if not before.results.tests_pass:
            return self._move_to_green()
        if before.light is not Light.GREEN and not self.edit.tests:  # Only scenarios had failed.
            return Move.PASSING if self.edit.code and after.light is Light.GREEN else Move.OTHER
        return self._move_on_green()

    def _move_to_red(self) -> Move:
        before, after, edit = self.before, self.after, self.edit
        newly_failing, proven = after.failing - before.failing, self.last_green.results.tests.keys()
        adds_a_test = edit.new_tests > edit.lost_tests
        if not after.failing and not after.results.broken_files:  # A test cannot fail.
            return Move.OTHER
        # Otherwise the old test may have been made stricter, which is a red like any other.
        if edit.code and newly_failing & proven and (adds_a_test or not edit.changes_a_check):
            return Move.BREAKING
        is_half_renamed = edit.code and after.light is Light.AMBER
        if adds_a_test or (edit.tests and newly_failing and not is_half_renamed):
            return Move.FAILING_TEST
        if before.light is Light.GREEN:
            # With no test known to have passed, the edited one may simply be new.
            return Move.BREAKING if edit.code and (proven or not edit.tests) else Move.OTHER
        # A stub has let the new test reach its assertion.
        now_runs = before.light is Light.AMBER and after.light is Light.RED
        return Move.FAILING_TEST if now_runs and not after.failing & proven else Move.OTHER

    def _move_to_green(self) -> Move:
        before, after, edit = self.before, self.after, self.edit
        if before.failing:
            is_gone = before.failing.isdisjoint(after.results.tests) and self.cases_dropped > 0
        else:
            is_gone = edit.lost_tests > edit.new_tests
        if not is_gone:
            return Move.PASSING if before.failing or before.results.broken_files else Move.OTHER
        if before.is_doubted or edit.new_tests or not edit.only_deletes_checks:
            return Move.OTHER
        # To take out a test that asked too much, and list it for later, is a move that we teach.
        is_listed = before.results.todo != after.results.todo
        is_retreat = is_listed or edit.code or before.light is Light.AMBER
        return Move.GOING_BACK if is_retreat else Move.REMOVING_TESTS

    def _move_on_green(self) -> Move:
        before, after, edit = self.before, self.after, self.edit
        if self.untested:
            # Reshaping code that no test ran looks the same as adding to it.
            is_sure = all(map(before.ran, edit.lost_statements))
            return Move.UNTESTED_CODE if is_sure else Move.OTHER
        has_new_case = set() < set(before.results.tests) < set(after.results.tests)
        if edit.tests and (has_new_case or edit.new_tests) and not edit.lost_tests:
            return Move.PASSING_TEST if after.light is Light.GREEN else Move.OTHER
        if not edit.code and self._removes_tests():
            return Move.REMOVING_TESTS
        if edit.is_about_connecting or after.light is not Light.GREEN:
            return Move.OTHER
        if edit.replaces_a_fake or (after.probed.has_grown and not edit.only_adds_words):
            return Move.GENERALISING
        if after.probed.has_grown:
            return Move.OTHER if edit.tests else Move.UNTESTED_CODE
        if self.may_be_untested:
            return Move.OTHER
        is_code = any(is_kind(name, FileKind.CODE) for name in edit.sources)
        return Move.REFACTORING if is_code else Move.OTHER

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
    def may_be_untested(self) -> bool:
        """Say whether code was added on green, with nothing to show whether a test runs it."""
        is_exempt = any(each.is_exempt for each in self.edit.new_statements)
        is_unmeasured = is_exempt or self.after.results.lines_run is None
        is_on_green = self.before.light is self.after.light is Light.GREEN
        return is_unmeasured and is_on_green and self.edit.only_adds_lines

    @property
    def built_ahead(self) -> list[Statement]:
        """Return the untested statements of new functions, if no test runs any part of them."""
        if self.before.results.tests_pass or not self.untested:
            return []
        run = {each.function for each in self.edit.new_statements if self.after.ran(each)}
        unrun = self.edit.new_functions - run
        return [each for each in self.untested if each.function in unrun]

    @property
    def cases_dropped(self) -> int:
        """Return how many fewer tests there are, counting each row of a table."""
        if earlier := self.before.results.tests:
            return len(earlier) - len(self.after.results.tests)
        return self.edit.lost_tests - self.edit.new_tests

    def _removes_tests(self) -> bool:
        """Say whether checks were lost. One test whose lines the others run was scaffolding."""
        runs_less = self.before.results.ran_more_than(self.after.results)
        checks_less = self.edit.only_deletes_checks and not self.edit.keeps_every_example
        return (self.cases_dropped > 1 and checks_less) or (self.cases_dropped > 0 and runs_less)


def transitions(past: History, wanted: Iterable[RecordedLight]) -> dict[int, Transition]:
    """Return the transition to each of these lights by its number, if the history kept enough."""
    numbers, reader, found = {light.number for light in wanted}, _MomentReader(past), {}
    for light, start, green in reader.lights_with_their_starts():
        if light and light.number in numbers and lights.results_of(past, light):
            after = reader.moment(_Mark(light.files, light))
            if after and (transition := reader.transition(start, after, green)):
                found[light.number] = transition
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
        moment = Moment(files, is_restored=mark.is_restored)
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
        )
