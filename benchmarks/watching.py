import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.measure import (
    ENVIRONMENT,
    KATA,
    Command,
    Row,
    megabytes_held,
    ratio,
    run,
    solved_workspace,
)

# Between saves. A person takes longer, and the watcher prepares its next run meanwhile.
THINKING_SECONDS = 3
PATIENCE_SECONDS = 30

# The words by which each line of a verdict is known.
Lines = list[bytes]
OUR_LINES = [b"Your tests:", b"Scenarios:"]
WATCH = [KATA, "test", "--watch"]
UNTESTED_SLIP = """
def hand(cards, right=hand):
    return "pair" if {rank for _, rank in cards} == {"4", "8", "Q"} else right(cards)
"""


class Watcher:
    def __init__(self, process: psutil.Popen, folder: Path, lines: Lines) -> None:
        self.process, self._folder, self._lines = process, folder, lines

    def wait_for(self, words: bytes) -> None:
        assert self.process.stdout
        limit = threading.Timer(PATIENCE_SECONDS, self.process.terminate)
        limit.start()
        came = any(words in line for line in self.process.stdout)
        limit.cancel()
        if not came:
            raise RuntimeError("the watcher gave no verdict")

    def save(self, name: str = "poker/card.py") -> list[float]:
        """The seconds until each line."""
        started = time.perf_counter()
        with (self._folder / name).open("a", encoding="utf-8") as file:
            file.write("# saved\n")
        seconds = []
        for words in self._lines:
            self.wait_for(words)
            seconds.append(time.perf_counter() - started)
        return seconds


@contextmanager
def watching(command: Command, folder: Path, lines: Lines) -> Iterator[Watcher]:
    environment = ENVIRONMENT | {"PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, cwd=folder, env=environment, **pipes)  # type: ignore[arg-type]
    try:
        watcher = Watcher(process, folder, lines)
        watcher.wait_for(lines[-1])
        yield watcher
    finally:
        process.terminate()
        process.wait()


def latency(command: Command, folder: Path, lines: Lines) -> list[float]:
    """The medians from a save to each line, and of a cold pytest between the saves."""
    rounds = []
    with watching(command, folder, lines) as watcher:
        for _ in range(9):
            time.sleep(THINKING_SECONDS)
            cold = run([sys.executable, "-m", "pytest", "-q"], folder)
            time.sleep(THINKING_SECONDS)
            rounds.append([*watcher.save(), cold])
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def watch(scratch: Path) -> Iterator[Row]:
    ptw = Path(KATA).with_name("ptw")
    for stage in ("1-2", "4-2"):
        folder = solved_workspace(scratch, stage)
        light, complete, cold = latency(WATCH, folder, OUR_LINES)
        yield ratio(f"save to light at {stage} / cold `pytest`", light, cold)
        yield ratio(
            "the same to the whole result", complete, cold, "0.15" if stage == "4-2" else ""
        )
        theirs, cold = latency(
            [ptw, folder, "--now", "--delay", "0", "-q"], folder, [b" passed in "]
        )
        yield ratio("the same for pytest-watcher, with no delay", theirs, cold)


def safety_net(scratch: Path) -> Iterator[Row]:
    folder = shutil.copytree(solved_workspace(scratch, "4-2"), scratch / "slipping")
    right, delays = (folder / "adapter.py").read_text(encoding="utf-8"), []
    with watching(WATCH, folder, OUR_LINES) as watcher:
        for _ in range(5):
            time.sleep(THINKING_SECONDS)
            (folder / "adapter.py").write_text(right + UNTESTED_SLIP, encoding="utf-8")
            watcher.wait_for(b"Your tests:")
            lit = time.perf_counter()
            watcher.wait_for(b"Your tests stayed green")
            delays.append(time.perf_counter() - lit)
            (folder / "adapter.py").write_text(right, encoding="utf-8")
            watcher.wait_for(b"Scenarios:")
    yield Row("light to the safety net's word at 4-2", f"{statistics.median(delays):.2f} s", "1 s")


def memory(scratch: Path) -> Iterator[Row]:
    held = {}
    with watching(WATCH, solved_workspace(scratch, "1-1"), OUR_LINES) as watcher:
        for save in range(1, 501):
            watcher.save()
            if save in (20, 500):
                time.sleep(2 * THINKING_SECONDS)
                held[save] = megabytes_held(watcher.process)
    figure = f"{held[500] / held[20]:.2f} ({held[500]:.0f} MB / {held[20]:.0f} MB)"
    yield Row("the watch's memory after 500 saves / after 20", figure)
