"""Reads how a team is getting on from its history and its files. Nothing of theirs is run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from kata import history
from kata.errors import KataError
from kata.exercise import Exercise, has_exam, named_in, passed_assignments, solved_assignments
from kata.history.capturing import capture
from kata.history.events import HintGiven, RecordedLight
from kata.history.lights import Timeline, timelines
from kata.project import Project
from kata.project.files import FileKind, is_kind, name_in, work_files
from kata.project.settings import Settings, read_settings
from kata.review.public_work import read_public_work
from kata.testrun.results import Light

# Gives a project's exercise. The teams of one room need not have the same.
ExerciseOf = Callable[[Project], Exercise]


@dataclass(frozen=True)
class TeamProgress:
    """A team's lights, hints and tests, which the room's table shows beside its check."""

    timelines: list[Timeline] = field(default_factory=list)
    hints: int = 0
    own_tests: int | None = None
    # The ids of the assignments whose solution it was given.
    supplied: tuple[str, ...] = ()
    # Those that `kata next` has passed.
    passed: frozenset[str] = frozenset()
    # Those, the ones before them, and the ones that the team began after.
    solved: frozenset[str] = frozenset()
    events: int = 0
    # It changes when a check's result could. Lights, hints and notes leave it as it is.
    fingerprint: int = 0
    has_exam: bool = True
    # Whether it is an own project, which has steps and no hints.
    is_own: bool = False
    # The assignment that its kata.toml names.
    assignment: str | None = None
    # Whether it has changed since its last light, which matters only if there is no exam.
    has_changed: bool = False

    @property
    def is_green_outdated(self) -> bool:
        return self.has_changed and self.light is Light.GREEN

    @property
    def has_history(self) -> bool:
        return bool(self.events or self.supplied or self.is_own)

    @cached_property
    def lights(self) -> list[RecordedLight]:
        lights = (light for timeline in self.timelines for light in timeline.lights)
        return sorted(lights, key=lambda light: light.number)

    @property
    def light(self) -> Light | None:
        return self.lights[-1].light if self.timelines else None

    @property
    def last_green(self) -> datetime | None:
        return next((s.time for s in reversed(self.lights) if s.light is Light.GREEN), None)

    @property
    def without_green_since(self) -> datetime | None:
        return self.last_green or (self.lights[0].time if self.timelines else None)

    def to_json(self) -> dict[str, object]:
        own = {"step": self.assignment, "answers_checked": self.has_exam}
        return {
            "light": self.light,
            "last_green": self.last_green and self.last_green.isoformat(),
            "hints": self.hints,
            "own_tests": self.own_tests,
            "supplied": list(self.supplied),
            **(own if self.is_own else {}),
            **({} if self.has_exam else {"changed_since_light": self.has_changed}),
        }


def read_team_progress(folder: Path | None, exercise_of: ExerciseOf) -> TeamProgress:
    """Return a team's progress, or none at all if its hand-in cannot be read."""
    try:
        return _read(folder, exercise_of) if folder else TeamProgress()
    except (KataError, OSError):  # The check reports it.
        return TeamProgress()


def _read(folder: Path, exercise_of: ExerciseOf) -> TeamProgress:
    try:
        project, is_readable = Project(folder, read_settings(folder)), True
        exercise = exercise_of(project)
        current = named_in(exercise, folder, project.settings.stage) if has_exam(exercise) else None
    except KataError:  # Its lights are still worth showing.
        project, is_readable = Project(folder, Settings()), False
        exercise, current = exercise_of(project), None
    past, files, settings = history.read(folder), capture(project), project.settings
    # A built program counts too, and may be too large to read at every look.
    names = [name_in(folder, path) for path in work_files(folder)]
    sizes = {n: (folder / n).stat().st_size for n in names if not is_kind(n, FileKind.NOTES)}
    authorship = exercise.authorship(past, current, files)
    return TeamProgress(
        timelines(past),
        hints=len(past.of_kind(HintGiven)),
        own_tests=authorship.own_tests,
        # Kata supplies only Python, so a solution in another language is all the team's own.
        supplied=tuple(each.id for each in authorship.supplied if settings.is_python),
        passed=frozenset(each.id for each in passed_assignments(exercise, past)),
        solved=frozenset(each.id for each in solved_assignments(exercise, past)),
        events=len(past.events),
        fingerprint=hash(
            (settings, is_readable, *files.items(), *sizes.items(), repr(exercise.edition))
        ),
        has_exam=has_exam(exercise),
        is_own=settings.own or not has_exam(exercise),
        assignment=settings.stage,
        has_changed=not has_exam(exercise) and read_public_work(project, exercise).has_changed,
    )
