"""`kata check` tries a solution on every case, and names the simplest that goes wrong."""

from pathlib import Path

from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker import Options
from kata.checker.results import CheckResult
from kata.cli.exercises import exercise_to_check
from kata.errors import KataError
from kata.exercise import Exercise, named_in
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
)
from kata.text import _


def _to_words(_ctx: object, _parameter: object, line: str | None) -> tuple[str, ...] | None:
    if line is not None and words_of(line) is None:
        raise KataError(_("--command is empty, or has an unclosed quote."))
    return words_of(line or "")


@kata_command("check")
@solution_argument
@stage_option
@option("--only", metavar="ID", about=_("Check this assignment alone."))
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
    stage: str | None,
    only: str | None,
    full: bool,
    program: tuple[str, ...] | None,
    as_json: bool,
    timeout: float,
) -> None:
    exercise = exercise_to_check(folder)
    typed = [exercise.find(each) for each in (only, stage) if each is not None]
    if len(typed) > 1:
        raise KataError(_("give either --only or --stage, not both."))
    screen, settings = open_screen(), read_settings(folder)
    solution = Solution(folder, program or settings.command, timeout)
    # Even if it is not needed, a wrong one is reported.
    current = named_in(exercise, folder, settings.stage)
    target = typed[0] if typed else current
    written_for = named_in(exercise, folder, settings.only)
    result = check_with_progress(screen, exercise, solution, target, full, not only, written_for)
    if as_json:
        print_json(result.to_json())
    else:
        show_check(screen, result)
    finish(result.passed)


def check_with_progress(
    screen: Screen,
    exercise: Exercise,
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
        return exercise.check(solution, target, options)
