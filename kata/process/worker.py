"""Calls an object that lives in a Python process of our own. `serving` is the other end."""

import contextlib
import pickle
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from kata.process.child import Child, ChildError, TimedOut, python_command
from kata.process.serving import HEADER, STUCK_SECONDS, framed
from kata.process.source_locations import Place, place_in_dumps

S = TypeVar("S")
R = TypeVar("R")
P = ParamSpec("P")

# Importing pytest on a slow laptop, with a virus scanner looking on.
STARTUP_SECONDS = 30
LAST_WORDS_SECONDS = 1


class Worker(Generic[S]):
    """Builds `service(folder)` in a child process, and calls its methods there.

    A call that hangs or crashes there raises a ChildError here.
    """

    def __init__(
        self,
        service: Callable[[Path], S],
        folder: Path,
        environment: Mapping[str, str] | None = None,
        command: Sequence[str] = (),
    ) -> None:
        self.folder = folder.resolve()
        command = command or python_command("kata.process.serving")
        self._child = Child(command, self.folder, environment)
        self._child.send(framed(service))
        self._received = bytearray()
        self._started = False
        self.clock = self._child.clock

    def request(
        self, method: Callable[Concatenate[S, P], R], *arguments: P.args, **named: P.kwargs
    ) -> "Pending[R]":
        """Ask for a call without waiting for it. Take the results in the order of the requests."""
        self._child.send(framed((method, arguments, named)))
        return Pending(self)

    def send(self, message: object) -> None:
        """Send a message to the running method, which waits for it with `serving.receive`."""
        self._child.send(framed(message))

    def receive(self, seconds: float) -> tuple[bool, Any]:
        """Return whether the next message is a result rather than an event, and its value."""
        if not self._started:
            self._next_message(STARTUP_SECONDS)
            self._started = True
        return self._next_message(seconds)

    def expect_many_events(self) -> None:
        """Let events gather for a moment, since waking for each one takes time from the child."""
        self._child.streaming = True

    def stop(self, patience: float = 0) -> int:
        return self._child.stop(patience)

    def stop_and_locate(self) -> Place | None:
        """Stop the worker, and return the participant's line at which it hung or crashed."""
        with contextlib.suppress(ChildError):  # It has dumped its stack, or never will.
            if sys.platform == "win32":
                self._wait_for_a_dump()
            else:
                self._child.send_signal(signal.SIGUSR1)
                deadline = self.clock.seconds + LAST_WORDS_SECONDS
                while self._child.read(deadline):
                    pass
        self.stop()
        return place_in_dumps(self._child.errors, self.folder)

    def _wait_for_a_dump(self) -> None:
        """Give a loop in C the time to set off the worker's timer, unless a line is known."""
        deadline = time.monotonic() + STUCK_SECONDS + LAST_WORDS_SECONDS
        while time.monotonic() < deadline and not place_in_dumps(self._child.errors, self.folder):
            with contextlib.suppress(TimedOut):
                self._child.read(deadline=0)

    def _next_message(self, seconds: float) -> tuple[bool, Any]:
        deadline, received = self.clock.seconds + seconds, self._received
        while len(received) < (end := HEADER + int.from_bytes(received[:HEADER])):
            received += self._child.read(deadline)
        message: tuple[bool, Any] = pickle.loads(received[HEADER:end])
        del received[:end]
        return message


class Pending(Generic[R]):
    """A call that has been requested, and whose result is still to be taken."""

    def __init__(self, worker: Worker[Any]) -> None:
        self._worker = worker

    def result(self, seconds: float) -> R:
        """Wait for the result. Each event restarts the time limit. After a timeout, ask again."""
        while True:
            is_result, value = self._worker.receive(seconds)
            if is_result:
                return cast(R, value)
