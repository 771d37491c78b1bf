import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

KATA = str(Path(sys.executable).with_name("kata"))
# As on a participant's machine, where libraries start from their bytecode.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

Command = Sequence[str | Path]

BARE_LOOP: Command = [sys.executable, Path(__file__).with_name("bare_loop.py")]


class Row(NamedTuple):
    what: str
    figure: str
    target: str = ""


def run(command: Command, folder: Path, status: int = 0) -> float:
    """Return the seconds that the command took. It must exit with this status."""
    started = time.perf_counter()
    returned = subprocess.call(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    if returned != status:
        raise subprocess.CalledProcessError(returned, command)
    return time.perf_counter() - started


def medians(commands: Sequence[Command], folder: Path, rounds: int) -> list[float]:
    """Taken in turns, so that a change in the machine's load meets every command alike."""
    times = [[run(command, folder) for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def ratio(what: str, ours: float, baseline: float, target: str = "") -> Row:
    return Row(what, f"{ours / baseline:.2f} ({ours:.3g} s / {baseline:.3g} s)", target)


def megabytes_held(process: psutil.Process) -> float:
    """Resident, in the process and all its descendants."""
    held = 0
    with contextlib.suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                held += member.memory_info().rss
    return held / 1e6


def peak_megabytes(command: Command, folder: Path, interval: float = 0.02) -> float:
    process = psutil.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, megabytes_held(process))
        time.sleep(interval)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak


def solved_workspace(scratch: Path, stage: str) -> Path:
    folder = scratch / stage
    if not folder.exists():
        run([KATA, "start", folder, "--stage", stage, "--solved", "--lang", "en"], scratch)
    return folder
