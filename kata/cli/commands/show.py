from kata.cli.asking import confirm_spoiler, yes_option
from kata.cli.common import kata_command, open_screen
from kata.cli.localised import option
from kata.course import material
from kata.reports.course import show_task
from kata.text import Text
from kata.workspace import current_workspace


@kata_command("show")
@option(
    "--solution",
    is_flag=True,
    about=Text("Walk through the worked solution.", "解答例の解説を表示します。"),
)
@yes_option
def command(solution: bool, yes: bool) -> None:
    screen, stage = open_screen(), current_workspace().stage
    if solution:
        confirm_spoiler(screen, [stage], yes)
        screen.markdown(material.walkthrough_file(stage, screen.language).read_text("utf-8"))
    else:
        show_task(screen, stage)
