"""Reads from a team's history how it got to its solution. An account gives facts, and no verdict.

Where the history leaves a doubt, the account says nothing.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.coach.edits import Files
from kata.coach.moves import LONGEST_REFACTORING, Move, Transition, counted, moves_of, transitions
from kata.errors import KataError
from kata.exercise import Exercise
from kata.history import History, lights
from kata.history.diffs import Frame
from kata.history.events import RecordedLight, SolutionOpened, Started
from kata.project import Project
from kata.project.files import tests_in
from kata.project.settings import read_settings
from kata.review.public_work import public_frames, read_public_work
from kata.review.team_progress import ExerciseOf
from kata.testrun.results import Light


@dataclass(frozen=True)
class Account:
    """An account says how a team got to where it is."""

    lights: list[RecordedLight] = field(default_factory=list)
    # The move that led to each light, by its number, where that is known.
    moves: dict[int, Move] = field(default_factory=dict)
    # The tests that have passed ever since the team wrote them, and the names of all its tests.
    never_failed: frozenset[str] = frozenset()
    test_names: frozenset[str] = frozenset()
    cycles: int = 0
    # The most lines that changed between two lights.
    largest_size: int = 0
    # The lines of code that were there when the history began, unless kata supplied them.
    lines_before: int = 0
    has_worked_solution: bool = True
    # The assignments whose worked solution was opened before they passed. None if that is unknown.
    opened_early: list[str] | None = None
    # The change behind each light, for a page.
    frames: list[Frame] = field(default_factory=list)

    @property
    def move_counts(self) -> Counter[Move]:
        return counted(self.moves.values())

    def to_json(self) -> dict[str, object]:
        return {
            "moves": self.move_counts,
            "cycles": self.cycles,
            "largest_step_lines": self.largest_size if self.lights else None,
            "lines_before_history": self.lines_before,
            "never_failed": sorted(self.never_failed) if self.test_names else None,
            "solutions_opened_early": self.opened_early,
        }


def read_account(
    folder: Path, exercise_of: ExerciseOf, earlier: Account | None = None, with_replay: bool = False
) -> Account | None:
    """Return a team's account, if its folder can be read. The `earlier` lights are not reread."""
    try:
        project = Project(folder, read_settings(folder))
        exercise = exercise_of(project)
        public = read_public_work(project, exercise)
        past = public.past
        if not earlier or past.lights[: len(earlier.lights)] != earlier.lights:
            earlier = Account()
        account = _with_new_lights(earlier, past, exercise)
        frames = public_frames(project, public, len(earlier.frames)) if with_replay else []
        # What was written after the last light counts too.
        sizes = [sum(lights.size_of_change(past, public.files))]
    except (KataError, OSError):  # The check reports it.
        return None
    opened = sorted({each.assignment for each in past.of_kind(SolutionOpened) if not each.earned})
    return replace(
        account,
        frames=earlier.frames + frames,
        cycles=sum(len(timeline.cycles) for timeline in lights.timelines(past)),
        largest_size=max(sizes + [each.added + each.removed for each in past.lights]),
        lines_before=public.summary.lines_before,
        has_worked_solution=any(map(exercise.worked_code, exercise.assignments)),
        opened_early=opened if opened or past.of_kind(Started) else None,
    )


def _with_new_lights(account: Account, past: History, exercise: Exercise) -> Account:
    """Add the moves and the tests of the lights that the account does not have yet."""
    new_lights = past.lights[len(account.lights) :]
    leading_to = transitions(past, new_lights)
    # In these assignments a new test is meant to pass at once.
    without_reds = {each.id for each in exercise.assignments if each.aim.keeps_answers}
    after_amber = {each.number + 1 for each in past.lights if each.light is Light.AMBER}
    never_failed, names = set(account.never_failed), set(account.test_names)
    for light in (each for each in past.lights if each.number in leading_to):
        change = leading_to[light.number]
        results, edit = change.after.results, change.edit
        ran = set(map(_function, results.tests))
        # On amber some tests were failing without a result, and any of them may be renamed since.
        if light.number not in after_amber and light.stage not in without_reds:
            never_failed |= _just_written(change, {t for t in ran if _name(t) not in names})
        never_failed -= set(map(_function, change.after.failing))
        never_failed = {t for t in never_failed if t.split("::")[0] not in results.broken_files}
        if light.light is not Light.AMBER:  # Then a test with no result is gone.
            never_failed &= ran
        names.update(map(_name, ran), *(tests_in(n, edit.after.get(n, b"")) for n in edit.tests))
    # A hand-in with no snapshots has no transitions, and gives its moves instead.
    moves = account.moves | moves_of(past, (each for each in new_lights if each.move))
    # A new light may show that code which no test ran was the first half of a refactoring.
    recent = account.lights[-LONGEST_REFACTORING:] if new_lights else []
    moves |= moves_of(past, (e for e in recent if moves.get(e.number) is Move.UNTESTED_CODE))
    moves |= {number: change.move for number, change in leading_to.items()}
    return Account(past.lights, moves, frozenset(never_failed), frozenset(names))


def _just_written(change: Transition, tests: set[str]) -> set[str]:
    """Return those tests that this change wrote. If another one went, they may be only renamed."""
    before, after, edit = change.before, change.after, change.edit
    has_lost_one = set(map(_name, before.results.tests)) - set(map(_name, after.results.tests))
    if edit.lost_tests or has_lost_one:
        return set()
    new = {test for test in tests if _is_named_in(after.files, edit.sources, test)}
    return {test for test in new if not _is_named_in(before.files, edit.sources, test)}


def _is_named_in(files: Files, names: list[str], test: str) -> bool:
    whole_name = re.compile(re.escape(_name(test).encode(errors="replace")) + rb"(?![\w\x80-\xff])")
    return any(whole_name.search(files.get(name, b"")) for name in names)


def _function(case: str) -> str:
    """Return a test's id without its parameters, so that a table of cases is one test."""
    return case.partition("[")[0]


def _name(case: str) -> str:
    """Return a test's own name, which it keeps when it moves to another class or file."""
    return _function(case).rpartition("::")[2]
