"""Runs the tests on a mutant. Setting pytest up takes longer than most people's tests do."""

import contextlib
import sys
from pathlib import Path

import pytest
from _pytest.config import _prepareconfig

from kata.process.source_locations import own_file

QUICK = ["--assert=plain", "--capture=no", "--tb=no", "-p", "no:cacheprovider"]


class Passes:
    count = 0

    def pytest_runtest_makereport(self, item: pytest.Item) -> None:
        # Nobody reads the traceback, which takes longer to write than the tests take to run.
        item.repr_failure = lambda excinfo: ""  # type: ignore[method-assign, assignment, misc]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.count += report.when == "call" and report.passed


def run_once(options: list[str]) -> int | None:
    """How many tests passed, or None if any did not."""
    passes = Passes()
    status = pytest.main([*QUICK, "-x", *options], plugins=[passes])
    is_green = status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    return passes.count if is_green else None


class KeptSession:
    """Collects the tests afresh for each run, but is set up only once.

    pytest has no public way to do this. Should its private one change, the audit's first run
    fails, and it takes `run_once` instead.
    """

    def __init__(self, folder: Path, options: list[str]) -> None:
        self._folder, self._passes = folder, Passes()
        # The session never ends, so its temporary files must go when the copy does.
        config = _prepareconfig(
            [*QUICK, f"--basetemp={folder}-temporary", *options], [self._passes]
        )
        config._do_configure()
        self._session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=self._session)
        self._path = sys.path[:]  # With the `pythonpath` setting.

    def run(self) -> int | None:
        """How many tests passed, or None if any did not or the session cannot be trusted."""
        session, sys.path[:] = self._session, self._path
        session.testsfailed = self._passes.count = 0
        items = session.perform_collect()
        for item, following in zip(items, [*items[1:], None], strict=False):
            if session.testsfailed:
                break
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        with contextlib.suppress(Exception):  # Fixtures are left only if a test has failed.
            session._setupstate.teardown_exact(None)
        return None if session.testsfailed or self._has_own_plugin() else self._passes.count

    def _has_own_plugin(self) -> bool:
        """Such as a conftest.py. It is imported only once, and would hold on to one mutant."""
        plugins = self._session.config.pluginmanager.get_plugins()
        files = filter(None, (getattr(plugin, "__file__", None) for plugin in plugins))
        return any(own_file(file, self._folder) and Path(file).stat().st_size for file in files)
