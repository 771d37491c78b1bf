"""Lints the tests during a pytest run, and reports their flaws and pytest's own warnings."""

import contextlib
import re
import sys
import warnings
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.project.files import FileKind, is_kind
from kata.testrun import flaws
from kata.testrun.lint import (
    Collected,
    Function,
    Sources,
    all_nodes,
    assert_lines,
    flaws_in,
    is_trap,
    own_nodes,
)
from kata.testrun.plugin import INNER_PROJECTS, is_scenario
from kata.testrun.pytest_worker import Skipped

ASYNC_PLUGINS = ("asyncio", "trio")


class Linter:
    """A pytest plugin that notes what is collected and run, and sends the parent each flaw."""

    def __init__(self, folder: Path, is_partial: bool) -> None:
        self._folder = folder
        self._collected = Collected(is_partial)
        self._paths: set[Path] = set()
        self._places: dict[str, tuple[str, int]] = {}
        self._tracers: dict[tuple[str, int], AssertTracer] = {}

    def pytest_collect_file(self, file_path: Path) -> None:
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
        if self._collected.is_partial:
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
        if "/*.py" in (config.getoption("ignore_glob") or ()):
            return
        self._collected.runs_async |= any(map(config.pluginmanager.hasplugin, ASYNC_PLUGINS))
        with warnings.catch_warnings(action="ignore"):  # Importing them has given these already.
            sources = Sources(self._folder, self._python_files())
        for flaw in flaws_in(sources, self._collected):
            notify(flaw)
        for file, tree in sources.trees.items():
            for test in all_nodes(tree):
                if isinstance(test, Function) and (tracer := AssertTracer.of(test)):
                    first = min(node.lineno for node in (test, *test.decorator_list))
                    self._tracers[file, first] = tracer

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        tracer = self._tracers.get(self._places.get(item.nodeid, ("", 0)))
        if tracer is None or sys.gettrace():
            return (yield)
        with tracer.tracing():
            return (yield)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if place := self._places.get(report.nodeid):
            if report.skipped and "got empty parameter set" in report.longreprtext:
                notify(flaws.NO_CASES.at(*place))
            elif report.passed and hasattr(report, "wasxfail"):
                notify(flaws.EXPECTED_TO_FAIL.at(*place))
            elif not report.passed:
                self._tracers.pop(place, None)

    def pytest_sessionfinish(self) -> None:
        for (file, _), tracer in self._tracers.items():
            if tracer.is_missed:
                notify(flaws.NOT_REACHED.at(file, tracer.lines[0]))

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
        """Return the files that pytest saw, and those in tests/ that its settings hid from it."""
        paths = self._paths | set(self._folder.glob("tests/**/*"))
        # Notepad adds .txt, and Explorer hides that it did.
        python = [p for p in paths if p.name.lower().endswith((".py", ".py.txt"))]
        python += [p for p in paths if p.name.startswith("test_") and not p.suffix]
        files = filter(None, (own_file(str(path), self._folder) for path in python))
        return {file for file in files if "/." not in f"/{file}"}


def place_of_test(item: pytest.Item, folder: Path) -> tuple[str, int]:
    path, line, _ = item.reportinfo()
    file = own_file(str(path), folder)
    return (file, (line or 0) + 1) if file else (item.nodeid.partition("::")[0], 1)


@dataclass
class AssertTracer:
    """Sees whether a test reaches an assertion, when each is inside a loop, `if` or `with`."""

    function: str
    lines: list[int]
    ran: bool = False
    reached: bool = False

    @classmethod
    def of(cls, test: Function) -> "AssertTracer | None":
        """Return a tracer for the test, or None if it needs none: tracing slows a test."""
        lines = assert_lines(test.body)
        is_sure = any(statement.lineno in lines for statement in test.body)
        # An `assert False` is meant not to be reached.
        has_trap = any(map(is_trap, own_nodes(test)))
        return cls(test.name, lines) if lines and not is_sure and not has_trap else None

    @property
    def is_missed(self) -> bool:
        return self.ran and not self.reached

    @contextlib.contextmanager
    def tracing(self) -> Iterator[None]:
        self.ran = True
        sys.settrace(None if self.reached else self._trace)
        try:
            yield
        finally:
            sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_name != self.function:
            return None
        if frame.f_lineno in self.lines:
            self.reached = True
            sys.settrace(None)
        return self._trace
