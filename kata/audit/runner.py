"""Tries one mutant after another, in a worker with its own copy of a solution.

It forgets the participant's modules between mutants, which is many times quicker than starting
Python and pytest again, and needs no `fork`.
"""

import gc
import os
import sys
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from kata.adapter.call import Call
from kata.adapter.host import import_adapter
from kata.adapter.kinds import Outcome
from kata.process import serving
from kata.process.serving import import_from
from kata.process.source_locations import own_file

if TYPE_CHECKING:
    from kata.audit.sessions import KeptSession


class Way(NamedTuple):
    """How to run the tests."""

    options: list[str]
    keeps_session: bool = False


class MutantRunner:
    def __init__(self, folder: Path) -> None:
        from kata.audit import sessions  # Not at the top, or the parent would import pytest too.

        self._sessions = sessions
        self._kept: KeptSession | None = None
        self._folder = folder
        self._libraries = set(sys.modules)
        self._baseline: list[tuple[Call, str]] = []

    def prepare(self, code: list[str]) -> None:
        serving.limit_memory()
        sys.dont_write_bytecode = True
        import_from(self._folder, code)
        gc.set_threshold(20_000)

    def keep(self, baseline: list[tuple[Call, str]]) -> None:
        """Calls, each with the unchanged solution's answer."""
        self._baseline = baseline
        gc.freeze()  # pytest collects garbage as each run ends, and need not look at all this.

    def forget(self) -> None:
        for name in self._own_modules():
            del sys.modules[name]

    def test(self, way: Way) -> int | None:
        """How many tests passed, or None if any did not."""
        path = sys.path[:]
        if way.keeps_session:
            self._kept = self._kept or self._sessions.KeptSession(self._folder, way.options)
            passed = self._kept.run()
        else:
            passed = self._sessions.run_once(way.options)
        sys.path[:] = path
        os.chdir(self._folder)
        self.forget()  # The tests may have left the modules altered.
        return passed

    def answers(self, calls: list[Call]) -> list[str]:
        adapter = self._adapter()
        return [_answer(adapter, call) for call in calls]

    def next_difference(self, start: int) -> tuple[int, str] | None:
        adapter = self._adapter()
        for index, (call, original) in enumerate(self._baseline[start:], start):
            if (answer := _answer(adapter, call)) != original:
                return index, answer
        return None

    def files_in_use(self) -> list[str]:
        return sorted(set(self._own_modules().values()))

    def comparison(self, call: Call) -> str:
        """How a test would compare this call's value, in the solution's own terms."""
        value = getattr(self._adapter(), call.function)(*call.given)
        return f".name == {value.name!r}" if isinstance(value, Enum) else f" == {value!r}"

    def _adapter(self) -> ModuleType | None:
        try:
            return import_adapter(self._folder)
        except BaseException:
            return None

    def _own_modules(self) -> dict[str, str]:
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
        reply = call.reply_from(getattr(adapter, call.function))
    except BaseException:
        return Outcome.AN_ERROR
    return call.answer_kind.read(reply) or reply
