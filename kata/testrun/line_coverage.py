"""Measures which lines of a project its own tests run, with coverage.py.

Measuring makes all Python run at half speed, so it is off while pytest does its own work. It is on
while one of the project's modules is imported, and while a test or a fixture runs.
"""

import sys
import warnings
from collections.abc import Generator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.testrun.plugin import leaves_out_python
from kata.testrun.worker_events import LinesRun

if TYPE_CHECKING:
    from coverage import Coverage

# Measuring ends when the tests have loaded more of the project, since the light would wait for it.
MOST_MODULES = 150
# The audit events after which we cannot see all that runs: a process or a thread has started.
OUT_OF_SIGHT: tuple[str, ...] = (
    "subprocess.Popen",
    "os.system",
    "os.fork",
    "os.spawn",
    "os.posix_spawn",
    "_winapi.CreateProcess",
    "_thread.start",
)
if sys.version_info < (3, 12):
    # An event loop has started. Python 3.11 does not trace what runs just after a cancellation.
    OUT_OF_SIGHT += ("sys.set_asyncgen_hook",)
# These switch stacks or start a process with no audit event, so it is enough that one is loaded.
HIDING_MODULES = "greenlet", "multiprocessing.popen_spawn_posix", "multiprocessing.popen_forkserver"


def _can_measure() -> bool:
    """Say whether this Python's coverage.py is recent enough, and quick enough.

    An own project may have an old one, or borrow ours, whose compiled part suits only our Python.
    """
    from coverage import version_info

    is_quick = sys.version_info >= (3, 12) or find_spec("coverage.tracer") is not None
    return is_quick and version_info >= (7, 10)


class LineCoverage:
    """A pytest plugin that sends the parent the lines that ran, if it saw them all."""

    def __init__(self, folder: Path) -> None:
        # By file. It stays None unless all that ran was measured.
        self.lines: dict[str, set[int]] | None = None
        self._folder = folder
        self._is_wanted = self._is_on = self._may_have_finalizers = False
        self._saw_everything = True
        self._tracer: object = None
        self._modules: set[str] = set()

    @cached_property
    def _coverage(self) -> "Coverage":
        from coverage import Coverage  # Slow to import, and the scenarios' run does without.

        # Libraries are left out anyway. Given our folder, it would list every file that never ran.
        coverage = Coverage(data_file=None, config_file=False)
        if not find_spec("coverage.tracer"):
            coverage.set_option("run:core", "sysmon")
        return coverage

    def warm_up(self) -> None:
        """Start and stop once, since the first start is slow."""
        if _can_measure():
            self._coverage.start()
            self._coverage.stop()

    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        options = early_config.known_args_namespace
        # Ours would stop a debugger, or the project's own measuring.
        is_taken = sys.gettrace() or getattr(options, "cov_source", None)
        self._is_wanted = not (is_taken or leaves_out_python(options)) and _can_measure()
        if self._is_wanted:
            self.warm_up()
            sys.addaudithook(self._note)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(self) -> Generator[None, object, object]:
        """Measure a test file only from when it is executed, after pytest has rewritten it."""
        self._switch(on=False)
        try:
            return (yield)
        finally:
            self._switch(on=False)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[object], request: pytest.FixtureRequest
    ) -> Generator[None, object, object]:
        # pytest makes a fixture of each of a test's parameters, and that runs nothing.
        is_parameter = hasattr(request, "param") and "_pytest." in str(fixturedef.func.__module__)
        self._may_have_finalizers |= not is_parameter
        return (yield from self._measured(not is_parameter))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, object, object]:
        self._may_have_finalizers |= "request" in getattr(item, "fixturenames", ["request"])
        return (yield from self._measured(True))

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self) -> Generator[None, object, object]:
        return (yield from self._measured(self._may_have_finalizers))

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        if not self._is_wanted:
            return
        self._switch(on=False)
        self._is_wanted = False
        if not self._saw_everything or any(name in sys.modules for name in HIDING_MODULES):
            return
        with warnings.catch_warnings(action="ignore"):  # Such as that no line ran.
            data = self._coverage.get_data()
        paths = {own_file(path, self._folder): path for path in data.measured_files()}
        ran = {name: data.lines(path) for name, path in paths.items() if name}
        self.lines = {name: set(lines) for name, lines in ran.items() if lines}
        notify(LinesRun(self.lines))

    def _measured(self, may_run_code: bool) -> Generator[None, object, object]:
        """Wrap a hook, and measure it if it may run the project's code."""
        was_on = self._is_on
        self._switch(on=was_on or may_run_code)
        try:
            return (yield)
        finally:
            self._switch(on=was_on)

    def _switch(self, on: bool) -> None:
        if self._is_wanted and on != self._is_on:
            self._is_on = on
            # A test may have put a tracer of its own in the place of ours.
            self._saw_everything &= on or sys.gettrace() is self._tracer
            (self._coverage.start if on else self._coverage.stop)()
            self._tracer = sys.gettrace()

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Notice one of the project's modules being executed. This is an audit hook."""
        if self._is_on:
            self._saw_everything &= not event.startswith(OUT_OF_SIGHT)
        if event == "exec" and own_file(getattr(arguments[0], "co_filename", ""), self._folder):
            self._modules.add(arguments[0].co_filename)
            self._switch(on=len(self._modules) <= MOST_MODULES)
            self._is_wanted &= len(self._modules) <= MOST_MODULES
