"""Imports adapter.py in a worker, and answers calls with it."""

import bdb
import contextlib
import importlib
import mmap
import pickle
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from kata.adapter.call import Function
from kata.adapter.failures import NOT_STARTED, Failure, Reply, failure_from
from kata.process import serving
from kata.process.advice import advice_for
from kata.process.bytecode import import_from
from kata.process.source_locations import Place, describe, place_of_error
from kata.text import Text

LONGEST_REPLY = 1000

Adviser = Callable[[BaseException, Path], Text | None]


def shared_counter(path: str) -> mmap.mmap:
    """Map the file in which a worker counts its finished calls, for its parent to read."""
    with Path(path).open("r+b") as file:
        return mmap.mmap(file.fileno(), 0)


def import_adapter(folder: Path) -> ModuleType:
    """Import adapter.py, as it would be imported under pytest."""
    try:
        return importlib.import_module("adapter")
    except ImportError:
        # Under pytest, a conftest.py may have put the code on the path.
        for conftest in [*folder.glob("conftest.py"), *folder.glob("*/conftest.py")]:
            # It may not run outside pytest. If that matters, the import below says so.
            with contextlib.suppress(Exception):
                runpy.run_path(str(conftest))
        return importlib.import_module("adapter")


def _quit_debugger() -> None:
    """Quit at a `breakpoint()`, since nobody is there to type."""
    raise bdb.BdbQuit


def _missing(*arguments: object) -> NoReturn:
    raise NotImplementedError


class Host:
    """The worker's end of a `PythonConnection`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # One error is often the reply to every hand.
        self._failures: dict[tuple[str, Place | None], Failure] = {}

    def load(self, code: list[str], counter_file: str) -> Failure | None:
        """Import the adapter, and return the failure if it cannot be imported."""
        # The count is in shared memory, so that the parent knows which call hung or crashed.
        self._answered = memoryview(shared_counter(counter_file)).cast("Q")
        serving.limit_memory()
        sys.breakpointhook = _quit_debugger
        sys.dont_write_bytecode = True
        import_from(self._folder, code)
        try:
            self._adapter = import_adapter(self._folder)
        except BaseException as error:
            return self._failure(error, describe(error), advice_for)
        return None

    def answer(self, pickled_calls: bytes) -> list[Reply]:
        """Return the replies to a batch, up to the first failure that is final."""
        replies: list[Reply] = []
        functions, all_arguments = pickle.loads(pickled_calls)
        repliers = {function: self._replier(function) for function in set(functions)}
        for function, arguments in zip(functions, all_arguments, strict=True):
            try:
                replies.append(repliers[function](*arguments)[: function.answer.longest])
            except BaseException as error:
                is_stub = isinstance(error, NotImplementedError)
                description = NOT_STARTED if is_stub else describe(error)
                failure = self._failure(error, description, function.advice_for)
                replies.append(failure)
                if failure.is_final:
                    break
            finally:
                self._answered[0] += 1
        return replies

    def _replier(self, function: Function) -> Callable[..., str]:
        implementation = getattr(self._adapter, function.name, None)
        return function.replier(implementation if callable(implementation) else _missing)

    def _failure(self, error: BaseException, description: str, adviser: Adviser) -> Failure:
        one_line = description[:LONGEST_REPLY].replace("\n", "\\n").replace("\r", "\\r")
        place = place_of_error(error, self._folder)
        if (one_line, place) not in self._failures:
            advice = adviser(error, self._folder)
            self._failures[one_line, place] = failure_from(one_line, place, advice)
        return self._failures[one_line, place]
