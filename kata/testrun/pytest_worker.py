"""The worker that runs pytest once.

The parent imports this module too, so pytest, which is slow to import, is imported only in the
methods that run in the worker.
"""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kata.process.bytecode import import_from, remove_doubtful_bytecode
from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.project import PRIVATE
from kata.project.files import FileKind, is_kind
from kata.testrun.worker_events import FilesRead
from kata.text import Text

# The worker dumps the stacks itself, and no earlier run may choose or order the tests.
UNWANTED_PLUGINS = ("-p", "no:faulthandler", "-p", "no:lfplugin", "-p", "no:nfplugin")
OPTIONS = [
    "--continue-on-collection-errors",
    # Of pytest's own report only what plugins add is read. Colours would get into comparisons.
    *("--tb=no", "--no-header", "-rN", "--disable-warnings", "--color=no"),
    *UNWANTED_PLUGINS,
]
IN_A_WORKSPACE = (
    # The reporter captures output itself, within a limit.
    "--capture=no",
    # Not the folder's full name, in which pytest would expand $HOME.
    "--rootdir=.",
    *("-o", "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"),
)
IN_AN_OWN_PROJECT = ("--capture=fd",)
# Where the runs of an own project keep what would otherwise be written among its files.
CACHE = f"{PRIVATE}/__pycache__"
OUR_PLUGIN = ("-p", "kata.testrun.plugin")
FAILING_TEST = {"test_warm_up.py": "def test_red():\n    assert [1] == [2]\n"}

# It runs in the worker in place of pytest, and sends the same events. It returns False, having
# run nothing, where pytest is needed after all.
Shortcut = Callable[[Path], bool]


@dataclass(frozen=True)
class WarmUp:
    """A sample run, which makes pytest and its plugins load what they load late."""

    arguments: Sequence[str] = OUR_PLUGIN
    # By name, for the plugins to collect. A failing test is always added.
    files: Mapping[str, str] = field(default_factory=dict)


class PytestWorker:
    """The service that runs pytest in a child process. It is a pytest plugin too.

    In an own project it keeps as close to a plain `python -m pytest` as it can.
    """

    def __init__(self, folder: Path, is_own: bool = False) -> None:
        from kata.testrun.line_coverage import LineCoverage
        from kata.testrun.reporter import Reporter

        self._folder, self._is_own = folder, is_own
        self._reporter, self._coverage = Reporter(folder), LineCoverage(folder)
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._sources: dict[str, bytes] = {}
        if is_own:
            remove_doubtful_bytecode(folder, folder / CACHE)

    def warm_up(self, sample: WarmUp) -> None:
        """Run pytest on the sample, which loads none of the participant's code."""
        import pytest

        self._coverage.warm_up()
        if self._is_own:  # Its plugins may be its own code, which the next save will change.
            return
        # If a plugin is broken, the real run says so.
        with contextlib.suppress(Exception), tempfile.TemporaryDirectory() as scratch:
            for name, text in {**FAILING_TEST, **sample.files}.items():
                Path(scratch, name).write_text(text, encoding="utf-8")
            in_scratch = ["-c", os.devnull, "--rootdir", scratch, scratch]
            pytest.main([*OPTIONS, *IN_A_WORKSPACE, *sample.arguments, *in_scratch])

    def run(
        self,
        code: list[str],
        arguments: Sequence[str],
        chosen: Sequence[str],
        instead: Shortcut | None = None,
    ) -> Text | None:
        """Run pytest, and return what kept it from running to its end, if anything did."""
        from kata.testrun.any_pytest import WholeRun
        from kata.testrun.lint_plugin import Linter
        from kata.testrun.reporter import run_pytest

        folder = self._folder
        if self._is_own and not instead:
            sys.path.insert(0, str(folder))
        else:
            import_from(folder, code)
        sys.addaudithook(self._note_opening)
        if instead and instead(folder):
            self._send_files_read()
            return None
        options = [*OPTIONS, *(IN_AN_OWN_PROJECT if self._is_own else IN_A_WORKSPACE), *arguments]
        is_partial = bool(chosen)
        linter = Linter(folder, is_partial, self._coverage, self._is_own)
        plugins = [self, self._reporter, linter, self._coverage, WholeRun(is_partial)]
        # A cache of its own, so that no run depends on another, or writes into the project.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            error = run_pytest(folder, [*options, "-o", f"cache_dir={cache}"], chosen, plugins)
            self._send_files_read()
        return error

    def pytest_load_initial_conftests(self) -> None:
        """Write no bytecode among the participant's files. So far only libraries have loaded."""
        if self._is_own:  # It may be too large to compile at every save.
            sys.pycache_prefix = str(self._folder / CACHE)
        else:
            sys.dont_write_bytecode = True

    def pytest_sessionfinish(self) -> None:
        self._send_files_read()

    def _send_files_read(self) -> None:
        notify(FilesRead(frozenset(self._read - self._written), self._sources))

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Record each of the project's files that the run opens. This is an audit hook."""
        if event != "open" or not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        path, _mode, flags = arguments
        # A plain `pytest` beside the watch writes bytecode, and that is no save.
        if "__pycache__" in os.fsdecode(path):
            return
        unresolved = os.path.normpath(Path(os.fsdecode(path)).absolute())  # It may be a link.
        name = own_file(unresolved, self._folder)
        if not name:
            return
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._written.add(name)
        elif name not in self._read:
            self._read.add(name)
            if is_kind(name, FileKind.PYTHON | FileKind.SCENARIOS):
                with contextlib.suppress(OSError):  # The run's own `open` is about to say so.
                    self._sources[name] = Path(unresolved).read_bytes()
