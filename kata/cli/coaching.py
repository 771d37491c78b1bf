"""Makes the coach for a command. It is apart from `exercises`, which pytest imports too."""

from collections.abc import Sequence

from kata.cli.exercises import exercise_of
from kata.coach import Coach
from kata.coach.runners import Runners
from kata.project import Project
from kata.terminal.options import only_if_typed


def coach_for(
    project: Project, runners: Runners | None, timeout: float, arguments: Sequence[str] = ()
) -> Coach:
    exercise = exercise_of(project)
    exercise.catch_up()
    limit = timeout if exercise.supplies_workspace else only_if_typed(timeout)
    return Coach(exercise, limit, runners or Runners(), arguments)
