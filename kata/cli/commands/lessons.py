"""`kata`, `kata show`, `hint` and `diff` show the course: its tasks, hints and solutions."""

import os
from pathlib import Path

import click

from cardgames import course
from cardgames.course import Assignment, material
from cardgames.course.material import read_lesson
from cardgames.reports.diff import show_diff
from cardgames.workspace import (
    current_project,
    current_workspace,
    solved_assignments,
    workspace_around,
)
from kata import history
from kata.coach.steps import move_to, read_steps, text_to_show
from kata.errors import KataError
from kata.history.events import HintGiven, SolutionOpened, StepRead
from kata.project import Project, nearest_project_folder
from kata.reports.progress import TO_GO_ON, show_course
from kata.reports.screen import Screen
from kata.terminal.dialogue import confirm, finish, open_screen
from kata.terminal.language import option
from kata.terminal.options import kata_command, to_assignment_here, yes_option
from kata.text import _

SPOILER = _("This shows the worked solution of {id}, which you have not passed. Look anyway?")

NOT_RELEASED = _("The next step is not released yet. Run `kata next` once it is.")

IN_AN_OWN_PROJECT = _(
    "`kata test --watch` tests on every save, `kata log` shows your cycles, and `kata back`"
    " returns to the last green."
)

NO_MORE = _("Those are all the hints. `kata show --solution` walks through the worked solution.")


def overview() -> None:
    """Show the assignments and the participant's progress, for `kata` alone."""
    if nearest_project_folder(Path.cwd()) and (settings := current_project().settings).own:
        open_screen().say(TO_GO_ON if settings.steps else IN_AN_OWN_PROJECT)
    else:
        show_course(open_screen(), workspace_around(Path.cwd()))


@kata_command("show")
@click.argument("named", metavar="[ID]", required=False)
@option("--solution", is_flag=True, about=_("Walk through the worked solution."))
@option("--steps", is_flag=True, about=_("List the wordings of the steps in scenarios."))
@yes_option
def show(named: str | None, solution: bool, steps: bool, yes: bool) -> None:
    if steps:
        from kata.reports.wordings import show_wordings  # Slow to import.

        workspace_around(Path.cwd())  # It refuses an own project, which has no such steps.
        show_wordings(open_screen())
        return
    screen, project = open_screen(), current_project()
    if project.settings.own and not solution:
        show_current_step(screen, project, named)
        return
    workspace = current_workspace()
    stage = workspace.stage if named is None else course.find(named)
    is_on_the_way = stage in workspace.stage.lineage
    if not (is_on_the_way or stage in solved_assignments(history.read(workspace.folder))):
        raise KataError(_("assignment {id} is not unlocked yet.").format(id=stage.id))
    if solution:
        confirm_spoiler(screen, [stage], yes)
        screen.markdown(material.walkthrough_file(stage, screen.language).read_text("utf-8"))
    else:
        show_task(screen, stage)


@kata_command("diff")
@click.argument("before", metavar="[FROM]", required=False, callback=to_assignment_here)
@click.argument("after", metavar="[TO]", required=False, callback=to_assignment_here)
@yes_option
def diff(before: Assignment | None, after: Assignment | None, yes: bool) -> None:
    if after is None:
        before, after = _span(before)
    screen = open_screen()
    confirm_spoiler(screen, [before, after] if before else [after], yes)
    show_diff(screen, before, after)


def _span(named: Assignment | None) -> tuple[Assignment | None, Assignment]:
    """Return the two assignments to compare, when the user named one or none.

    An earlier assignment is compared with the current one, and any other with its parent.
    """
    workspace = workspace_around(Path.cwd())
    if workspace and named in workspace.stage.lineage[:-1]:
        return named, workspace.stage
    after = named or current_workspace().stage
    return after.parent, after


def show_task(screen: Screen, assignment: Assignment) -> None:
    screen.say(assignment.heading, "bold")
    screen.say()
    screen.markdown(read_lesson(assignment, screen.language).task)


def show_current_step(screen: Screen, project: Project, named: str | None = None) -> None:
    """Show an own project's step, or the earlier one that is named. The first look begins it."""
    steps = read_steps(project)
    step = steps.named(named) if named else steps.reached.get(project.settings.stage or "")
    if step is None and (step := steps.after(None)):
        move_to(project, step)
    if step:
        show_step(screen, step)
    if steps.problem or not step:
        screen.say(steps.problem or NOT_RELEASED, "yellow")
        finish(succeeded=step is not None)


def show_step(screen: Screen, step: StepRead) -> None:
    screen.say(step.name, "bold")
    screen.say()
    screen.markdown(screen.words(text_to_show(step)))
    screen.say()


def confirm_spoiler(screen: Screen, shown: list[Assignment], yes: bool) -> None:
    """Ask before showing a worked solution that the participant has not earned or been given.

    The history then records that it was opened.
    """
    workspace = workspace_around(Path.cwd())
    solved = solved_assignments(history.read(workspace.folder)) if workspace else set()
    unsolved = [assignment for assignment in shown if assignment not in solved]
    if unsolved and not yes:
        confirm(screen, SPOILER.format(id=unsolved[-1].id))
    if workspace and os.access(workspace.folder, os.W_OK):  # A read-only copy can still be read.
        for each in shown:
            history.record(workspace, SolutionOpened(each.id, earned=each in solved))


@kata_command("hint")
def hint() -> None:
    screen, workspace = open_screen(), current_workspace()
    hints = list(enumerate(read_lesson(workspace.stage, screen.language).hints, start=1))
    earlier = history.read(workspace.folder).of_kind(HintGiven)
    given = sum(event.stage == workspace.stage.id for event in earlier)
    for number, hint in hints[given : given + 1] or hints:
        screen.say(_("Hint {number} of {count}").format(number=number, count=len(hints)), "bold")
        screen.markdown(hint)
        screen.say()
    if given + 1 >= len(hints):
        screen.say(NO_MORE)
    history.record(workspace, HintGiven())
