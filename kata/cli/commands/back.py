import click

from kata.cli.asking import confirm_at_a_terminal, yes_option
from kata.cli.common import kata_command, open_screen
from kata.history import back
from kata.reports.screen import Screen
from kata.reports.testrun import LIGHTS
from kata.text import _
from kata.workbook import Workspace, current_workspace, progress

ALREADY = _("Your code and tests are already as at light {number} ({light}).")
REPLACE = _(
    "This puts these files back as at light {number} ({light}), after a backup: {names}\nGo on?"
)
RESTORED = _("Back at light {number} ({light}). Changed: {names}\n`kata undo` takes this back.")
STAYING = _("That light is from {other}. You stay on {id}, with its scenarios.")


@kata_command("back")
@click.argument("number", metavar="[N]", type=int, required=False)
@yes_option
def command(number: int | None, yes: bool) -> None:
    go_back(open_screen(), current_workspace(), number, yes)


def go_back(
    screen: Screen, workspace: Workspace, number: int | None = None, yes: bool = False
) -> None:
    way = progress.way_back(workspace, number, screen.language)
    light, _colour = LIGHTS[way.light.light]
    facts = {"number": way.light.number, "light": light, "names": ", ".join(way.changed)}
    if way.light.stage != workspace.stage.id:
        screen.say(STAYING.format(other=way.light.stage, id=workspace.stage.id), "yellow")
    if not way.changed:
        screen.say(ALREADY.format(**facts))
        return
    confirm_at_a_terminal(screen, REPLACE.format(**facts), yes)
    back.take(workspace, way)
    screen.say(RESTORED.format(**facts))
