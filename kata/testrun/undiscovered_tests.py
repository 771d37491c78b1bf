"""Finds tests that were written but not run, so that nobody is wrongly told they have none."""

import ast
import json
from pathlib import Path

from kata.project.files import FileKind, is_test, name_in, python_tests_in, tests_in, work_files
from kata.project.settings import FILE_NAME, Settings
from kata.testrun.flaws import NO_TEST_COMMAND, Flaw
from kata.testrun.results import Tally
from kata.text import Text, _

# The command to suggest, by how a test file's name ends.
RUNNERS = {
    "_spec.rb": "rspec",
    ".rb": "rake test",
    ".py": "pytest",
    ".go": "go test ./...",
    ".php": "phpunit tests",
    ".rs": "cargo test",
    ".cs": "dotnet test",
    **dict.fromkeys((".java", ".kt"), "mvn test"),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"), "npm test"),
}
BUILT_BY_GRADLE = "build.gradle*"

NOT_COLLECTED = _(
    "Not run: pytest did not collect {file}. Name it test_*.py, and check pytest's settings."
)
NO_COMMAND = _(
    "Not run: {file}. To run such tests, add a line like this to kata.toml:"
    " test_command = {command}"
)


def tests_not_run(folder: Path, settings: Settings, tally: Tally) -> Text | None:
    """Say which file was not run and what to do. Return None if tests ran, or there are none."""
    if tally.exist or tally.skipped or settings.test_command:
        return None
    kinds = FileKind.CODE if settings.is_python else FileKind.OTHER_LANGUAGE
    names = [name_in(folder, p) for p in work_files(folder, kinds) if _holds_tests(folder, p)]
    # card_spec.rb says more than spec_helper.rb.
    name = min(names, key=lambda name: "helper" in name.lower(), default=None)
    if name is None:
        return None
    if name.endswith(".py") and not settings.command:  # With a command, pytest is not run.
        return NOT_COLLECTED.format(file=name)
    return NO_COMMAND.format(file=name, command=json.dumps(_runner(folder, name).split()))


def warning_of_unrun_tests(folder: Path, settings: Settings) -> Flaw | None:
    """Warn of tests that need a test_command. Under pytest, the run itself finds such tests."""
    why = tests_not_run(folder, settings, Tally()) if settings.command else None
    return NO_TEST_COMMAND.at(FILE_NAME, 1, why=why) if why else None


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


def _runner(folder: Path, name: str) -> str:
    if any(folder.glob(BUILT_BY_GRADLE)):
        return "gradle test"
    return next((line for ending, line in RUNNERS.items() if name.endswith(ending)), "make test")
