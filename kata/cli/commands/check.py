from pathlib import Path

from kata.checker import check
from kata.checker.results import CheckResult
from kata.cli.common import (
    finish,
    json_option,
    kata_command,
    open_screen,
    print_json,
    solution_argument,
    timeout_option,
    to_assignment,
)
from kata.cli.localised import option
from kata.course import Assignment
from kata.reports.check import show_check
from kata.reports.screen import Screen
from kata.settings import read_settings
from kata.text import Text


@kata_command("check")
@solution_argument
@option(
    "--stage",
    metavar="ID",
    callback=to_assignment,
    about=Text("Check up to this assignment.", "この課題までを確かめます。"),
)
@option(
    "--full",
    is_flag=True,
    about=Text("Add the long, exhaustive runs.", "時間のかかる総当たりも行います。"),
)
@json_option
@timeout_option
def command(
    folder: Path, stage: Assignment | None, full: bool, as_json: bool, timeout: float
) -> None:
    screen = open_screen()
    settings = read_settings(folder)
    result = check_with_progress(screen, folder, stage or settings.stage, timeout, full)
    if as_json:
        print_json(result.to_json())
    else:
        show_check(screen, result)
    finish(result.passed)


def check_with_progress(
    screen: Screen, folder: Path, target: Assignment | None, timeout: float, full: bool = False
) -> CheckResult:
    with screen.progress() as advance:
        return check(
            folder,
            target,
            full=full,
            timeout=timeout,
            progress=lambda assignment, fraction: advance(assignment.heading, fraction),
        )
