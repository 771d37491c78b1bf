"""Tries one mutant after another, in a worker with its own copy of a solution.

It forgets the participant's modules between mutants, which is many times quicker than starting
Python and pytest again, and needs no `fork`.
"""

import os
import sys
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from kata.adapter.call import Call
from kata.adapter.host import import_adapter
from kata.adapter.kinds import Outcome
from kata.process import serving
from kata.process.bytecode import import_from
from kata.process.source_locations import own_file
from kata.testrun.pytest_worker import UNWANTED_PLUGINS

if TYPE_CHECKING:
    import pytest

# Only the verdict is read, so pytest need not explain a failure or go on after one.
VERDICT_ONLY = ["-x", "--assert=plain", "--capture=no", "--tb=native", *UNWANTED_PLUGINS]


class PassCounter:
    """A pytest plugin that counts the tests that pass."""

    count = 0

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        if report.when == "call" and report.passed:
            self.count += 1


class MutantRunner:
    """The worker's end. It runs whatever is in its folder; `MutantWorker` puts a mutant there."""

    def __init__(self, folder: Path) -> None:
        import pytest  # Not at the top, or every kata command would import it.

        from kata.testrun.any_pytest import WholeRun

        self._pytest, self._whole_run = pytest, WholeRun(is_partial=True)
        self._folder = folder
        self._libraries = set(sys.modules)
        self._expected: list[tuple[Call, str]] = []

    def prepare(self, code: list[str]) -> None:
        """Limit a mutant's memory, and import from the folders named in `code`."""
        serving.limit_memory()
        sys.dont_write_bytecode = True
        import_from(self._folder, code)

    def expect(self, answers: list[tuple[Call, str]]) -> None:
        """Keep the unchanged solution's answers, for `next_difference` to compare with."""
        self._expected = answers

    def forget(self) -> None:
        """Drop the participant's modules, so that they are imported afresh."""
        for name in self._own_modules():
            del sys.modules[name]

    def test(self, options: list[str]) -> int | None:
        """Run pytest, and return how many tests passed, or None if any did not."""
        path, passes = sys.path[:], PassCounter()
        status = self._pytest.main([*VERDICT_ONLY, *options], plugins=[passes, self._whole_run])
        # The tests may have altered any of these three.
        sys.path[:] = path
        os.chdir(self._folder)
        self.forget()
        codes = self._pytest.ExitCode
        return passes.count if status in (codes.OK, codes.NO_TESTS_COLLECTED) else None

    def answers(self, calls: list[Call]) -> list[str]:
        adapter = self._adapter()
        return [_answer(adapter, call) for call in calls]

    def next_difference(self, start: int) -> tuple[int, str] | None:
        """Return the index and the answer of the first call from `start` that has changed."""
        adapter = self._adapter()
        for index, (call, original) in enumerate(self._expected[start:], start):
            if (answer := _answer(adapter, call)) != original:
                return index, answer
        return None

    def files_in_use(self) -> list[str]:
        return sorted(set(self._own_modules().values()))

    def comparison(self, call: Call) -> str:
        """Return how a test would compare this call's value, in the solution's own terms."""
        value = getattr(self._adapter(), call.name)(*call.given)
        return f".name == {value.name!r}" if isinstance(value, Enum) else f" == {value!r}"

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


def _answer(adapter: ModuleType | None, call: Call) -> str:
    try:
        reply = call.reply_from(getattr(adapter, call.name))
    except BaseException:
        return Outcome.AN_ERROR
    return call.answer_kind.read(reply) or reply
