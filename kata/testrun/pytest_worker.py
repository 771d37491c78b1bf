"""What the worker tells its parent while pytest runs."""

import contextlib
import gc
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
OUR_PLUGIN = ("-p", "kata.testrun.plugin")
FAILING_TEST = {"test_warm_up.py": "def test_red():\n    assert [1] == [2]\n"}


@dataclass(frozen=True)
class WarmUp:
    """A sample run, which makes pytest and its plugins load what they load late."""

    arguments: Sequence[str] = OUR_PLUGIN
    # By name, for the plugins to collect. A failing test is always added.
    files: Mapping[str, str] = field(default_factory=dict)


class PytestWorker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._sources: dict[str, bytes] = {}
        gc.set_threshold(50_000)  # One short run follows, so collecting often would only slow it.

    def warm_up(self, sample: WarmUp) -> None:
        """Run pytest on the sample, which loads none of the participant's code."""
        import pytest

        # If a plugin is broken, the real run says so.
        with contextlib.suppress(Exception), tempfile.TemporaryDirectory() as scratch:
            for name, text in {**FAILING_TEST, **sample.files}.items():
                Path(scratch, name).write_text(text, encoding="utf-8")
            in_scratch = ["-c", os.devnull, "--rootdir", scratch, scratch]
            pytest.main([*OPTIONS, *sample.arguments, *in_scratch])
        importlib.import_module("kata.testrun.reporter")
        gc.freeze()

    def run(self, code: list[str], arguments: Sequence[str], chosen: Sequence[str]) -> Text | None:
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
