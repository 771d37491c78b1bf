"""The worker that runs pytest once.

The parent imports this module too, so pytest, which is slow to import, is imported only in the
methods that run in the worker.
"""

import contextlib
import gc
import importlib.util
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kata.process.bytecode import import_from, remove_doubtful_bytecode
from kata.process.serving import notify
from kata.process.source_locations import own_file
from kata.project import PRIVATE
from kata.project.files import FileKind, is_kind
from kata.testrun.worker_events import FilesRead
from kata.text import Text

if TYPE_CHECKING:
    from kata.testrun.parking import Parking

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
    # Nobody reads the name of each file, which pytest is slow to work out.
    *("-o", "verbosity_test_cases=-1"),
    *("-o", "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"),
)
IN_AN_OWN_PROJECT = ("--capture=fd",)
# Where runs keep the bytecode that would otherwise be written among the project's files.
CACHE = f"{PRIVATE}/__pycache__"
OUR_PLUGIN = ("-p", "kata.testrun.plugin")

# It reads a folder, and runs none of its code. It returns what to run in place of pytest, which
# sends the same events, or None where pytest is needed after all.
Shortcut = Callable[[Path], Callable[[], None] | None]


@dataclass(frozen=True)
class Order:
    """An order says how pytest is to be started."""

    # The folders to import the project's code from.
    code: Sequence[str]
    arguments: Sequence[str]
    # The participant's own arguments.
    chosen: Sequence[str]
    # A folder for pytest's cache, so that no run depends on another, or writes into the project.
    cache: str


class PytestWorker:
    """The service that runs pytest in a child process. It is a pytest plugin too.

    In an own project it keeps as close to a plain `python -m pytest` as it can.
    """

    def __init__(self, folder: Path, is_own: bool = False) -> None:
        gc.disable()  # Until the participant's code runs. Starting up leaves next to no garbage.
        from kata.testrun.line_coverage import LineCoverage
        from kata.testrun.reporter import Reporter

        self._folder, self._is_own = folder, is_own
        self._reporter, self._coverage = Reporter(folder), LineCoverage(folder)
        self._parking: Parking | None = None
        self._keeps_bytecode = False
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._sources: dict[str, bytes] = {}
        if is_own:
            remove_doubtful_bytecode(folder, folder / CACHE)

    def run(self, order: Order, instead: Shortcut | None, is_spare: bool = False) -> Text | None:
        """Run pytest, and return what kept it from running to its end, if anything did.

        A spare worker gets as far as it can, and then waits for the parent to send the shortcut.
        """
        folder = self._folder
        if self._is_own and not instead:
            sys.path.insert(0, str(folder))
        else:
            import_from(folder, order.code)
        if is_spare:
            instead = self._get_ready(order, instead)
        sys.addaudithook(self._note_opening)
        if instead and (shortcut := instead(folder)):
            _collect_garbage_from_now()
            shortcut()
            self._send_files_read()
            return None
        return self._run_pytest(order)

    def _get_ready(self, order: Order, instead: Shortcut | None) -> Shortcut | None:
        """Do the work that need not wait for the save, and return the shortcut to take after it."""
        from kata.testrun.lint_plugin import read_ahead
        from kata.testrun.parking import Parking

        wake = self._wake_for_a_shortcut if instead else self._wake_for_pytest
        parking = self._parking = Parking(self._folder, self._is_own, wake)
        if instead:
            return parking.wait() if instead(self._folder) else None
        self._coverage.warm_up()
        if not self._is_own:
            read_ahead(self._folder)
        if order.chosen:  # They may name a folder, in which pytest would look for its settings.
            parking.wait()
        return None

    def _wake_for_a_shortcut(self) -> None:
        remove_doubtful_bytecode(self._folder)

    def _wake_for_pytest(self) -> None:
        remove_doubtful_bytecode(self._folder, self._folder / CACHE)
        if not self._is_own:
            sys.dont_write_bytecode = False
            self._keep_bytecode()

    def _run_pytest(self, order: Order) -> Text | None:
        from kata.testrun.any_pytest import WholeRun
        from kata.testrun.lint_plugin import Linter
        from kata.testrun.reporter import run_pytest

        usual = IN_AN_OWN_PROJECT if self._is_own else IN_A_WORKSPACE
        options = [*OPTIONS, *usual, *order.arguments, "-o", f"cache_dir={order.cache}"]
        is_partial = bool(order.chosen)
        linter = Linter(self._folder, is_partial, self._coverage, self._is_own)
        plugins = [self, self._reporter, linter, self._coverage, WholeRun(is_partial)]
        plugins += [self._parking] if self._parking else []
        error = run_pytest(self._folder, options, order.chosen, plugins)
        self._send_files_read()
        return error

    def pytest_load_initial_conftests(self) -> None:
        """Write no bytecode among the participant's files. So far only libraries have loaded."""
        _collect_garbage_from_now()
        if self._is_own:  # It may be too large to compile at every save.
            self._keep_bytecode()
        elif not self._keeps_bytecode:
            sys.dont_write_bytecode = True

    def _keep_bytecode(self) -> None:
        sys.pycache_prefix = str(self._folder / CACHE)
        self._keeps_bytecode = True

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage) -> None:
        """Have the file compiled anew, or a compiler's warning would vanish."""
        file = warning_message.filename
        if self._keeps_bytecode and own_file(file, self._folder):
            cached = Path(importlib.util.cache_from_source(file))
            for each in cached.parent.glob(f"{Path(file).stem}.*.pyc"):
                with contextlib.suppress(OSError):  # Another run came first.
                    each.unlink()

    def pytest_sessionfinish(self) -> None:
        self._send_files_read()

    def _send_files_read(self) -> None:
        notify(FilesRead(frozenset(self._read - self._written), self._sources))

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Record each of the project's files that the run opens. This is an audit hook."""
        if event == "exec" and not self._is_own:  # From its bytecode, a module is not opened.
            file = getattr(arguments[0], "co_filename", "")
            self._read.update(filter(None, [own_file(file, self._folder)]))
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
            if self._parking:
                self._parking.note_reading(Path(unresolved))
            if is_kind(name, FileKind.PYTHON | FileKind.SCENARIOS):
                with contextlib.suppress(OSError):  # The run's own `open` is about to say so.
                    self._sources[name] = Path(unresolved).read_bytes()


def _collect_garbage_from_now() -> None:
    """Switch the collector on, and spare it the libraries' objects, which live to the end."""
    gc.freeze()
    gc.enable()
