"""`kata doctor` and `kata adapter` get a machine and a solution ready to be checked."""

import sys
from pathlib import Path

import click

from kata.cli import course
from kata.cli.doctor import examine
from kata.cli.exercises import exercise_to_check
from kata.errors import KataError
from kata.new_adapter.layouts import LAYOUTS
from kata.terminal.dialogue import finish, open_screen
from kata.terminal.language import option, preferred_language
from kata.terminal.options import kata_command, solution_argument
from kata.text import _, plain

WRITTEN = _("Wrote {path}. Make its functions call your code, then run `{check}`.")
OTHER_LANGUAGE = _(
    "there is no ready adapter for '{kind}' (choose from {kinds}). Any language can answer"
    " the line protocol: see docs/en/adapter.md in the workbook."
)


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


@kata_command("adapter")
@click.argument("typed", metavar="LANGUAGE")
@solution_argument
@option(
    "--only",
    metavar="ID",
    about=_("Only the functions of this assignment's game."),
)
def adapter(typed: str, folder: Path, only: str | None) -> None:
    exercise = exercise_to_check(folder)
    id = None if only is None else exercise.find(only).id
    if (kind := plain(typed).lower()) not in LAYOUTS:
        raise KataError(OTHER_LANGUAGE.format(kind=typed, kinds=", ".join(LAYOUTS)))
    path = course.write_adapter(folder, kind, preferred_language(), id)
    open_screen().say(WRITTEN.format(path=path.name, check="kata check"))
