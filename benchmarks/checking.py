import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import (
    BARE_LOOP,
    KATA,
    Command,
    Row,
    medians,
    peak_megabytes,
    ratio,
    solved_workspace,
)


def start_up(scratch: Path) -> Iterator[Row]:
    commands = [[KATA, "--help"], [sys.executable, "-c", "import click"]]
    ours, click = medians(commands, solved_workspace(scratch, "1-1"), rounds=41)
    yield ratio("`kata --help` / `import click`", ours, click, "2")


def core(scratch: Path) -> Iterator[Row]:
    folder = solved_workspace(scratch, "4-2")
    ours, bare = medians([[KATA, "check"], BARE_LOOP], folder, rounds=5)
    yield ratio("check of 1-1 to 4-2 / bare loop", ours, bare, "1.5")
    yield Row("its peak memory", f"{peak_megabytes([KATA, 'check'], folder):.0f} MB", "150 MB")


def tracks(scratch: Path) -> Iterator[Row]:
    """The last assignment of a track has the longest check, since it includes the others."""
    stages = ["4-2", "5-2", "7-3", "8-4"]
    commands: list[Command] = [[KATA, "check", solved_workspace(scratch, id)] for id in stages]
    core_seconds, *others = medians(commands, scratch, rounds=3)
    for stage, seconds in zip(stages[1:], others, strict=True):
        yield ratio(f"check of {stage} / check of 4-2", seconds, core_seconds, "3")


def full(scratch: Path) -> Iterator[Row]:
    for stage in ("5-2", "7-3"):
        started = time.perf_counter()
        peak = peak_megabytes([KATA, "check", "--full"], solved_workspace(scratch, stage))
        figure = f"{peak:.0f} MB (in {time.perf_counter() - started:.0f} s)"
        yield Row(f"peak memory of `--full` at {stage}", figure, "300 MB")
