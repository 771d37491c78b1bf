"""What the worker tells its parent while pytest runs."""

import contextlib
import gc
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kata.process.serving import import_from, notify
from kata.process.source_locations import own_file
from kata.testrun.flaws import Flaw
from kata.testrun.results import Problem
from kata.text import Text

MOST_PRINTED_LINES = 1000


@dataclass(frozen=True)
class Began:
    """A file is being collected, or a test run. The events up to the next are about it."""

    name: str
    is_scenario: bool
    # By which a test is known from run to run. A file has none.
    key: str = ""


@dataclass(frozen=True)
class Passed:
    pass


@dataclass(frozen=True)
class Skipped:
    file: str
    line: int


@dataclass(frozen=True)
class Printed:
    lines: list[str]


@dataclass(frozen=True)
class Refusal:
    """Of the participant's arguments."""

    reason: Text


@dataclass(frozen=True)
class FilesRead:
    names: frozenset[str]
    # The code and the features, as they were when the run first opened them.
    sources: dict[str, bytes]


Event = Began | Passed | Skipped | Problem | Flaw | Printed | FilesRead

# JOINED:
# The worker that runs pytest once. Its parent names it, and so is spared importing pytest.


OPTIONS = [
    "--continue-on-collection-errors",
    # Nobody reads pytest's own report, but its colours would get into the comparisons.
    *("--tb=no", "--no-header", "--no-summary", "--color=no"),
    # The reporter captures output itself, within a limit, and the worker dumps the stacks.
    "--capture=no",
    *("-p", "no:faulthandler"),
    *("-p", "no:cacheprovider"),
    *("-o", "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"),
]
PLUGINS = ("lint_plugin", "reporter")
SAMPLE = {
    "test_warm_up.py": "def test_red():\n    assert [1] == [2]\n",
    "warm_up.feature": "Feature: a\nScenario: b\nGiven the cards 2s and 3s\nThen x\n",
}


class PytestWorker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._sources: dict[str, bytes] = {}
        gc.set_threshold(50_000)  # One short run follows, so collecting often would only slow it.

    def warm_up(self, arguments: list[str]) -> None:
        """A run on a sample loads what pytest loads late, and none of the participant's code."""
        import pytest

        from kata.scenarios import running
        from kata.testrun import lint

        # If a plugin is broken, the real run says so.
        with contextlib.suppress(Exception), tempfile.TemporaryDirectory() as scratch:
            for name, text in SAMPLE.items():
                Path(scratch, name).write_text(text, encoding="utf-8")
            pytest.main([*OPTIONS, *arguments, "-c", os.devnull, "--rootdir", scratch, scratch])
            running.read_ahead(self._folder)
            lint.read_ahead(self._folder)
        for module in PLUGINS:
            importlib.import_module(f"kata.testrun.{module}")
        gc.freeze()

    def run(self, code: list[str], arguments: list[str], chosen: Sequence[str]) -> Text | None:
        """Returns what kept pytest from running to its end, if anything did."""
        from kata.testrun.lint_plugin import Linter
        from kata.testrun.reporter import Reporter, run_pytest

        folder = self._folder
        # pytest keeps bytecode of its own for test modules, which can be stale as well.
        for cached in _stale_candidates(folder):
            with contextlib.suppress(OSError):
                cached.unlink()
        import_from(folder, code)
        sys.addaudithook(self._note_opening)
        # Not the folder's full name, in which pytest would expand $HOME.
        options = [*OPTIONS, "--rootdir=.", *arguments]
        plugins = [self, Reporter(folder), Linter(folder, is_partial=bool(chosen))]
        trouble = run_pytest(folder, options, chosen, plugins)
        notify(FilesRead(frozenset(self._read - self._written), self._sources))
        return trouble

    def pytest_load_initial_conftests(self) -> None:
        """Until now pytest has loaded only libraries, whose bytecode it may keep."""
        sys.dont_write_bytecode = True
        gc.freeze()  # pytest collects garbage as it ends, and need not look at all this.

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            path, _, flags = arguments
            unresolved = os.path.normpath(Path(os.fsdecode(path)).absolute())  # It may be a link.
            # A plain `pytest` beside the watch writes bytecode, and that is no save.
            if (name := own_file(unresolved, self._folder)) and not name.endswith(".pyc"):
                writes = flags & (os.O_WRONLY | os.O_RDWR)
                is_first_read = not writes and name not in self._read
                (self._written if writes else self._read).add(name)
                if is_first_read and name.endswith((".py", ".feature")):
                    with contextlib.suppress(OSError):
                        self._sources[name] = Path(unresolved).read_bytes()


def _stale_candidates(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [f for f in folders if not f.startswith(".") and f != "site-packages"]
        yield from (Path(parent, f) for f in files if f.endswith(".pyc") and "-pytest-" in f)
