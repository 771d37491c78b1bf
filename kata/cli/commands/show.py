"""`kata` alone shows the assignments, and `kata show` the task of one."""

from pathlib import Path

import click

from kata import history
from kata.assignment import Assignment
from kata.cli.exercises import current_project, exercise_of, the_course
from kata.cli.stubs import offer_stubs
from kata.errors import KataError
from kata.exercise import (
    NO_ASSIGNMENTS,
    Exercise,
    assignment_with_id,
    has_tasks,
    solved_assignments,
)
from kata.project import Project, nearest_project_folder
from kata.reports.progress import TO_GO_ON, show_assignments
from kata.reports.screen import Screen
from kata.reports.wordings import show_wordings
from kata.terminal.dialogue import finish, open_screen
from kata.terminal.language import option, preferred_language
from kata.terminal.options import kata_command, yes_option
from kata.text import Text, _

NO_TASKS = _('this project has no steps: name their folder in kata.toml, as in steps = "../steps".')
NOT_RELEASED = _("The next step is not released yet. Run `kata next` once it is.")

WITHOUT_TASKS = _(
    "`kata test --watch` tests on every save, `kata log` shows your cycles, and `kata back`"
    " returns to the last green."
)


def overview() -> None:
    """Show the assignments and the participant's progress, for `kata` alone."""
    project, exercise = _project_if_any()
    if project is None or exercise.supplies_workspace:
        show_assignments(open_screen(), exercise, project)
    else:
        open_screen().say(TO_GO_ON if has_tasks(exercise, project) else WITHOUT_TASKS)


@kata_command("show")
@click.argument("named", metavar="[ID]", required=False)
@option("--solution", is_flag=True, about=_("Walk through the worked solution."))
@option("--steps", is_flag=True, about=_("List the wordings of the steps in scenarios."))
@yes_option
def show(named: str | None, solution: bool, steps: bool, yes: bool) -> None:
    screen = open_screen()
    if steps:
        if (its_steps := _project_if_any()[1].steps()) is None:
            raise KataError(NO_ASSIGNMENTS)
        show_wordings(screen, its_steps)
        return
    project = current_project()
    exercise = exercise_of(project)
    if solution and not exercise.supplies_workspace:
        raise KataError(NO_ASSIGNMENTS)
    problem = refresh_tasks(exercise, project)
    assignment = (
        _unlocked(exercise, project, named)
        if named
        else current_or_first(screen, exercise, project, "show")
    )
    if solution and assignment:
        from kata.cli import course  # Slow to import.

        course.show_solution(screen, assignment.id, yes)
    else:
        show_task_or_why_not(screen, exercise, assignment, problem)


def _project_if_any() -> tuple[Project | None, Exercise]:
    """Return the current project and its exercise. Outside any, the course is what is on offer."""
    project = current_project() if nearest_project_folder(Path.cwd()) else None
    return project, exercise_of(project) if project else the_course()


def refresh_tasks(exercise: Exercise, project: Project) -> Text | None:
    """Read the assignments afresh, and return what prevented that. Refuse a plain project."""
    if not has_tasks(exercise, project):
        raise KataError(NO_TASKS)
    return exercise.refresh()


def current_or_first(
    screen: Screen, exercise: Exercise, project: Project, command: str
) -> Assignment | None:
    """Return the current assignment. A project that is on none begins the first, if it is there."""
    current = assignment_with_id(exercise, project.settings.stage)
    if current is None and exercise.assignments:
        current = exercise.assignments[0]
        exercise.move_to(project, current, preferred_language())
        offer_stubs(screen, project, current, command)
    return current


def _unlocked(exercise: Exercise, project: Project, named: str) -> Assignment:
    assignment = exercise.find(named)
    current = assignment_with_id(exercise, project.settings.stage)
    if exercise.supplies_workspace and current:
        solved = solved_assignments(exercise, history.read(project.folder))
        if assignment not in {*current.lineage, *solved}:
            raise KataError(_("assignment {id} is not unlocked yet.").format(id=assignment.id))
    return assignment


def show_task_or_why_not(
    screen: Screen, exercise: Exercise, assignment: Assignment | None, problem: Text | None
) -> None:
    """Show a task, and any problem in reading it afresh. With no task, end the command."""
    if assignment is None:
        screen.say(problem or NOT_RELEASED, "yellow")
        finish(succeeded=False)
        return
    show_task(screen, exercise, assignment)
    if problem:
        screen.say()
        screen.say(problem, "yellow")


def show_task(screen: Screen, exercise: Exercise, assignment: Assignment) -> None:
    screen.say(assignment.heading, "bold")
    screen.say()
    screen.markdown(screen.words(exercise.task(assignment, screen.language)))
