import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import KATA, Command, Row, medians, peak_megabytes, ratio, solved_workspace


def start_up(scratch: Path) -> Iterator[Row]:
    commands = [[KATA, "--help"], [sys.executable, "-c", "import click"]]
    ours, click = medians(commands, solved_workspace(scratch, "1-1"), rounds=41)
    yield ratio("`kata --help` / `import click`", ours, click, "2")


def core(scratch: Path) -> Iterator[Row]:
    folder = solved_workspace(scratch, "4-2")
    bare_loop: Command = [sys.executable, Path(__file__).with_name("bare_loop.py")]
    ours, bare = medians([[KATA, "check"], bare_loop], folder, rounds=5)
    yield ratio("check of 1-1 to 4-2 / bare loop", ours, bare, "4")
    yield Row("its peak memory", f"{peak_megabytes([KATA, 'check'], folder):.0f} MB", "150 MB")
