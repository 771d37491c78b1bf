import click

from kata import course
from kata.cli.asking import confirm_at_a_terminal, yes_option
from kata.cli.common import kata_command, open_screen
from kata.cli.localised import option
from kata.errors import KataError
from kata.history import backups
from kata.reports.screen import Screen
from kata.text import _
from kata.workbook import Workspace, damaged_workspace, progress

ROW = _("{number:>3}  {time:.16}  before `kata {command}`")
RESTORE = _(
    "This puts your files back as they were before `kata {command}`, after a backup. Go on?"
)
RESTORED = _(
    "Your files are as they were before `kata {command}`.\n"
    "What they replaced is in {backup}, and another `kata undo` brings that back."
)
OTHER_ASSIGNMENT = _("Undoing `kata {command}` returns you to {heading}.")


@kata_command("undo")
@click.argument("number", metavar="[N]", type=int, required=False)
@option("--list", "listing", is_flag=True, about=_("List the backups, each with its N."))
@yes_option
def command(number: int | None, listing: bool, yes: bool) -> None:
    screen, workspace = open_screen(), damaged_workspace()
    if listing and (made := backups.backups(workspace)):
        for each in made:
            time = each.about.time.replace("T", " ")
            screen.say(ROW.format(number=each.number, time=time, command=each.about.command))
            if name := each.lost() or (each.about == backups.About() and backups.ABOUT):
                screen.say(_("{name} is missing or damaged").format(name=name), "yellow", indent=5)
        return
    backup = backups.backup_to_restore(workspace, number)
    _say_where_it_leads(screen, workspace, backup)
    confirm_at_a_terminal(screen, RESTORE.format(command=backup.about.command), yes)
    place = progress.undo(workspace, backup).files.relative_to(workspace.folder)
    screen.say(RESTORED.format(backup=place, command=backup.about.command))


def _say_where_it_leads(screen: Screen, workspace: Workspace, backup: backups.Backup) -> None:
    try:
        stage = course.find(backup.stage or "")
    except KataError:
        return
    if stage == workspace.stage:
        screen.say(_("You stay on {heading}.").format(heading=stage.heading))
    else:
        leaving = OTHER_ASSIGNMENT.format(command=backup.about.command, heading=stage.heading)
        screen.say(leaving, "yellow")
    if not backup.about.command.startswith(("back", "undo")):
        screen.say(_("To return only to your last green light, use `kata back` instead."))
