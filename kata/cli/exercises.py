"""Chooses the exercise of a project, which the commands then hand to the engines."""

from kata.exercise import Exercise
from kata.project import Project


def exercise_of(project: Project) -> Exercise:
    """Return what the project is about."""
    return Exercise() if project.settings.own else the_course()


def the_course() -> Exercise:
    """Return the exercise of any folder whose kata.toml does not say that it has its own."""
    from cardgames.exercise import Poker  # Slow to import, and an own project does without it.

    return Poker()
