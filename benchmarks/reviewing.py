import shutil
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import BARE_LOOP, KATA, Row, peak_megabytes, ratio, run, solved_workspace


def _room(scratch: Path, teams: int, stage: str) -> Path:
    """Return a folder of worked solutions."""
    room = scratch / f"room of {teams}"
    for team in range(teams):
        copy = shutil.copytree(solved_workspace(scratch, stage), room / f"team {team}")
        with (copy / "adapter.py").open("a", encoding="utf-8") as adapter:
            adapter.write(f"# team {team}\n")
    return room


def _review(room: Path) -> tuple[float, float]:
    """Review a room, and return the seconds and the peak memory."""
    started = time.perf_counter()
    peak = peak_megabytes([KATA, "review", room], room.parent, interval=0.2)
    return time.perf_counter() - started, peak


def review(scratch: Path) -> Iterator[Row]:
    """Time half of the loops before and half after, in case the machine's speed drifts.

    Memory has a run of its own, since sampling it takes processor time from the review.
    """
    folder, room = solved_workspace(scratch, "4-2"), _room(scratch, 12, "4-2")
    rounds = []
    for _ in range(5):  # One round varies by a tenth.
        loops = sum(run(BARE_LOOP, folder) for _ in range(6))
        seconds = run([KATA, "review", room], scratch)
        rounds.append((seconds, loops + sum(run(BARE_LOOP, folder) for _ in range(6))))
    seconds, loops = map(statistics.median, zip(*rounds, strict=True))
    yield ratio("review of 12 at 4-2 / 12 bare loops", seconds, loops, "1.0")
    _, peak = _review(room)
    yield Row("its peak memory", f"{peak:.0f} MB")


def large_review(scratch: Path) -> Iterator[Row]:
    small, small_peak = _review(_room(scratch, 30, "3-2"))
    large, large_peak = _review(_room(scratch, 300, "3-2"))
    yield ratio("review of 300 / review of 30", large, small, "11")
    figure = f"{large_peak / small_peak:.2f} ({large_peak:.0f} MB / {small_peak:.0f} MB)"
    yield Row("the same for peak memory", figure, "2")
