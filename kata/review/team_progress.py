"""Reads how a team is getting on from its history and its files. Nothing of theirs is run."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from cardgames import course
from cardgames.course import Assignment
from cardgames.workspace import Workspace, passed_assignments, solved_assignments
from cardgames.workspace.supplied import own_test_count, supplied_assignments
from kata import history
from kata.errors import KataError
from kata.history.capturing import capture
from kata.history.events import HintGiven, RecordedLight
from kata.history.lights import Timeline, timelines
from kata.project import Project
from kata.project.files import FileKind, is_kind, name_in, work_files
from kata.project.settings import Settings, read_settings
from kata.review.public_work import read_public_work
from kata.testrun.results import Light


@dataclass(frozen=True)
class TeamProgress:
    """A team's lights, hints and tests, which the room's table shows beside its check."""

    timelines: list[Timeline] = field(default_factory=list)
    hints: int = 0
    own_tests: int | None = None
    supplied: tuple[Assignment, ...] = ()
    # Those that `kata next` has passed.
    passed: frozenset[Assignment] = frozenset()
    # Those, the ones before them, and the ones that the team began after.
    solved: frozenset[Assignment] = frozenset()
    events: int = 0
    # It changes when a check's result could. Lights, hints and notes leave it as it is.
    fingerprint: int = 0
    # Whether it is an own project, and then the step that it is on.
    is_own: bool = False
    step: str | None = None
    # Whether an own project has changed since its last light. A workspace's answers are checked.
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
        return {
            "light": self.light,
            "last_green": self.last_green and self.last_green.isoformat(),
            "hints": self.hints,
            "own_tests": self.own_tests,
            "supplied": [assignment.id for assignment in self.supplied],
            **({"step": self.step, "answers_checked": False} if self.is_own else {}),
            **({"changed_since_light": self.has_changed} if self.is_own else {}),
        }


def read_team_progress(folder: Path | None) -> TeamProgress:
    """Return a team's progress, or none at all if its hand-in cannot be read."""
    try:
        return _read(folder) if folder else TeamProgress()
    except (KataError, OSError):  # The check reports it.
        return TeamProgress()


def _read(folder: Path) -> TeamProgress:
    try:
        settings, is_readable = read_settings(folder), True
        stage = None if settings.own else course.named_in(folder)
    except KataError:
        settings, stage, is_readable = Settings(), None, False
    past, files = history.read(folder), capture(Workspace(folder, settings))
    # A built program counts too, and may be too large to read at every look.
    names = [name_in(folder, path) for path in work_files(folder)]
    sizes = {n: (folder / n).stat().st_size for n in names if not is_kind(n, FileKind.NOTES)}
    supplied = () if settings.own else supplied_assignments(past.events, stage, files)
    return TeamProgress(
        timelines(past),
        hints=len(past.of_kind(HintGiven)),
        own_tests=own_test_count(folder, past.events, supplied, files),
        # Kata supplies only Python, so a solution in another language is all the team's own.
        supplied=supplied if settings.is_python else (),
        passed=frozenset(passed_assignments(past)),
        solved=frozenset(solved_assignments(past)),
        events=len(past.events),
        fingerprint=hash((settings, is_readable, *files.items(), *sizes.items())),
        is_own=settings.own,
        step=settings.stage if settings.own else None,
        has_changed=settings.own and read_public_work(Project(folder, settings)).has_changed,
    )
