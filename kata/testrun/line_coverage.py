"""Measures which lines of a project its own tests run, with coverage.py."""

import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.testrun.plugin import leaves_out_python
from kata.testrun.pytest_worker import LinesRun

if TYPE_CHECKING:
    from coverage import Coverage

# The audit events of starting another process, in which we cannot see what runs.
STARTS_A_PROCESS = {"subprocess.Popen", "os.system", "os.fork", "_winapi.CreateProcess"}


class LineCoverage:
    """A pytest plugin that measures from before the first conftest.py to after the last test."""

    def __init__(self, folder: Path) -> None:
        # By file. It stays None if nothing was measured.
        self.lines: dict[str, set[int]] | None = None
        self._folder = folder
        self._coverage: Coverage | None = None
        self._has_started_a_process = False

    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        if leaves_out_python(early_config.known_args_namespace):
            return
        from coverage import Coverage  # Slow to import, and the scenarios' run does without.

        # Ours would stop the project's own measuring, or a debugger.
        if Coverage.current() or sys.gettrace():
            return
        self._coverage = Coverage(data_file=None, config_file=False, source_dirs=["."])
        self._coverage.start()
        sys.addaudithook(self._note_a_process)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        if self._coverage is None:
            return
        with warnings.catch_warnings(action="ignore"):  # Such as that no line ran.
            self._coverage.stop()
            data = self._coverage.get_data()
        paths = {own_file(path, self._folder): path for path in data.measured_files()}
        ran = {name: data.lines(path) for name, path in paths.items() if name}
        self.lines = {name: set(lines) for name, lines in ran.items() if lines}
        if not self._has_started_a_process:
            notify(LinesRun(self.lines))

    def _note_a_process(self, event: str, _arguments: tuple[object, ...]) -> None:
        self._has_started_a_process |= event in STARTS_A_PROCESS
