"""Asks a solution in a child process, and starts it again whenever it has to be stopped."""

import re
import time
from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Self

from kata.errors import KataError
from kata.processes.child import Child, Ended, OutOfMemory, Silent, python_command
from kata.solution.call import Call
from kata.solution.failures import Cause, Failure, read_failure
from kata.text import Text

Reply = str | Failure

DEFAULT_TIMEOUT = 5.0
STARTUP_TIMEOUTS = 3
OVERALL_TIMEOUTS = 60
SECONDS_PER_ANSWER = 0.001
BATCH = 1000

REPLY = re.compile(r"@@(\d{1,18}) ([=?]) ?(.*?)\r?$")

NO_ADAPTER = Text(
    "{folder} has no adapter.py, which is how kata reaches a solution.",
    "{folder} に adapter.py がありません。kata はこのファイルを通して解答を呼び出します。",
)


class Solution:
    def __init__(self, folder: Path, timeout: float = DEFAULT_TIMEOUT) -> None:
        if not (folder / "adapter.py").is_file():
            raise KataError(NO_ADAPTER.format(folder=folder))
        self._folder = folder.resolve()
        self._timeout = timeout
        self._child: Child | None = None
        self._lines: deque[str] = deque()
        self._sent = self._answered = 0
        self._cannot_start: Failure | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None
        self._lines.clear()
        self._sent = self._answered = 0

    def starts(self) -> bool:
        return not isinstance(self._child or self._start(), Failure)

    def ask(self, call: Call) -> Reply:
        (reply,) = self.ask_each([call])
        return reply

    def ask_each(self, calls: Iterable[Call]) -> Generator[Reply, None, None]:
        """A reply for each call in turn, up to the first failure that is final."""
        calls = iter(calls)
        child = self._child or self._start()
        if isinstance(child, Failure):
            yield from (child for _ in islice(calls, 1))
            return
        deadline = time.monotonic() + OVERALL_TIMEOUTS * self._timeout
        try:
            # One call alone at first: a function that is not started then costs no restart.
            self._send(child, islice(calls, 1))
            while self._answered < self._sent:
                reply = self._reply(child, self._answered + 1, self._timeout)
                self._answered += 1
                deadline += SECONDS_PER_ANSWER
                if time.monotonic() > deadline:
                    reply = Failure(Cause.TOO_SLOW)
                if isinstance(reply, Failure) and reply.is_final:
                    if reply.cause is not Cause.NOT_STARTED:
                        self.stop()
                    yield reply
                    return
                if self._sent - self._answered < BATCH:
                    self._send(child, islice(calls, BATCH))
                yield reply
        finally:
            if self._answered < self._sent:
                self.stop()

    def _start(self) -> Child | Failure:
        if self._cannot_start:
            return self._cannot_start
        self._child = child = Child(python_command("kata.solution.host"), self._folder)
        imported = self._reply(child, 0, STARTUP_TIMEOUTS * self._timeout)
        if not isinstance(imported, Failure):
            return child
        self.stop()
        if imported.cause is not Cause.NO_REPLY:
            imported = replace(imported, cause=Cause.FAILED_IMPORT)
        self._cannot_start = imported
        return imported

    def _send(self, child: Child, calls: Iterable[Call]) -> None:
        lines = [f"{n} {call.request}\n" for n, call in enumerate(calls, start=self._sent + 1)]
        self._sent += len(lines)
        child.send("".join(lines))

    def _reply(self, child: Child, number: int, patience: float) -> Reply:
        deadline = time.monotonic() + patience
        try:
            while True:
                if not self._lines:
                    self._lines.extend(child.read_lines(deadline))
                if (reply := REPLY.search(self._lines.popleft())) and int(reply[1]) == number:
                    return reply[3] if reply[2] == "=" else read_failure(reply[3])
        except Silent:
            child.stop()
            return Failure(Cause.NO_REPLY, f"{patience:g} s", child.last_place)
        except OutOfMemory:
            child.stop()
            return Failure(Cause.OUT_OF_MEMORY, "", child.last_place)
        except Ended:
            status = child.stop(patience=1)
            return Failure(Cause.EXITS, f"exit status {status}", child.last_place)
