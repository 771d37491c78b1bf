"""Runs the tests for one mutant after another, in a pytest that is configured only once.

Configuring pytest takes several times as long as collecting and running a beginner's tests.
"""

from collections.abc import Iterable
from pathlib import Path

import pytest

from kata.process.serving import notify
from kata.process.source_locations import own_file


class PassCounter:
    """A pytest plugin that counts the tests that pass. The count is None once any has failed."""

    count: int | None = 0

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.count = None
        elif report.when == "call" and report.passed and self.count is not None:
            self.count += 1

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.count = None


class Reruns(PassCounter):
    """A pytest plugin that collects and runs the tests at each turn, and sends their count.

    The iterator of the turns changes the code between them.
    """

    def __init__(self, folder: Path, turns: Iterable[object]) -> None:
        self._folder, self._turns = folder, turns
        self._has_own_plugin = False

    def pytest_plugin_registered(self, plugin: object) -> None:
        if own_file(getattr(plugin, "__file__", None) or "", self._folder):
            self._has_own_plugin = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        """Leave collecting to the turns."""
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for _turn in self._turns:
            self.count = 0
            session.perform_collect()
            # A conftest.py is loaded only once, so it would hold on to the code as it was then.
            if self._has_own_plugin:
                break
            if self.count is not None:
                self._run_until_one_fails(session.items)
            notify(self.count)
        return True

    def _run_until_one_fails(self, items: list[pytest.Item]) -> None:
        for item, following in zip(items, [*items[1:], None], strict=False):
            # Only a test with no next one tears down every fixture, so one more follows a failure.
            nextitem = None if self.count is None else following
            item.ihook.pytest_runtest_protocol(item=item, nextitem=nextitem)
            if nextitem is None:
                break
