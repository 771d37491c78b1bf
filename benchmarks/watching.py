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
THINKING_SECONDS = 1.5
PATIENCE_SECONDS = 30


class Watcher:
    def __init__(self, process: psutil.Popen, folder: Path, verdict: bytes) -> None:
        self.process, self._folder, self._verdict = process, folder, verdict

    def wait_for_verdict(self) -> None:
        assert self.process.stdout
        limit = threading.Timer(PATIENCE_SECONDS, self.process.terminate)
        limit.start()
        came = any(self._verdict in line for line in self.process.stdout)
        limit.cancel()
        if not came:
            raise RuntimeError("the watcher gave no verdict")

    def seconds_from_save_to_verdict(self) -> float:
        started = time.perf_counter()
        with (self._folder / "poker/card.py").open("a", encoding="utf-8") as file:
            file.write("# saved\n")
        self.wait_for_verdict()
        return time.perf_counter() - started


@contextmanager
def watching(command: Command, folder: Path, verdict: bytes) -> Iterator[Watcher]:
    environment = ENVIRONMENT | {"PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, cwd=folder, env=environment, **pipes)  # type: ignore[arg-type]
    try:
        watcher = Watcher(process, folder, verdict)
        watcher.wait_for_verdict()
        yield watcher
    finally:
        process.terminate()
        process.wait()


def latency(command: Command, folder: Path, verdict: bytes) -> tuple[float, float]:
    """The medians from save to verdict, and of a cold pytest between the saves."""
    ours, cold = [], []
    with watching(command, folder, verdict) as watcher:
        for _ in range(9):
            time.sleep(THINKING_SECONDS)
            cold.append(run([sys.executable, "-m", "pytest", "-q"], folder))
            time.sleep(THINKING_SECONDS)
            ours.append(watcher.seconds_from_save_to_verdict())
    return statistics.median(ours), statistics.median(cold)


def watch(scratch: Path) -> Iterator[Row]:
    ptw = Path(KATA).with_name("ptw")
    for stage in ("1-2", "4-2"):
        folder = solved_workspace(scratch, stage)
        ours = latency([KATA, "test", "--watch"], folder, b"Scenarios:")
        yield ratio(f"save to verdict at {stage} / cold `pytest`", *ours, "0.5")
        theirs = latency([ptw, folder, "--now", "--delay", "0", "-q"], folder, b" passed in ")
        yield ratio("the same for pytest-watcher, with no delay", *theirs)


def memory(scratch: Path) -> Iterator[Row]:
    held = {}
    with watching([KATA, "test", "--watch"], solved_workspace(scratch, "1-1"), b"Scenarios:") as w:
        for save in range(1, 501):
            w.seconds_from_save_to_verdict()
            if save in (20, 500):
                time.sleep(2 * THINKING_SECONDS)
                held[save] = megabytes_held(w.process)
    figure = f"{held[500] / held[20]:.2f} ({held[500]:.0f} MB / {held[20]:.0f} MB)"
    yield Row("the watch's memory after 500 saves / after 20", figure)
