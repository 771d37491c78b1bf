"""A workspace is a project on the course: this package makes one, and keeps its files in step."""

from dataclasses import dataclass, replace
from pathlib import Path

from cardgames import course
from cardgames.course import CourseAssignment
from kata.errors import KataError
from kata.exercise import NO_ASSIGNMENTS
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
    def stage(self) -> CourseAssignment:
        return assignment_of(self)


def assignment_of(project: Project) -> CourseAssignment:
    return course.find(project.settings.stage or course.FIRST.id)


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
