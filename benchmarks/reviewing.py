import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import BARE_LOOP, KATA, Row, peak_megabytes, ratio, run, solved_workspace


def _review(scratch: Path, teams: int, stage: str = "3-2") -> tuple[float, float]:
    """Review a room of worked solutions, and return the seconds and the peak memory."""
    room = scratch / f"room of {teams}"
    for team in range(teams):
        copy = shutil.copytree(solved_workspace(scratch, stage), room / f"team {team}")
        with (copy / "adapter.py").open("a", encoding="utf-8") as adapter:
            adapter.write(f"# team {team}\n")
    started = time.perf_counter()
    peak = peak_megabytes([KATA, "review", room], scratch, interval=0.2)
    return time.perf_counter() - started, peak


def review(scratch: Path) -> Iterator[Row]:
    """Time half of the loops before and half after, in case the machine's speed drifts."""
    folder = solved_workspace(scratch, "4-2")
    loops = sum(run(BARE_LOOP, folder) for _ in range(6))
    seconds, peak = _review(scratch, 12, "4-2")
    loops += sum(run(BARE_LOOP, folder) for _ in range(6))
    yield ratio("review of 12 at 4-2 / 12 bare loops", seconds, loops, "1.0")
    yield Row("its peak memory", f"{peak:.0f} MB")


def large_review(scratch: Path) -> Iterator[Row]:
    small, small_peak = _review(scratch, 30)
    large, large_peak = _review(scratch, 300)
    yield ratio("review of 300 / review of 30", large, small, "11")
    figure = f"{large_peak / small_peak:.2f} ({large_peak:.0f} MB / {small_peak:.0f} MB)"
    yield Row("the same for peak memory", figure, "2")
