from pathlib import Path

import click

from kata import course
from kata.cli.common import kata_command, open_screen, to_assignment
from kata.cli.language import preferred_language
from kata.cli.localised import option
from kata.course import Assignment
from kata.errors import KataError
from kata.process import command_lines
from kata.project.editor import configure_editor, word_for_kata, write_launcher
from kata.text import _
from kata.workbook import progress

NOT_ON_PATH = _(
    "In this terminal, type {word} wherever you read `kata`. Open the workspace in VS Code, and"
    " its terminal knows plain `kata`."
)


@kata_command("start")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@option(
    "--stage",
    metavar="ID",
    callback=to_assignment,
    about=_("Start here, from the worked solution so far."),
)
@option("--solved", is_flag=True, about=_("Supply this assignment's solution too."))
@option(
    "--step", type=int, metavar="N", about=_("Take over after this step of `kata replay --worked`.")
)
def start(folder: Path, stage: Assignment | None, solved: bool, step: int | None) -> None:
    if solved and step is not None:
        raise KataError(_("give --solved or --step, not both."))
    stage = stage or course.FIRST
    folder = folder.expanduser()
    progress.start(folder, stage, preferred_language(click.get_current_context()), solved, step)
    screen = open_screen()
    write_launcher(folder)
    try:
        configure_editor(folder)
    except KataError as error:
        screen.say(error.message, "yellow")
    screen.say(_("Your workspace is ready, at {heading}. To begin:").format(heading=stage.heading))
    for line in command_lines.labelled(command_lines.go_into(folder)):
        screen.command(line)
    word = word_for_kata()
    screen.command(f"{word} show")
    screen.command(f"{word} test")
    if word != "kata":
        screen.say(NOT_ON_PATH.format(word=word))
