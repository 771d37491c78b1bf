"""The workbook adds assignments, scenarios and an oracle to a project, and so makes a workspace."""

from dataclasses import dataclass, replace
from pathlib import Path

from kata import course
from kata.course import Assignment
from kata.errors import KataError
from kata.project import (
    Project,
    current_project_folder,
    nearest_project_folder,
    open_damaged_project,
    open_project,
)


@dataclass(frozen=True)
class Workspace(Project):
    """A project on the poker course. Its settings always name an assignment."""

    @property
    def stage(self) -> Assignment:
        return course.find(self.settings.stage or course.FIRST.id)


def open_workspace(folder: Path) -> Workspace:
    return _on_the_course(open_project(folder), course.named_in(folder))


def workspace_around(start: Path) -> Workspace | None:
    folder = nearest_project_folder(start)
    return open_workspace(folder) if folder else None


def current_workspace() -> Workspace:
    return open_workspace(current_project_folder())


def damaged_workspace() -> Workspace:
    """Open the current workspace for `kata undo`, whatever its kata.toml holds."""
    project = open_damaged_project(current_project_folder())
    try:
        return _on_the_course(project, course.named_in(project.folder))
    except KataError:
        return _on_the_course(project, None)


def _on_the_course(project: Project, stage: Assignment | None) -> Workspace:
    return Workspace(project.folder, replace(project.settings, stage=(stage or course.FIRST).id))
