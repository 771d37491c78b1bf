"""A child process with limits on time and memory, which is stopped with all that it started."""

import contextlib
import io
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import IO, TypeVar, cast

import psutil

from kata.contract import NO_LIMIT
from kata.process import command_lines, guardian
from kata.textfiles import decoded

if sys.platform == "win32":
    from kata.process.windows_job import Job

CHUNK = 65_536
CREATE_SUSPENDED = 0x4
LAST_LINES = 12
LAST_OUTPUT_SECONDS = 3
LONGEST_LINE = 1_000_000
MEMORY_LIMIT = 2**30
MOST_WORKERS = 8

TICK = 0.1
# A child's clock runs at least this fast, so that one that never gets to run times out too.
LEAST_SHARE = 0.05
BUSY_PERCENT = 90
# A child that gets less processor time than this in a second is asleep, however busy the machine.
ASLEEP_BELOW = 0.025

# Ctrl-C reaches only the main thread. Setting this passes it on to others that await a child.
ABANDON = threading.Event()
_pool_numbers = count()
# Called at each tick while this thread awaits a child. The watch raises in it, to end a run.
WHILE_WAITING: ContextVar[Callable[[], None]] = ContextVar("while_waiting", default=lambda: None)

T = TypeVar("T")


class ChildError(Exception):
    """The child gave no output."""


class TimedOut(ChildError):
    """Nothing came in time. The child is still running."""


class Exited(ChildError):
    """The child has exited, and all its output has been read."""


class OutOfMemory(ChildError):
    """The child and its descendants hold more than MEMORY_LIMIT."""


def python_command(module: str, *arguments: str) -> list[str]:
    # -P, so that a participant's random.py cannot replace a module that we import.
    return [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments]


class Child:
    """A running program that is written to and read from without ever blocking for good.

    With `leaves_daemons`, a program that ends by itself is outlived by what it has detached, such
    as a build tool's daemon. `errors=subprocess.STDOUT` mixes its errors into its output.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str] | None = None,
        leaves_daemons: bool = False,
        errors: int = subprocess.PIPE,
    ) -> None:
        self._leaves_daemons = leaves_daemons
        self.clock = Clock()
        # While many lines are due, they are left to gather: waking for each one is slow.
        self.streaming = False
        guardian.start()
        self._process = psutil.Popen(
            command_lines.for_popen(command),
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            bufsize=0,
            start_new_session=True,
            creationflags=CREATE_SUSPENDED if sys.platform == "win32" else 0,
        )
        guardian.guard(self._process.pid)
        if sys.platform == "win32":
            self._job = Job(self._process.pid)
            self._process.resume()  # Only now, so that it can start nothing outside the job.
        self._family: set[psutil.Process] = {self._process}
        self._ticks = 0
        self._given_up_at: float | None = None
        self._input: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Bounded, so that endless output waits in the child and not in our memory.
        self._output: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._unfinished_line = self._error_output = b""
        self._output_ended = self._stopped = False
        # Threads, because Windows cannot wait on a pipe with a time limit.
        self._threads = [
            threading.Thread(target=job, daemon=True)
            for job in (self._write_input, self._read_output, self._read_errors)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, data: bytes) -> None:
        if data:
            self._input.put(data)

    def close_input(self) -> None:
        self._input.put(b"")

    def send_signal(self, number: int) -> None:
        self._note_descendants()
        _for_each([self._process], lambda process: process.send_signal(number))

    def read(self, deadline: float) -> bytes:
        """Return the next chunk of output. The deadline is a time on the child's clock."""
        while not self._output_ended:
            if ABANDON.is_set():
                raise KeyboardInterrupt
            if self.clock.is_due:
                WHILE_WAITING.get()()
                self._check_limits(deadline)
            try:
                if chunk := self._output.get(timeout=TICK):
                    return chunk
                self._output_ended = True
            except queue.Empty:
                if self._process.poll() is not None:
                    self._wait_for_last_output()
                elif self.clock.seconds > deadline:
                    raise TimedOut from None
        raise Exited

    def read_lines(self, deadline: float) -> list[bytes]:
        """Return the next lines, at least one. Endless printing does not put the deadline off."""
        while self.clock.seconds <= deadline:
            try:
                chunk = self.read(deadline)
            except Exited:
                if not self._unfinished_line:
                    raise
                chunk = b"\n"
            whole, newline, rest = (self._unfinished_line + chunk).rpartition(b"\n")
            self._unfinished_line = rest[-LONGEST_LINE:]
            if newline:
                return whole.split(b"\n")
        raise TimedOut

    def finish(self, seconds: float, most_lines: int = LAST_LINES) -> tuple[int, list[str]]:
        """Let the child run to its end with no input, and return its status and last lines."""
        last: deque[bytes] = deque(maxlen=most_lines)
        try:
            self.close_input()
            while True:
                last.extend(line[:CHUNK] for line in self.read_lines(seconds) if line.strip())
        except Exited:
            status = self.stop(patience=max(seconds - self.clock.seconds, 0))
            last.extend(filter(bytes.strip, self._error_output.splitlines()))
            return status, [decoded(line).rstrip() for line in last]
        finally:
            self.stop()

    @property
    def errors(self) -> str:
        """Return the end of the child's standard error, which is complete once it has stopped."""
        return decoded(self._error_output)

    def stop(self, patience: float = 0) -> int:
        """Give the child `patience` seconds to exit, then kill it. Return its exit status."""
        if not self._stopped:
            self._stopped = True
            self._note_descendants()
            self.close_input()
            with contextlib.suppress(psutil.TimeoutExpired):  # Then it is killed.
                self._process.wait(patience)
            self._kill()
            guardian.release(self._process.pid)
            self._process.wait()
            for thread in self._threads:
                thread.join(timeout=1)
        return int(self._process.returncode or 0)

    def _wait_for_last_output(self) -> None:
        """Kill what an exited child left running, and allow its output a moment to arrive.

        A descendant may hold the pipe open, or the reading thread may be behind.
        """
        self._kill()
        self._given_up_at = self._given_up_at or self.clock.seconds + LAST_OUTPUT_SECONDS
        self._output_ended = self._output.empty() and self._output_is_overdue

    @property
    def _output_is_overdue(self) -> bool:
        return self._given_up_at is not None and self.clock.seconds > self._given_up_at

    def _kill(self) -> None:
        spares_daemons = self._leaves_daemons and self._process.poll() is not None
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # The group has ended already.
                os.killpg(self._process.pid, signal.SIGKILL)
            _for_each(() if spares_daemons else self._family, psutil.Process.kill)
        # Windows has no sessions to tell a daemon by, but a daemon lets go of the child's output.
        elif not spares_daemons or self._output_is_overdue:
            self._job.kill()
            # Until they have gone, Windows lets nobody remove their folder or their files.
            _for_each(self._family, lambda process: process.is_running() and process.wait(1))

    def _note_descendants(self) -> None:
        # Remembered, because an orphan can no longer be found through its parent.
        self._family.update(*_for_each([self._process], _descendants))

    def _check_limits(self, deadline: float) -> None:
        if self._ticks % 10 == 0:  # It means reading the whole table of processes.
            self._note_descendants()
        self._ticks += 1
        self.clock.tick(self._family)
        held = sum(_for_each(self._family, lambda process: process.memory_info().rss))
        if held > MEMORY_LIMIT and deadline < NO_LIMIT:
            raise OutOfMemory

    def _write_input(self) -> None:
        # A child may exit without reading its input. Its output or its status then says why.
        with contextlib.suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while data := self._input.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read_output(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            while chunk := pipe.read(CHUNK):
                self._deliver(chunk)
                if self.streaming and len(chunk) < 2048:
                    time.sleep(0.005)
        self._deliver(b"")

    def _deliver(self, chunk: bytes) -> None:
        while not self._stopped:
            with contextlib.suppress(queue.Full):  # Try again, unless stopped meanwhile.
                self._output.put(chunk, timeout=TICK)
                return

    def _read_errors(self) -> None:
        with self._process.stderr or io.BytesIO() as pipe:
            while chunk := pipe.read(CHUNK):
                self._error_output = (self._error_output + chunk)[-CHUNK:]


class Clock:
    """Counts the time that a child has had, so that a busy machine causes no timeout.

    It nearly stands still while kata or the child is paused, or waits for a processor.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self._last_tick = self._last_sample = time.monotonic()
        self._worked = self._sample = 0.0
        self._is_asleep = False

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._last_tick >= TICK

    def tick(self, processes: Collection[psutil.Process]) -> None:
        """Add the time since the last tick, or as much of it as the processes could use."""
        now = time.monotonic()
        worked = sum(_for_each(processes, lambda process: sum(process.cpu_times()[:4])))
        passed = min(now - self._last_tick, 2 * TICK)
        if any(_for_each(processes, _is_kept_waiting)) or self._is_crowded_out(processes):
            passed = min(passed, max(worked - self._worked, LEAST_SHARE * passed))
        self.seconds += passed
        self._last_tick, self._worked = now, worked

    def _is_crowded_out(self, processes: Collection[psutil.Process]) -> bool:
        """Return whether the processes seem to wait for a processor, which only Linux tells."""
        if sys.platform == "linux" or psutil.cpu_percent() <= BUSY_PERCENT:
            return False
        if time.monotonic() - self._last_sample >= 1:
            sample = sum(_for_each(processes, _processor_seconds))
            self._is_asleep = abs(sample - self._sample) < ASLEEP_BELOW
            self._last_sample, self._sample = time.monotonic(), sample
        return not self._is_asleep


def _for_each(
    processes: Collection[psutil.Process], action: Callable[[psutil.Process], T]
) -> list[T]:
    """Apply the action to each process that is still there, and return the results."""
    results = []
    for process in processes:
        with contextlib.suppress(psutil.Error):  # A process can end at any moment.
            results.append(action(process))
    return results


def _descendants(process: psutil.Process) -> list[psutil.Process]:
    return process.children(recursive=True)


def _is_kept_waiting(process: psutil.Process) -> bool:
    if sys.platform == "linux":
        states = {psutil.Process(thread.id).status() for thread in process.threads()}
        return bool(states - {psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE})
    return process.status() == psutil.STATUS_STOPPED


def _processor_seconds(process: psutil.Process) -> float:
    if sys.platform == "win32":  # By thread, because Wine gives our own total for any process.
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:2])


def usable_cores() -> int:
    cores = len(psutil.Process().cpu_affinity()) if sys.platform != "darwin" else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


@contextlib.contextmanager
def thread_pool(workers: int) -> Iterator[ThreadPoolExecutor]:
    """Provide threads that each wait on a child, and that all give up at Ctrl-C."""
    name = f"kata-pool-{next(_pool_numbers)}-thread"
    pool = ThreadPoolExecutor(workers, name)
    # A pool inside another's thread must not stop its neighbours' children.
    outermost = threading.current_thread() is threading.main_thread()
    try:
        yield pool
    finally:
        if outermost:
            ABANDON.set()
        pool.shutdown(cancel_futures=True)
        if outermost:
            # The pool does not know of a thread that it was starting when Ctrl-C came.
            while any(thread.name.startswith(name) for thread in threading.enumerate()):
                time.sleep(0.01)
            ABANDON.clear()
