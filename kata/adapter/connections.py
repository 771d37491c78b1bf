"""Connections to one running solution: adapter.py in a worker, or a program in any language.

Batches of calls are sent ahead, and their replies are received in the same order.
"""

import os
import re
import sys
import tempfile
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kata.adapter.call import Batch, Call
from kata.adapter.failures import Failure, FailureKind, Reply, read_failure
from kata.adapter.host import Host, shared_counter
from kata.process.child import Child, ChildError, Exited, OutOfMemory, TimedOut
from kata.process.worker import Pending, Worker
from kata.textfiles import decoded

# These two are multiples of the time-out for one answer.
STARTUP_TIMEOUTS = 3
OVERALL_TIMEOUTS = 60
SECONDS_PER_ANSWER = 0.001

# None is an answer that was lost with its process. A final failure ends the list.
Replies = list[Reply | None]


@dataclass
class Allowance:
    """The time that a whole sweep may still take. Each answer earns a little more."""

    seconds: float

    @classmethod
    def for_a_sweep(cls, timeout: float) -> "Allowance":
        return cls(OVERALL_TIMEOUTS * timeout)

    def spend(self, seconds: float, answers: int) -> bool:
        """Take the seconds off, and return whether any time is left."""
        self.seconds += answers * SECONDS_PER_ANSWER - seconds
        return self.seconds > 0


class Connection(ABC):
    """One running solution."""

    @abstractmethod
    def failure_to_start(self, known: Call) -> Failure | None:
        """Wait until it has started, or return why it did not. Call this once, first."""

    @abstractmethod
    def send(self, batch: Batch) -> None: ...

    @abstractmethod
    def receive(self, allowance: Allowance) -> Replies:
        """Return the replies to the oldest unanswered batch."""

    @abstractmethod
    def close(self) -> None: ...


COUNTER_BYTES = 8


class PythonConnection(Connection):
    """A connection to adapter.py, which a `Host` has imported in a worker of ours."""

    def __init__(
        self,
        folder: Path,
        code: list[str],
        timeout: float,
        environment: Mapping[str, str],
        python: Sequence[str] = (),
    ) -> None:
        descriptor, self._counter_file = tempfile.mkstemp()
        with os.fdopen(descriptor, "wb") as file:
            file.write(bytes(COUNTER_BYTES))
        self._counter = shared_counter(self._counter_file)
        self._timeout = timeout
        self._worker = Worker(Host, folder, environment, python)
        self._loading = self._worker.request(Host.load, code, self._counter_file)
        self._pending: deque[Pending[list[Reply]]] = deque()
        self._received = 0

    def failure_to_start(self, known: Call) -> Failure | None:
        patience = STARTUP_TIMEOUTS * self._timeout
        try:
            failure = self._loading.result(patience)
        except TimedOut as error:
            return self._failure(error, patience)
        except ChildError as error:
            failure = self._failure(error, patience)
        return failure and replace(failure, cause=FailureKind.FAILED_IMPORT)

    def send(self, batch: Batch) -> None:
        self._pending.append(self._worker.request(Host.answer, batch.pickled))

    def receive(self, allowance: Allowance) -> Replies:
        try:
            replies: Replies = [*self._await(self._pending.popleft(), allowance)]
        except ChildError as error:
            failure = self._failure(error, self._timeout)
            replies = [None] * (self._finished_calls() - self._received)
            replies.append(failure if allowance.seconds > 0 else Failure(FailureKind.TOO_SLOW))
        self._received += len(replies)
        return replies

    def close(self) -> None:
        self._worker.stop()
        self._counter.close()
        Path(self._counter_file).unlink(missing_ok=True)

    def _await(self, pending: Pending[list[Reply]], allowance: Allowance) -> list[Reply]:
        """Wait for a batch for as long as the worker's counter shows that answers keep coming."""
        clock, finished = self._worker.clock, self._received
        last_answer = last_look = clock.seconds
        while True:
            try:
                replies = pending.result(0)
            except TimedOut:
                answers = self._finished_calls() - finished
                finished += answers
                last_answer = clock.seconds if answers else last_answer
                in_time = allowance.spend(clock.seconds - last_look, answers)
                last_look = clock.seconds
                if not in_time or clock.seconds - last_answer > self._timeout:
                    raise
            else:
                allowance.spend(clock.seconds - last_look, self._received + len(replies) - finished)
                return replies

    def _finished_calls(self) -> int:
        return int.from_bytes(self._counter[:], sys.byteorder)

    def _failure(self, error: ChildError, patience: float) -> Failure:
        place = self._worker.stop_and_locate()
        if isinstance(error, TimedOut):
            return Failure(FailureKind.NO_REPLY, f"{patience:g} s", place)
        if isinstance(error, OutOfMemory):
            return Failure(FailureKind.OUT_OF_MEMORY, "", place)
        return Failure(FailureKind.EXITS, f"exit status {self._worker.stop()}", place)


REPLY = re.compile(rb"@@(\d{1,18})(?: ([=?]) ?(.*?)\r?$)?")
# Request 0 is a call that nobody knows. Any reply shows that the program has started.
GREETING = b"0 hello\n"
STREAMING = 200
# How many characters of a program's output a failure quotes.
QUOTED = 400
# A program gets time to end by itself, as a killed `go run` leaves its build behind.
EXIT_SECONDS = 0.2


def _shows_life(reply: Reply) -> bool:
    return isinstance(reply, str) or reply.cause in (FailureKind.NOT_STARTED, FailureKind.EXCEPTION)


class ProgramConnection(Connection):
    """A connection to a program in any language, through the public line protocol."""

    def __init__(self, launch: Callable[[], Child], timeout: float) -> None:
        self._launch, self._timeout = launch, timeout
        self._child = launch()
        self._lines: deque[bytes] = deque()
        self._batch_sizes: deque[int] = deque()
        self._sent = self._answered = 0
        self._other_output = b""

    def failure_to_start(self, known: Call) -> Failure | None:
        self._child.send(GREETING)
        greeting = self._await(0, STARTUP_TIMEOUTS * self._timeout)
        if isinstance(greeting, str) or _shows_life(greeting):
            return None
        # Perhaps it only dies of a call that it does not know.
        request = f"0 {known.request}\n".encode()
        if greeting.cause is FailureKind.EXITS and isinstance(self._start_again(request), str):
            return None
        if greeting.cause is FailureKind.NO_REPLY:
            printed = self._other_output
            if _shows_life(self._start_again(GREETING, then_end=True)):
                return Failure(FailureKind.NEVER_FLUSHES)
            if printed:
                return replace(
                    greeting, cause=FailureKind.BAD_REPLY, detail=decoded(printed)[:QUOTED]
                )
        return greeting

    def send(self, batch: Batch) -> None:
        numbered = enumerate(batch.requests, start=self._sent + 1)
        self._child.send("".join(f"{n} {request}\n" for n, request in numbered).encode())
        self._sent += len(batch)
        self._batch_sizes.append(len(batch))

    def receive(self, allowance: Allowance) -> Replies:
        replies: Replies = []
        for _ in range(self._batch_sizes.popleft()):
            self._answered += 1
            self._child.streaming = self._sent - self._answered > STREAMING
            began = self._child.clock.seconds
            reply = self._await(self._answered, self._timeout)
            if not allowance.spend(self._child.clock.seconds - began, answers=1):
                reply = Failure(FailureKind.TOO_SLOW)
            replies.append(reply)
            if isinstance(reply, Failure) and reply.ends_the_process:
                break
        return replies

    def close(self) -> None:
        self._child.stop(EXIT_SECONDS)

    def _start_again(self, request: bytes, then_end: bool = False) -> Reply:
        """Return a fresh process's reply to one request, to learn why the first gave none."""
        self.close()
        self._child = self._launch()
        self._lines.clear()
        self._child.send(request)
        if then_end:
            self._child.close_input()
        return self._await(0, STARTUP_TIMEOUTS * self._timeout)

    def _await(self, number: int, patience: float) -> Reply:
        """Read up to the reply with this number, passing over whatever else is printed."""
        deadline = self._child.clock.seconds + patience
        try:
            while True:
                if not self._lines:
                    self._lines.extend(self._child.read_lines(deadline))
                line = self._lines.popleft()
                reply = REPLY.search(line)
                if reply and reply[2] and int(reply[1]) == number:
                    words = reply[3].decode(errors="replace")
                    return words if reply[2] == b"=" else read_failure(words)
                if reply and (reply[2] or int(reply[1]) == number):
                    return Failure(FailureKind.BAD_REPLY, decoded(line)[:QUOTED].strip())
                self._other_output = line.strip() or self._other_output
        except TimedOut:
            return Failure(FailureKind.NO_REPLY, f"{patience:g} s")
        except OutOfMemory:
            return Failure(FailureKind.OUT_OF_MEMORY)
        except Exited:
            status = self._child.stop(patience=1)
            last_words = self._child.errors.strip() or decoded(self._other_output)
            return Failure(
                FailureKind.EXITS, f"exit status {status}\n{last_words[-4 * QUOTED :]}".strip()
            )
