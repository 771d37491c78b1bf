"""Times the check and the review on wrong solutions, where every wrong answer has to be marked."""

import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import KATA, Row, ratio, run, solved_workspace

# Each is a file of the worked 4-2, some of its text, and what takes the place of that text.
MISTAKES = {
    "the ace is never low": ("ranks.py", "if _is_run(ace_low) else", "if False else"),
    "the odd card comes first": ("ranks.py", "(held.count(value), value)", "value"),
    "some pairs are missed": ("three_card.py", "ranks == 2", "ranks == 2 and cards[0].rank < '6'"),
    "a high card is a pair": ("three_card.py", "return Category.HIGH_CARD", "return Category.PAIR"),
    "a high card raises": ("three_card.py", "return Category.HIGH_CARD", "return Category.HIGH"),
    "the sign is reversed": ("hand.py", "strength > second", "strength < second"),
}
FOUND_A_FAULT = 1


def check_and_review(scratch: Path) -> Iterator[Row]:
    """Yield the best and the worst check, and a review, each beside the right solution's."""
    right = solved_workspace(scratch, "4-2")
    wrong_room, right_room = scratch / "wrong room", scratch / "right room"
    times = {}
    for mistake, (name, old, new) in MISTAKES.items():
        shutil.copytree(right, right_room / mistake)
        folder = shutil.copytree(right, wrong_room / mistake)
        file = folder / "poker" / name
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        times[mistake] = _side_by_side("check", folder, right)
    best, *_, worst = sorted(times, key=lambda mistake: times[mistake][0] / times[mistake][1])
    for mistake in best, worst:
        yield ratio(f"check of 4-2 where {mistake} / the right one's", *times[mistake])
    what = f"review of {len(MISTAKES)} wrong solutions / as many right ones"
    yield ratio(what, *_side_by_side("review", wrong_room, right_room))


def _side_by_side(command: str, wrong: Path, right: Path) -> tuple[float, float]:
    """Return the command's median seconds in each of the two folders."""
    rounds = [
        (run([KATA, command, "."], wrong, status=FOUND_A_FAULT), run([KATA, command, "."], right))
        for _ in range(3)
    ]
    wrong_seconds, right_seconds = map(statistics.median, zip(*rounds, strict=True))
    return wrong_seconds, right_seconds
