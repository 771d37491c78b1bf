"""adapter.py, in a worker of ours."""

import os
import sys
import tempfile
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from kata.adapter.call import Batch
from kata.adapter.connection import STARTUP_TIMEOUTS, Allowance, Connection, Replies
from kata.adapter.failures import Failure, FailureKind, Reply
from kata.adapter.host import Host, shared_counter
from kata.process.child import ChildError, OutOfMemory, TimedOut
from kata.process.worker import Pending, Worker

COUNTER_BYTES = 8


class PythonConnection(Connection):
    def __init__(
        self, folder: Path, code: list[str], timeout: float, environment: Mapping[str, str]
    ) -> None:
        descriptor, self._counter_file = tempfile.mkstemp()
        with os.fdopen(descriptor, "wb") as file:
            file.write(bytes(COUNTER_BYTES))
        self._counter = shared_counter(self._counter_file)
        self._timeout = timeout
        self._worker = Worker(Host, folder, environment)
        self._loading = self._worker.request(Host.load, code, self._counter_file)
        self._pending: deque[Pending[list[Reply]]] = deque()
        self._received = 0

    def failure_to_start(self) -> Failure | None:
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
