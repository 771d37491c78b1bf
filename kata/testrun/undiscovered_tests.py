"""Tests that a team has written and kata has not run, which is not the same as having none."""

import ast
import json
from pathlib import Path

from kata.project.files import SOURCE, is_test, name_in, work_files
from kata.project.settings import FILE_NAME, Settings
from kata.testrun.flaws import NO_TEST_COMMAND, Flaw
from kata.testrun.results import Tally
from kata.text import Text, _

# By what a test file's name ends with, unless the project has a build file.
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
    """None if tests ran, or if there really are none."""
    if tally.exist or tally.skipped or settings.test_command:
        return None
    theirs = (path for path in work_files(folder) if settings.is_python or path.suffix != ".py")
    names = [name_in(folder, path) for path in theirs if _holds_tests(folder, path)]
    # card_spec.rb says more than spec_helper.rb.
    name = min(names, key=lambda name: "helper" in name.lower(), default=None)
    if name is None:
        return None
    if name.endswith(".py") and not settings.command:  # With a command, pytest is not run.
        return NOT_COLLECTED.format(file=name)
    return NO_COMMAND.format(file=name, command=json.dumps(_runner(folder, name).split()))


def warning_of_unrun_tests(folder: Path, settings: Settings) -> Flaw | None:
    """Under pytest, the run itself finds them."""
    why = tests_not_run(folder, settings, Tally()) if settings.command else None
    return NO_TEST_COMMAND.at(FILE_NAME, 1, why=why) if why else None


def _holds_tests(folder: Path, path: Path) -> bool:
    if path.suffix == ".py":
        return _defines_a_test(path.read_bytes())
    if path.suffix == ".rs":  # Rust keeps its tests beside the code.
        return b"#[test]" in path.read_bytes()
    return path.suffix in SOURCE - {".feature"} and is_test(name_in(folder, path))


def _defines_a_test(source: bytes) -> bool:
    try:
        nodes = ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return any(isinstance(n, ast.FunctionDef) and n.name.startswith("test") for n in nodes)


def _runner(folder: Path, name: str) -> str:
    if any(folder.glob(BUILT_BY_GRADLE)):
        return "gradle test"
    return next((line for ending, line in RUNNERS.items() if name.endswith(ending)), "make test")
