"""Finds tests that were written but not run, so that nobody is wrongly told they have none."""

import ast
from pathlib import Path

from kata.project.files import FileKind, is_test, name_in, python_tests_in, tests_in, work_files
from kata.project.settings import FILE_NAME, Settings
from kata.testrun.flaws import NO_TEST_COMMAND, Flaw
from kata.testrun.results import Tally
from kata.testrun.usual_commands import usual_command
from kata.text import Text, _

NOT_COLLECTED = _(
    "Not run: pytest did not collect {file}. Name it test_*.py, and check pytest's settings."
)
NO_COMMAND = _("Not run: {file}. To run such tests, add this to kata.toml:\n{settings}")
NO_REPORTER = _(
    "Not run: {file}. To run such tests, install {reporter}, and add this to kata.toml:\n{settings}"
)


def tests_not_run(folder: Path, settings: Settings, tally: Tally) -> Text | None:
    """Say which file was not run and what to do. Return None if tests ran, or there are none."""
    if tally.exist or tally.skipped or settings.test_command:
        return None
    return _advice_on_files(folder, settings, with_python=settings.is_python)


def warning_of_unrun_tests(folder: Path, settings: Settings) -> Flaw | None:
    """Warn of tests that need a test_command. Under pytest, the run itself finds Python's."""
    if settings.test_command or not (settings.command or settings.own):
        return None
    why = _advice_on_files(folder, settings, with_python=settings.is_python and not settings.own)
    return NO_TEST_COMMAND.at(FILE_NAME, 1, why=why) if why else None


def _advice_on_files(folder: Path, settings: Settings, with_python: bool) -> Text | None:
    kinds = FileKind.CODE if with_python else FileKind.OTHER_LANGUAGE
    names = [name_in(folder, p) for p in work_files(folder, kinds) if _holds_tests(folder, p)]
    # card_spec.rb says more than spec_helper.rb.
    name = min(names, key=lambda name: "helper" in name.lower(), default=None)
    if name is None:
        return None
    if name.endswith(".py") and not settings.command:  # With a command, pytest is not run.
        return NOT_COLLECTED.format(file=name)
    usual = usual_command(folder, name)
    advice = NO_REPORTER if usual.reporter else NO_COMMAND
    return advice.format(file=name, reporter=usual.reporter, settings=usual.settings)


def _holds_tests(folder: Path, path: Path) -> bool:
    name, source = name_in(folder, path), path.read_bytes()
    if path.suffix == ".py":
        # A file that does not parse needs mending, and its name may well be right.
        return bool(python_tests_in(source)) and _parses(source)
    return is_test(name) or bool(tests_in(name, source))


def _parses(source: bytes) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True
