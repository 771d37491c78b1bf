"""A small process that stops kata's children when kata is killed before it can do so itself.

It is told of each child that starts and each that is stopped. Its input ends when kata does.
"""

import contextlib
import signal
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

_lock = threading.Lock()


def start() -> None:
    """Start the guardian, if it is not running. A child that came first would be unguarded."""
    with _lock, contextlib.suppress(OSError):  # All else works without a guardian.
        _guardian()


def guard(pid: int) -> None:
    _tell(f"started {pid}")


def release(pid: int) -> None:
    _tell(f"stopped {pid}")


def _tell(news: str) -> None:
    with _lock, contextlib.suppress(OSError):  # It could not start, or it has been killed.
        print(news, file=_guardian().stdin, flush=True)


@cache
def _guardian() -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        cwd=Path(sys.executable).anchor,  # Windows cannot remove a folder that a process is in.
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        encoding="ascii",
        start_new_session=True,
    )


def _kill_with_descendants(pids: set[int]) -> None:
    import psutil  # Slow to import, and mostly no child is left.

    while pids:
        with contextlib.suppress(psutil.Error):  # It has ended by itself.
            process = psutil.Process(pids.pop())
            pids.update(child.pid for child in process.children())
            process.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches the whole console.
    running: set[int] = set()
    for event, number in map(str.split, sys.stdin):
        (running.add if event == "started" else running.discard)(int(number))
    if running:
        _kill_with_descendants(running)
