"""Reads from a team's history how it got to its solution. An account gives facts, and no verdict.

Where the history leaves a doubt, the account says nothing.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgames import course
from kata.coach.edits import Files
from kata.coach.moves import Move, Transition, counted, moves_of, transitions
from kata.errors import KataError
from kata.history import History, lights
from kata.history.events import RecordedLight, SolutionOpened, Started
from kata.project import Project
from kata.project.files import tests_in
from kata.project.settings import read_settings
from kata.review.public_work import read_public_work
from kata.testrun.results import Light

# In these assignments a new test is meant to pass at once.
WITHOUT_REDS = {each.id for each in course.ASSIGNMENTS if each.aim.keeps_answers}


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
    largest_step: int = 0
    # The lines of code that were there when the history began, unless kata supplied them.
    lines_before: int = 0
    has_worked_solution: bool = True
    # The assignments whose worked solution was opened before they passed. None if that is unknown.
    opened_early: list[str] | None = None

    @property
    def move_counts(self) -> Counter[Move]:
        return counted(self.moves.values())

    def to_json(self) -> dict[str, object]:
        return {
            "moves": self.move_counts,
            "cycles": self.cycles,
            "largest_step_lines": self.largest_step if self.lights else None,
            "lines_before_history": self.lines_before,
            "never_failed": sorted(self.never_failed) if self.test_names else None,
            "solutions_opened_early": self.opened_early,
        }


def read_account(folder: Path, earlier: Account | None = None) -> Account | None:
    """Return a team's account, if its folder can be read. The `earlier` lights are not reread."""
    try:
        project = Project(folder, read_settings(folder))
        work = read_public_work(project)
        past = work.past
        # What was written after the last light is a step too.
        steps = [sum(lights.size_of_change(past, work.files))]
        is_continued = earlier and past.lights[: len(earlier.lights)] == earlier.lights
        account = _with_new_lights(earlier if earlier and is_continued else Account(), past)
    except (KataError, OSError):  # The check reports it.
        return None
    opened = sorted({each.assignment for each in past.of_kind(SolutionOpened) if not each.earned})
    return replace(
        account,
        cycles=sum(len(timeline.cycles) for timeline in lights.timelines(past)),
        largest_step=max(steps + [each.added + each.removed for each in past.lights]),
        lines_before=work.summary.lines_before,
        has_worked_solution=not project.settings.own,
        opened_early=opened if opened or past.of_kind(Started) else None,
    )


def _with_new_lights(account: Account, past: History) -> Account:
    """Add the moves and the tests of the lights that the account does not have yet."""
    new_lights = past.lights[len(account.lights) :]
    steps = transitions(past, new_lights)
    after_amber = {each.number + 1 for each in past.lights if each.light is Light.AMBER}
    never_failed, names = set(account.never_failed), set(account.test_names)
    for light in (each for each in past.lights if each.number in steps):
        step = steps[light.number]
        results, edit = step.after.results, step.edit
        ran = set(map(_function, results.tests))
        # On amber some tests were failing without a result, and any of them may be renamed since.
        if light.number not in after_amber and light.stage not in WITHOUT_REDS:
            never_failed |= _just_written(step, {test for test in ran if _name(test) not in names})
        never_failed -= set(map(_function, step.after.failing))
        never_failed = {t for t in never_failed if t.split("::")[0] not in results.broken_files}
        if light.light is not Light.AMBER:  # Then a test with no result is gone.
            never_failed &= ran
        names.update(map(_name, ran), *(tests_in(n, edit.after.get(n, b"")) for n in edit.tests))
    # A hand-in with no snapshots has no transitions, and gives its moves instead.
    moves = account.moves | moves_of(past, (each for each in new_lights if each.move))
    moves |= {number: step.move for number, step in steps.items()}
    return Account(past.lights, moves, frozenset(never_failed), frozenset(names))


def _just_written(step: Transition, tests: set[str]) -> set[str]:
    """Return those tests that this step wrote. If another one went, they may be only renamed."""
    before, after, edit = step.before, step.after, step.edit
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
