"""The workbook adds assignments, scenarios and an oracle to a project, and so makes a workspace."""

from dataclasses import dataclass, replace
from pathlib import Path

from cardgames import course
from cardgames.course import Assignment
from kata.errors import KataError
from kata.history import History
from kata.history.events import AssignmentPassed, Supplied
from kata.project import (
    Aim,
    Project,
    current_project_folder,
    nearest_project_folder,
    open_damaged_project,
    open_project,
)
from kata.project.files import readable
from kata.text import Text, _, verbatim

NOT_ON_THE_COURSE = _("this command needs the workbook's assignments, and this project has none.")


@dataclass(frozen=True)
class Workspace(Project):
    """A project on the poker course. Its settings always name an assignment."""

    @property
    def stage(self) -> Assignment:
        return assignment_of(self)

    @property
    def aim(self) -> Aim:
        return self.stage.aim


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


def heading_of(project: Project, stage: str | None) -> Text:
    """Return the heading of an id in the history, which may be a newer kata's assignment."""
    if project.settings.own:
        return verbatim(stage or readable(project.folder.name))
    headings = (each.heading for each in course.ASSIGNMENTS if each.id == stage)
    return next(headings, verbatim(stage or ""))


def open_workspace(folder: Path) -> Workspace:
    if (project := open_project(folder)).settings.own:
        raise KataError(NOT_ON_THE_COURSE)
    return _on_the_course(project, course.named_in(folder))


def current_project() -> Project:
    """Open the own project or the workspace that the user is standing in."""
    project = open_project(current_project_folder())
    return project if project.settings.own else open_workspace(project.folder)


def workspace_around(start: Path) -> Workspace | None:
    folder = nearest_project_folder(start)
    return open_workspace(folder) if folder else None


def current_workspace() -> Workspace:
    return open_workspace(current_project_folder())


def damaged_project() -> Project:
    """Open the current project for `kata undo`, whatever its kata.toml holds."""
    if (project := open_damaged_project(current_project_folder())).settings.own:
        return project
    try:
        return _on_the_course(project, course.named_in(project.folder))
    except KataError:
        return _on_the_course(project, None)


def _on_the_course(project: Project, stage: Assignment | None) -> Workspace:
    return Workspace(project.folder, replace(project.settings, stage=(stage or course.FIRST).id))
