"""A workspace is a project on the course: this package makes one, and keeps its files in step."""

from dataclasses import dataclass, replace
from pathlib import Path

from cardgames import course
from cardgames.course import Assignment
from kata.errors import KataError
from kata.exercise import NO_ASSIGNMENTS
from kata.history import History
from kata.history.events import AssignmentPassed, Supplied
from kata.project import Aim as Aim
from kata.project import (
    Project,
    current_project_folder,
    nearest_project_folder,
    open_project,
)
from kata.project import open_damaged_project as open_damaged_project
from kata.project.files import readable as readable
from kata.text import Text as Text
from kata.text import _ as _
from kata.text import verbatim as verbatim


@dataclass(frozen=True)
class Workspace(Project):
    """A project on the poker course. Its settings always name an assignment."""

    @property
    def stage(self) -> Assignment:
        return assignment_of(self)


def assignment_of(project: Project) -> Assignment:
    return course.find(project.settings.stage or course.FIRST.id)


def passed_assignments(past: History) -> set[Assignment]:
    passed = {event.stage for event in past.of_kind(AssignmentPassed)}
    return {each for each in course.ASSIGNMENTS if each.id in passed}


def solved_assignments(past: History) -> set[Assignment]:
    """Return those whose worked solution spoils nothing, as they were passed or supplied."""
    begun_at = {event.stage for event in past.of_kind(Supplied)}
    supplied = {each.parent for each in course.ASSIGNMENTS if each.id in begun_at and each.parent}
    return {each for last in passed_assignments(past) | supplied for each in last.lineage}


def open_workspace(folder: Path) -> Workspace:
    if (project := open_project(folder)).settings.own:
        raise KataError(NO_ASSIGNMENTS)
    stage = course.named_in(folder) or course.FIRST
    return Workspace(project.folder, replace(project.settings, stage=stage.id))


def workspace_around(start: Path) -> Workspace | None:
    folder = nearest_project_folder(start)
    return open_workspace(folder) if folder else None


def current_workspace() -> Workspace:
    return open_workspace(current_project_folder())
