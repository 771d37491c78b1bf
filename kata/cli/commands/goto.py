import click

from kata.cli.asking import confirm_at_a_terminal, yes_option
from kata.cli.common import kata_command, open_screen, to_assignment
from kata.cli.language import preferred_language
from kata.cli.localised import option
from kata.course import Assignment
from kata.text import _
from kata.workbook import current_workspace, progress

REPLACE = _(
    "This replaces your code and tests with the worked solution up to just before {id}, after a"
    " backup. Go on?"
)
REPLACED = _("Your code and tests are now the worked solution up to just before {id}.")
ARRIVED = _(
    "You are now on {heading}: `kata show` prints the task.\n"
    "Your files as they were are in {backup}, and `kata undo` brings them back."
)


@kata_command("goto")
@click.argument("stage", metavar="ID", callback=to_assignment)
@option("--keep", is_flag=True, about=_("Keep your code: only unlock the assignment."))
@yes_option
def command(stage: Assignment, keep: bool, yes: bool) -> None:
    screen, workspace = open_screen(), current_workspace()
    language = preferred_language(click.get_current_context())
    if keep:
        arrival = progress.unlock(workspace, stage, language)
    else:
        confirm_at_a_terminal(screen, REPLACE.format(id=stage.id), yes)
        arrival = progress.catch_up(workspace, stage, language)
        screen.say(REPLACED.format(id=stage.id))
    for notice in arrival.notices:
        screen.say(notice, "yellow")
    place = arrival.backup.files.relative_to(workspace.folder)
    screen.say(ARRIVED.format(heading=stage.heading, backup=place))
