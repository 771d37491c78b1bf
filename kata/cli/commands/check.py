"""`kata check` tries a solution on every hand, and names the simplest that goes wrong."""

from pathlib import Path

from cardgames import course
from cardgames.course import Assignment
from cardgames.exercise import Poker
from kata.adapter.client import Solution
from kata.checker import Options
from kata.checker.results import CheckResult
from kata.errors import KataError
from kata.process.command_lines import words_of
from kata.project.settings import read_settings
from kata.reports.check import show_check
from kata.reports.screen import Screen
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.language import option
from kata.terminal.options import (
    json_option,
    kata_command,
    solution_argument,
    stage_option,
    timeout_option,
    to_assignment,
)
from kata.text import _


def _to_words(_ctx: object, _parameter: object, line: str | None) -> tuple[str, ...] | None:
    if line is not None and words_of(line) is None:
        raise KataError(_("--command is empty, or has an unclosed quote."))
    return words_of(line or "")


@kata_command("check")
@solution_argument
@stage_option
@option("--only", metavar="ID", callback=to_assignment, about=_("Check this assignment alone."))
@option("--full", is_flag=True, about=_("Add the long, exhaustive runs."))
@option(
    "--command",
    "program",
    metavar="COMMAND",
    callback=_to_words,
    about=_("The adapter program of another language."),
)
@json_option
@timeout_option
def check(
    folder: Path,
    stage: Assignment | None,
    only: Assignment | None,
    full: bool,
    program: tuple[str, ...] | None,
    as_json: bool,
    timeout: float,
) -> None:
    if only and stage:
        raise KataError(_("give either --only or --stage, not both."))
    screen, settings = open_screen(), read_settings(folder)
    solution = Solution(folder, program or settings.command, timeout)
    current = course.named_in(folder)  # Even if it is not needed, a wrong one is reported.
    target = only or stage or current
    result = check_with_progress(
        screen, solution, target, full, ancestors=not only, only=course.only_in(folder)
    )
    if as_json:
        print_json(result.to_json())
    else:
        show_check(screen, result)
    finish(result.passed)


def check_with_progress(
    screen: Screen,
    solution: Solution,
    target: Assignment | None,
    full: bool = False,
    ancestors: bool = True,
    only: Assignment | None = None,
) -> CheckResult:
    """Check a solution, and show a progress bar meanwhile.

    `ancestors` and `only` say which earlier assignments are checked too, as in `checker.check`.
    """
    with screen.progress() as advance:
        options = Options(full, ancestors, only, lambda each, part: advance(each.heading, part))
        return Poker().check(solution, target, options)
