from pathlib import Path

import click

from kata.cli.asking import confirm_spoiler, yes_option
from kata.cli.common import kata_command, open_screen, to_assignment
from kata.course import Assignment
from kata.reports.diff import show_diff
from kata.workbook import current_workspace, workspace_around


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
    """From an earlier assignment to the current one; otherwise just that assignment's change."""
    workspace = workspace_around(Path.cwd())
    if workspace and named in workspace.stage.lineage[:-1]:
        return named, workspace.stage
    after = named or current_workspace().stage
    return after.parent, after
