from pathlib import Path

import click

from kata import course
from kata.cli.common import kata_command, open_screen, to_assignment
from kata.cli.language import preferred_language
from kata.cli.localised import option
from kata.course import Assignment
from kata.text import Text
from kata.workspace import moves

READY = Text(
    "Your workspace is ready, at {heading}. To begin:",
    "ワークスペースができました。課題は「{heading}」です。次のコマンドで始めましょう。",
)


@kata_command("start")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@option(
    "--stage",
    metavar="ID",
    callback=to_assignment,
    about=Text(
        "Start here, from the worked solution so far.", "直前までの解答例つきで、この課題から。"
    ),
)
@option(
    "--solved",
    is_flag=True,
    about=Text("Supply this assignment's solution too.", "その課題の解答例も入れます。"),
)
def command(folder: Path, stage: Assignment | None, solved: bool) -> None:
    stage = stage or course.FIRST
    folder = folder.expanduser()
    moves.start(folder, stage, preferred_language(click.get_current_context()), solved)
    screen = open_screen()
    screen.say(READY.format(heading=stage.heading))
    for step in (f'cd "{folder}"', "kata show", "kata test"):
        screen.command(step)
