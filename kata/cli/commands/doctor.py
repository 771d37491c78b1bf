import sys

from kata.cli.common import finish, kata_command, open_screen
from kata.text import _
from kata.workbook.doctor import examine


@kata_command("doctor")
def doctor() -> None:
    screen = open_screen()
    ready = True
    for diagnosis in examine(sys.stdout.encoding):
        if diagnosis.remedy is None:
            screen.row("OK    ", "green", diagnosis.subject)
            continue
        label, style = ("FAIL  ", "bold red") if diagnosis.blocks else ("NOTE  ", "yellow")
        screen.row(label, style, diagnosis.subject)
        screen.say(diagnosis.remedy, indent=len(label))
        for line in diagnosis.commands:
            screen.command(line)
        ready = ready and not diagnosis.blocks
    if ready:
        screen.say(_("This machine is ready."), "bold green")
    finish(ready)
