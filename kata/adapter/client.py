"""Asks a solution in child processes, and starts them again whenever they have to be stopped."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path
from typing import Self, TypeVar

from kata.adapter.call import Batch, Call
from kata.adapter.connections import (
    Allowance,
    Connection,
    ProgramConnection,
    PythonConnection,
    Replies,
)
from kata.adapter.failures import Failure, Reply
from kata.contract import ADAPTER, DEFAULT_TIMEOUT
from kata.errors import KataError
from kata.process.child import Child
from kata.process.command_lines import located
from kata.process.import_path import code_folders
from kata.process.source_locations import without_folder
from kata.testrun.interpreters import interpreter_for_adapter
from kata.text import _

B = TypeVar("B", bound=Batch)

# Each seed gets a process, on any number of cores, so that every machine gives one verdict.
# Between them, a set of two ranks or two suits comes out in both orders.
HASH_SEEDS = (15, 182, 186, 359)
BATCHES_AHEAD = 4

NO_ADAPTER = _(
    "{folder} has no adapter.py, and no command in kata.toml: `kata adapter` writes one."
)


class Solution:
    """A solution to ask: the folder's adapter.py, or the program that `command` starts there."""

    def __init__(
        self,
        folder: Path,
        command: Sequence[str] | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        environment: Mapping[str, str] | None = None,
        copied_from: Path | None = None,
    ) -> None:
        if not command and not (folder / ADAPTER).is_file():
            raise KataError(NO_ADAPTER.format(folder=folder))
        self.folder = folder.resolve()
        self.command = located(command, self.folder) if command else None
        self._code = code_folders(copied_from or folder)
        self._original = copied_from or folder
        self._is_a_copy = copied_from is not None
        self._timeout = timeout
        self._environment = dict(os.environ if environment is None else environment)
        self.processes = 1 if command else len(HASH_SEEDS)
        self._launched: dict[int, Connection] = {}
        self._start_failures: dict[int, Failure] = {}
        self._started: set[int] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._started.clear()
        while self._launched:
            self._launched.popitem()[1].close()

    def stop_first_process(self) -> None:
        """Stop the first process alone, so that the next batch goes to a new one."""
        self._started.discard(0)
        if connection := self._launched.pop(0, None):
            connection.close()

    def starts(self, call: Call) -> bool:
        """Start it if need be, and return whether it loaded. It should know this `call`."""
        return self._failure_to_start(0, call) is None

    def ask(self, call: Call) -> Reply:
        ((_, (reply,)),) = self.ask_batches([Batch([call])])
        assert reply is not None, "only answers before a failure are ever lost"
        return reply

    def ask_batches(self, batches: Iterable[B]) -> Generator[tuple[B, Replies], None, None]:
        """Yield each batch with its replies, up to a final failure. The processes take turns."""
        allowance = Allowance.for_a_sweep(self._timeout)
        turns = zip(cycle(range(self.processes)), batches)
        unanswered: deque[tuple[int, B]] = deque()
        # One batch alone at first, so that what is not started, or runs away, costs one process.
        ahead = 1
        try:
            while True:
                for process, batch in islice(turns, ahead - len(unanswered)):
                    unanswered.append((process, batch))
                    if self._failure_to_start(process, batch.call(0)) is None:
                        self._launched[process].send(batch)
                if not unanswered:
                    return
                process, batch = unanswered[0]
                replies, final = self._receive(process, allowance)
                unanswered.popleft()
                if final:
                    if final.ends_the_process:
                        self.stop()
                    yield batch, replies[: replies.index(final) + 1]
                    return
                ahead = BATCHES_AHEAD * self.processes
                yield batch, replies
        finally:
            if unanswered:
                self.stop()

    def _receive(self, process: int, allowance: Allowance) -> tuple[Replies, Failure | None]:
        """Return the replies to the oldest batch, and the first failure that is final."""
        failure = self._start_failures.get(process)
        replies: Replies = [failure] if failure else self._launched[process].receive(allowance)
        failures = [reply for reply in dict.fromkeys(replies) if isinstance(reply, Failure)]
        if failures and self._is_a_copy:  # A temporary copy's path would tell the reader nothing.
            told: dict[Reply | None, Failure] = {
                each: replace(each, detail=without_folder(each.detail, self.folder))
                for each in failures
            }
            replies, failures = [told.get(reply, reply) for reply in replies], list(told.values())
        return replies, next((each for each in failures if each.is_final), None)

    def _failure_to_start(self, process: int, call: Call) -> Failure | None:
        """Start the process if it is not running, and return why it cannot start, if so."""
        if process not in self._started and process not in self._start_failures:
            if process:  # The others will be needed too, and can start side by side.
                for other in set(range(self.processes)) - self._start_failures.keys():
                    self._connection(other)
            if failure := self._connection(process).failure_to_start(call):
                self._start_failures[process] = replace(failure, while_loading=True)
                self._launched.pop(process).close()
            self._started.add(process)
        return self._start_failures.get(process)

    @cached_property
    def _python(self) -> Sequence[str]:
        """Return the command that starts a worker, unless kata's own Python will do."""
        interpreter = interpreter_for_adapter(self._original.resolve())
        return interpreter.worker_command if interpreter else ()

    def _connection(self, process: int) -> Connection:
        if process not in self._launched:
            environment = self._environment | {"PYTHONHASHSEED": str(HASH_SEEDS[process])}
            self._launched[process] = (
                ProgramConnection(
                    partial(Child, self.command, self.folder, environment), self._timeout
                )
                if self.command
                else PythonConnection(
                    self.folder, self._code, self._timeout, environment, self._python
                )
            )
        return self._launched[process]
