"""Opens a project and chooses its exercise, which the commands then hand to the engines."""

from dataclasses import replace
from pathlib import Path

from kata.errors import KataError
from kata.exercise import NO_ASSIGNMENTS, Exercise, has_exam, named_in
from kata.handout import Handout
from kata.project import Project, current_project_folder, open_damaged_project, open_project
from kata.project.settings import read_settings
from kata.text import _

OWN_NOT_AUDITED = _(
    "The audit is only for the poker course: an own project has no right answers to compare with."
)


def exercise_of(project: Project) -> Exercise:
    """Return what the project is about."""
    if not project.settings.own:
        return the_course()
    return Handout(project) if project.settings.steps is not None else Exercise()


def the_course() -> Exercise:
    """Return the exercise of any folder whose kata.toml does not say that it has its own."""
    from cardgames.exercise import Poker  # Slow to import, and an own project does without it.

    return Poker()


def exercise_to_check(folder: Path) -> Exercise:
    """Return the exercise of a solution, or refuse one that has no answers to check."""
    exercise = exercise_of(Project(folder, read_settings(folder)))
    exercise.catch_up()
    if not has_exam(exercise):
        mistyped = exercise.mistyped if isinstance(exercise, Handout) else []
        raise KataError(mistyped[0].message if mistyped else NO_ASSIGNMENTS)
    return exercise


def project_in(folder: Path) -> Project:
    """Open a project. In a workspace, its settings then name an assignment by the exact id."""
    project = open_project(folder)
    return _placed(project, project.settings.stage)


def current_project() -> Project:
    """Open the project that the user is standing in."""
    return project_in(current_project_folder())


def damaged_project() -> Project:
    """Open the current project for `kata undo`, whatever its kata.toml holds."""
    project = open_damaged_project(current_project_folder())
    try:
        return _placed(project, project.settings.stage)
    except KataError:
        return _placed(project, None)


def _placed(project: Project, typed: str | None) -> Project:
    exercise = exercise_of(project)
    if not exercise.supplies_workspace:
        return project
    current = named_in(exercise, project.folder, typed) or exercise.assignments[0]
    return replace(project, settings=replace(project.settings, stage=current.id))
