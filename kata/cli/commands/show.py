"""These commands show the course: its assignments, their tasks and the worked solution."""

from pathlib import Path

import click

from kata import history
from kata.cli.asking import confirm_spoiler, yes_option
from kata.cli.common import kata_command, open_screen, to_assignment
from kata.cli.localised import option
from kata.course import Assignment, material
from kata.errors import KataError
from kata.reports.course import show_course, show_task
from kata.reports.diff import show_diff
from kata.text import _
from kata.workbook import current_workspace, solved_assignments, workspace_around


def overview() -> None:
    """Show the assignments and the participant's progress, for `kata` alone."""
    show_course(open_screen(), workspace_around(Path.cwd()))


@kata_command("show")
@click.argument("named", metavar="[ID]", required=False, callback=to_assignment)
@option("--solution", is_flag=True, about=_("Walk through the worked solution."))
@option("--steps", is_flag=True, about=_("List the wordings of the steps in scenarios."))
@yes_option
def command(named: Assignment | None, solution: bool, steps: bool, yes: bool) -> None:
    if steps:
        from kata.reports.wordings import show_wordings  # Slow to import.

        show_wordings(open_screen())
        return
    screen, workspace = open_screen(), current_workspace()
    stage = named or workspace.stage
    solved = solved_assignments(history.read(workspace.folder))
    if stage not in {*workspace.stage.lineage, *solved}:
        raise KataError(_("assignment {id} is not unlocked yet.").format(id=stage.id))
    if solution:
        confirm_spoiler(screen, [stage], yes)
        screen.markdown(material.walkthrough_file(stage, screen.language).read_text("utf-8"))
    else:
        show_task(screen, stage)


@kata_command("diff")
@click.argument("before", metavar="[FROM]", required=False, callback=to_assignment)
@click.argument("after", metavar="[TO]", required=False, callback=to_assignment)
@yes_option
def diff(before: Assignment | None, after: Assignment | None, yes: bool) -> None:
    if after is None:
        before, after = _span(before)
    screen = open_screen()
    confirm_spoiler(screen, filter(None, (before, after)), yes)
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
