"""`kata doctor` and `kata adapter` get a machine and a solution ready to be checked."""

import sys
from pathlib import Path

import click

from kata.cli.doctor import examine
from kata.cli.exercises import exercise_to_check
from kata.cli.stubs import offer_stubs
from kata.errors import KataError
from kata.exercise import assignment_to_check
from kata.new_adapter import json_functions
from kata.new_adapter.layouts import LAYOUTS
from kata.project import open_project
from kata.terminal.dialogue import finish, open_screen
from kata.terminal.language import option, preferred_language
from kata.terminal.options import kata_command, solution_argument
from kata.text import _, plain

WRITTEN = _("Wrote {path}. Make its functions call your code, then run `{check}`.")
ONLY_IN_COURSE = _("--only is for the workbook's assignments. Leave it out for a handout.")
NO_EXAMPLES_YET = _("the steps that you have reached have no examples, so they need no adapter.")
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
    screen, language = open_screen(), preferred_language()
    if exercise.supplies_workspace:
        from kata.cli import course  # Slow to import.

        path = course.write_adapter(folder, kind, language, id)
    else:
        if only:
            raise KataError(ONLY_IN_COURSE)
        project = open_project(folder)
        exercise.refresh()
        if (current := assignment_to_check(exercise, project)) is None:
            raise KataError(NO_EXAMPLES_YET)
        is_there = LAYOUTS[kind](folder, json_functions.PACKAGE).is_used_by(project)
        if is_there and offer_stubs(screen, project, current, f"adapter {kind}"):
            return
        path = json_functions.write_adapter(project, current, kind, language)
    screen.say(WRITTEN.format(path=path.name, check="kata check"))
