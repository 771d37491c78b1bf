from kata.cli.common import kata_command, open_screen
from kata.reports.course import show_task
from kata.workspace import current_workspace


@kata_command("show")
def command() -> None:
    show_task(open_screen(), current_workspace().stage)
