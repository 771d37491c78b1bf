"""Lints the tests during a pytest run, and reports their flaws and pytest's own warnings."""

import os
import re
import warnings
from collections.abc import Generator
from functools import cache
from pathlib import Path

import pytest

from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.project.files import FileKind, is_kind, is_test, name_in, work_files
from kata.testrun import flaws
from kata.testrun.line_coverage import LineCoverage
from kata.testrun.lint import (
    Collected,
    Function,
    Sources,
    assert_lines,
    definitions_in,
    flaws_in,
    is_trap,
    own_nodes,
)
from kata.testrun.plugin import INNER_PROJECTS, is_scenario, leaves_out_python
from kata.testrun.worker_events import Skipped

ASYNC_PLUGINS = ("asyncio", "trio")
MOST_OWN_FILES = 3


class Linter:
    """A pytest plugin that notes what is collected and run, and sends the parent each flaw."""

    def __init__(
        self, folder: Path, is_partial: bool, coverage: LineCoverage, is_own: bool
    ) -> None:
        self._folder, self._coverage, self._is_own = folder, coverage, is_own
        self._collected = Collected(is_partial)
        self._paths: set[Path] = set()
        self._places: dict[str, tuple[str, int]] = {}
        self._guarded: dict[tuple[str, int], list[int]] = {}
        self._have_run: set[tuple[str, int]] = set()

    def pytest_collect_file(self, file_path: Path) -> None:
        # Of an own project's many files, only the tests and their helpers are read.
        if not self._is_own or "test" in str(file_path).removeprefix(str(self._folder)).lower():
            self._paths.add(file_path)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, object, object]:
        try:
            return (yield)
        except BaseException:  # Such as sys.exit(), after which pytest collects no more.
            self._collected.is_partial = True
            raise

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        file = report.nodeid.partition("::")[0]
        if is_kind(file, FileKind.PYTHON):
            self._collected.files.add(file)
        if not report.passed:
            self._collected.unread.add(file)
        if report.skipped:
            notify(Skipped(file, report.longrepr[1] if isinstance(report.longrepr, tuple) else 1))

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        if is_scenario(item):
            return
        file, _ = self._places[item.nodeid] = place_of_test(item, self._folder)
        if isinstance(item, pytest.Function):
            self._collected.runs_async |= "anyio_backend" in item.fixturenames
            # Where it is written, and where it was found: it may be inherited, or wrapped.
            classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            name = getattr(item.function, "__qualname__", "")
            blocks = re.finditer(r"\.<locals>", name)
            self._collected.blocks |= {(file, name[: block.start()]) for block in blocks}
            self._collected.tests |= {
                (file, name),
                (item.nodeid.partition("::")[0], ".".join([*classes, item.originalname])),
            }

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        if self._collected.is_partial or self._is_own:
            return
        for item in items:
            if place := self._places.get(item.nodeid):
                notify(Skipped(*place))
                notify(flaws.LEFT_OUT.at(*place, name=item.name))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        config = session.config
        for inner in config.stash.get(INNER_PROJECTS, []):
            name = own_file(str(inner), self._folder)
            notify(flaws.INNER_WORKSPACE.at(f"{name}/kata.toml", 1, name=name))
        # A run that leaves out every Python file has no test to lint.
        if leaves_out_python(config.option):
            return
        self._collected.runs_async |= any(map(config.pluginmanager.hasplugin, ASYNC_PLUGINS))
        self._collected.file_patterns = config.getini("python_files")
        names = [*config.getini("python_classes"), *config.getini("python_functions")]
        self._collected.has_other_names = names != ["Test", "test"]
        with warnings.catch_warnings(action="ignore"):  # Importing them has given these already.
            sources = Sources(self._folder, self._python_files())
        for flaw in flaws_in(sources, self._collected):
            notify(flaw)
        self._guarded = _guarded_in(sources)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if place := self._places.get(report.nodeid):
            if report.skipped and "got empty parameter set" in report.longreprtext:
                notify(flaws.NO_CASES.at(*place))
            elif report.passed and hasattr(report, "wasxfail"):
                notify(flaws.EXPECTED_TO_FAIL.at(*place))
            elif not report.passed:
                self._guarded.pop(place, None)
            self._have_run.add(place)

    def pytest_sessionfinish(self) -> None:
        for (file, first), lines in self._guarded.items():
            ran = (self._coverage.lines or {}).get(file)
            if ran and (file, first) in self._have_run and ran.isdisjoint(lines):
                notify(flaws.NOT_REACHED.at(file, lines[0]))

    def pytest_warning_recorded(
        self, warning_message: warnings.WarningMessage, nodeid: str
    ) -> None:
        warning = f"{warning_message.category.__name__}: {warning_message.message}"
        if file := own_file(warning_message.filename, self._folder):
            notify(flaws.FROM_PYTEST.at(file, warning_message.lineno, warning=warning))
        elif place := self._places.get(nodeid):
            notify(flaws.FROM_PYTEST.at(*place, warning=warning))
        elif warning_message.category is pytest.PytestConfigWarning:
            notify(flaws.FROM_PYTEST.at("pytest.ini", 1, warning=warning))

    def _python_files(self) -> set[str]:
        """Return the files that pytest saw, and those in tests/ that its settings hid from it.

        Of an own project, which may be large, return only the tests saved last and their helpers.
        """
        paths = self._paths | set(self._folder.glob("tests/**/*"))
        # Notepad adds .txt, and Explorer hides that it did.
        python = [p for p in paths if p.name.lower().endswith((".py", ".py.txt"))]
        python += [p for p in paths if p.name.startswith("test_") and not p.suffix]
        files = filter(None, (own_file(str(path), self._folder) for path in python))
        seen = {file for file in files if "/." not in f"/{file}"}
        if not self._is_own:
            return seen
        tests = seen & {file for file, _name in self._collected.tests}
        by_age = sorted(tests, key=lambda file: ((self._folder / file).stat().st_mtime, file))
        return {*by_age[-MOST_OWN_FILES:], *filter(is_test, seen - tests)}


def read_ahead(folder: Path) -> None:
    """Read a workspace's files now, so that the lint has only to read those that change."""
    with warnings.catch_warnings(action="ignore"):
        sources = Sources(folder, [name_in(folder, p) for p in work_files(folder, FileKind.PYTHON)])
    _guarded_in(sources)


def _guarded_in(sources: Sources) -> dict[tuple[str, int], list[int]]:
    """Return the lines of the assertions that a test might not reach, by the test's place."""
    return {
        (file, min(node.lineno for node in (test, *test.decorator_list))): lines
        for file, tree in sources.trees.items()
        for test in definitions_in(tree)
        if isinstance(test, Function) and (lines := _guarded_assertions(test))
    }


def place_of_test(item: pytest.Item, folder: Path) -> tuple[str, int]:
    path, line, _ = item.location
    file = own_file(os.path.normpath(item.config.rootpath / path), folder)
    return (file, (line or 0) + 1) if file else (item.nodeid.partition("::")[0], 1)


@cache
def _guarded_assertions(test: Function) -> list[int]:
    """Return the lines of a test's assertions, if each is inside a loop, an `if` or a `with`."""
    lines = assert_lines(test.body)
    is_sure = any(statement.lineno in lines for statement in test.body)
    # An `assert False` is meant not to be reached.
    return [] if is_sure or any(map(is_trap, own_nodes(test))) else lines
