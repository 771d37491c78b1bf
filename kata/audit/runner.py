"""Tries one mutant after another, in a worker with its own copy of a solution.

It forgets the participant's modules between mutants, which is many times quicker than starting
Python and pytest again, and needs no `fork`.
"""

import os
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from kata.adapter.call import Batch, Call, Function
from kata.adapter.host import import_adapter
from kata.adapter.kinds import Outcome
from kata.process import serving
from kata.process.bytecode import DOUBTFUL_SECONDS, import_from
from kata.process.source_locations import own_file
from kata.testrun.pytest_worker import UNWANTED_PLUGINS

# Only the verdict is read, so pytest need not explain a failure.
VERDICT_ONLY = ["--assert=plain", "--capture=no", "--tb=native", "--no-summary", *UNWANTED_PLUGINS]
# `resume` keeps the modules of only so many mutants, as each has its own copy of any large table.
MOST_SET_ASIDE = 8


class FileVersion(NamedTuple):
    """A file of the solution, and what it is to hold."""

    file: str
    content: bytes

    def write_in(self, folder: Path) -> None:
        """Write the file, with a later time than it has had, so that no bytecode passes for it."""
        path = folder / self.file
        later = path.stat().st_mtime + DOUBTFUL_SECONDS
        path.write_bytes(self.content)
        os.utime(path, (later, later))


class MutantRunner:
    """The worker's end. It holds at most one mutant in its folder, and runs what is there."""

    def __init__(self, folder: Path) -> None:
        # Not at the top, or every kata command would import pytest.
        import pytest

        from kata.audit import reruns
        from kata.testrun.any_pytest import WholeRun

        self._pytest, self._reruns, self._whole_run = pytest, reruns, WholeRun(is_partial=True)
        self._folder = folder
        self._libraries = set(sys.modules)
        self._path = sys.path[:]
        self._calls = Batch([])
        self._originals: list[str] = []
        self._unchanged: FileVersion | None = None
        self._mutant: FileVersion | None = None
        self._set_aside: dict[FileVersion | None, dict[str, ModuleType]] = {}

    def prepare(self, code: list[str]) -> None:
        """Limit a mutant's memory, and import from the folders named in `code`."""
        serving.limit_memory()
        import_from(self._folder, code)
        self._path = sys.path[:]

    def expect(self, calls: Batch, originals: list[str]) -> None:
        """Keep the unchanged solution's answers, for `next_difference` to compare with."""
        self._calls, self._originals = calls, originals

    def use(self, mutant: FileVersion | None) -> None:
        """Put a mutant in place, or with None the original, and have it imported afresh."""
        if self._unchanged and not (mutant and mutant.file == self._unchanged.file):
            self._unchanged.write_in(self._folder)
            self._unchanged = None
        if mutant:
            if self._unchanged is None:
                content = (self._folder / mutant.file).read_bytes()
                self._unchanged = FileVersion(mutant.file, content)
            mutant.write_in(self._folder)
        # A mutant is imported once, so writing its bytecode would only take time.
        sys.dont_write_bytecode = mutant is not None
        self._mutant, self._set_aside = mutant, {}
        self.forget()

    def forget(self) -> None:
        """Drop the participant's modules, so that they are imported afresh."""
        os.chdir(self._folder)  # A test may have left it.
        for name in self._own_modules():
            del sys.modules[name]

    def resume(self, mutant: FileVersion | None) -> None:
        """Put a mutant in place, with the modules that it has imported since the last `use`.

        Shrinking an input goes back and forth between a few mutants, and to import one takes
        longer than to ask it. The modules keep their state. Past MOST_SET_ASIDE mutants, the
        others are imported afresh.
        """
        set_aside = self._set_aside
        if len(set_aside) < MOST_SET_ASIDE:
            set_aside[self._mutant] = {name: sys.modules[name] for name in self._own_modules()}
        self.use(mutant)
        self._set_aside = set_aside
        sys.modules.update(set_aside.get(mutant, {}))

    def test_in_one_pytest(self, options: list[str], mutants: list[FileVersion | None]) -> None:
        """Send the parent, for each mutant, how many tests passed, or None if any did not."""
        self.use(None)
        plugin = self._reruns.Reruns(self._folder, map(self.use, mutants))
        self._run_pytest([*options, "--maxfail=0"], plugin)

    def test_in_a_pytest_each(self, options: list[str], mutants: list[FileVersion | None]) -> None:
        """Do as `test_in_one_pytest` does, more slowly, for tests that need plugins."""
        for mutant in mutants:
            self.use(mutant)
            passes = self._reruns.PassCounter()
            succeeded = self._run_pytest([*options, "--maxfail=1"], passes)
            serving.notify(passes.count if succeeded else None)

    def answers(self, calls: Batch) -> list[str]:
        return list(_answers(self._adapter(), calls))

    def next_difference(self, start: int) -> tuple[int, str] | None:
        """Return the index and the answer of the first call from `start` that has changed."""
        for index, answer in enumerate(_answers(self._adapter(), self._calls, start), start):
            if answer != self._originals[index]:
                return index, answer
        return None

    def files_in_use(self) -> list[str]:
        return sorted(set(self._own_modules().values()))

    def comparison(self, call: Call) -> str:
        """Return how a test would compare this call's value, in the solution's own terms."""
        value = getattr(self._adapter(), call.name)(*call.given)
        return f".name == {value.name!r}" if isinstance(value, Enum) else f" == {value!r}"

    def _run_pytest(self, options: list[str], plugin: object) -> bool:
        status = self._pytest.main([*VERDICT_ONLY, *options], plugins=[plugin, self._whole_run])
        sys.path[:] = self._path  # The tests may have altered it.
        return status in (self._pytest.ExitCode.OK, self._pytest.ExitCode.NO_TESTS_COLLECTED)

    def _adapter(self) -> ModuleType | None:
        try:
            return import_adapter(self._folder)
        except BaseException:  # A mutant may fail on import. Each answer is then an error.
            return None

    def _own_modules(self) -> dict[str, str]:
        """Return the file of each of the participant's imported modules, by its name."""
        found = {}
        for name in sys.modules.keys() - self._libraries:
            module = sys.modules.get(name)
            attributes = getattr(module, "__dict__", {})
            # A package without __init__.py has no file, but holds on to its modules.
            folders = attributes.get("__path__") or ()
            location = attributes.get("__file__") or next(iter(folders), None)
            if location and (file := own_file(location, self._folder)):
                found[name] = file
        return found


def _answers(adapter: ModuleType | None, calls: Batch, start: int = 0) -> Iterator[str]:
    # Thousands of calls share a few functions and a few replies.
    @cache
    def replier(function: Function) -> Callable[..., str]:
        return function.replier(getattr(adapter, function.name))

    @cache
    def answer_in(function: Function, reply: str) -> str:
        return function.answer.read(reply) or reply

    for function, arguments in zip(calls.functions[start:], calls.arguments[start:], strict=True):
        try:
            answer = answer_in(function, replier(function)(*arguments))
        except BaseException:
            answer = Outcome.AN_ERROR
        yield answer
