"""A child process with limits, which is stopped together with all that it started."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, cast

import psutil

from kata.process import guardian
from kata.textfiles import decoded

CHUNK = 65_536
LAST_LINES = 12
LAST_OUTPUT_SECONDS = 3
LONGEST_LINE = 1_000_000
MEMORY_LIMIT = 2**30

# Ctrl-C reaches only the main thread. Setting this passes it on to others that await a child.
ABANDON = threading.Event()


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
    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None
    ) -> None:
        self.clock = Clock()
        # While many lines are due, they are left to gather: waking for each one is slow.
        self.streaming = False
        self._process = psutil.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        guardian.guard(self._process.pid)
        self._family: set[psutil.Process] = {self._process}
        self._ticks = 0
        self._given_up_at: float | None = None
        self._input: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Bounded, so that endless output waits in the child and not in our memory.
        self._output: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._unfinished_line = self._errors = b""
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
        with contextlib.suppress(psutil.Error):
            self._process.send_signal(number)

    def read(self, deadline: float) -> bytes:
        """Some output, by a time on the child's clock."""
        while not self._output_ended:
            if ABANDON.is_set():
                raise KeyboardInterrupt
            if self.clock.is_due:
                self._inspect()
            try:
                if chunk := self._output.get(timeout=TICK):
                    return chunk
                self._output_ended = True
            except queue.Empty:
                if self._process.poll() is not None:
                    self._await_the_end_of_output()
                elif self.clock.seconds > deadline:
                    raise TimedOut from None
        raise Exited

    def read_lines(self, deadline: float) -> list[bytes]:
        """At least one line. Endless printing does not put the deadline off."""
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

    def finish(self, seconds: float) -> tuple[int, list[str]]:
        """Lets it run to its end, with no input. Returns its exit status and its last lines."""
        last: deque[bytes] = deque(maxlen=LAST_LINES)
        try:
            self.close_input()
            while True:
                last.extend(filter(bytes.strip, self.read_lines(seconds)))
        except Exited:
            status = self.stop(patience=max(seconds - self.clock.seconds, 0))
            last.extend(filter(bytes.strip, self._errors.splitlines()))
            return status, [decoded(line).rstrip() for line in last]
        finally:
            self.stop()

    @property
    def errors(self) -> str:
        """The end of what the child wrote to standard error; complete once it has stopped."""
        return decoded(self._errors)

    def stop(self, patience: float = 0) -> int:
        """Gives the child `patience` seconds to exit by itself. Returns its exit status."""
        if not self._stopped:
            self._stopped = True
            self._note_descendants()
            self.close_input()
            with contextlib.suppress(psutil.TimeoutExpired):
                self._process.wait(patience)
            self._kill()
            guardian.release(self._process.pid)
            self._process.wait()
            for thread in self._threads:
                thread.join(timeout=1)
        return int(self._process.returncode or 0)

    def _await_the_end_of_output(self) -> None:
        """What the child started may hold the pipe open, or the reading thread may be behind."""
        self._kill()
        self._given_up_at = self._given_up_at or self.clock.seconds + LAST_OUTPUT_SECONDS
        self._output_ended = self._output.empty() and self.clock.seconds > self._given_up_at

    def _kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _note_descendants(self) -> None:
        # Remembered, because an orphan can no longer be found through its parent.
        with contextlib.suppress(psutil.Error):
            self._family.update(self._process.children(recursive=True))

    def _inspect(self) -> None:
        if self._ticks % 10 == 0:  # It means reading the whole table of processes.
            self._note_descendants()
        self._ticks += 1
        self.clock.tick(self._family)
        held = 0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                held += process.memory_info().rss
        if held > MEMORY_LIMIT:
            raise OutOfMemory

    def _write_input(self) -> None:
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
            with contextlib.suppress(queue.Full):
                self._output.put(chunk, timeout=TICK)
                return

    def _read_errors(self) -> None:
        with cast(IO[bytes], self._process.stderr) as pipe:
            while chunk := pipe.read(CHUNK):
                self._errors = (self._errors + chunk)[-CHUNK:]


# JOINED:
# How long a child has had, which is less than the time that has passed on a busy machine.


TICK = 0.1
# Even a child that never gets to run is given up in the end.
LEAST_SHARE = 0.05
BUSY_PERCENT = 90


class Clock:
    """Nearly stands still while kata or the child is paused, or waits for a processor."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._last_tick = time.monotonic()
        self._worked = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._last_tick >= TICK

    def tick(self, processes: Collection[psutil.Process]) -> None:
        now, worked, kept_waiting = time.monotonic(), 0.0, False
        for process in processes:
            with contextlib.suppress(psutil.Error):
                worked += sum(process.cpu_times()[:4])
                kept_waiting = kept_waiting or _is_kept_waiting(process)
        passed = min(now - self._last_tick, 2 * TICK)
        if kept_waiting:
            passed = min(passed, max(worked - self._worked, LEAST_SHARE * passed))
        self.seconds += passed
        self._last_tick, self._worked = now, worked


def _is_kept_waiting(process: psutil.Process) -> bool:
    if sys.platform == "linux":
        states = {psutil.Process(thread.id).status() for thread in process.threads()}
        return bool(states - {psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE})
    # Other systems do not say whether a process sleeps or waits for its turn.
    return process.status() == psutil.STATUS_STOPPED or psutil.cpu_percent() > BUSY_PERCENT


# JOINED:
# Threads that each wait on a child process, which is where the work is done.


MOST_WORKERS = 8
_pool_numbers = count()


def usable_cores() -> int:
    cores = len(psutil.Process().cpu_affinity()) if sys.platform != "darwin" else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


@contextmanager
def thread_pool(workers: int) -> Iterator[ThreadPoolExecutor]:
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
