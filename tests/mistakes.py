"""The gallery's mistakes by id, and those of public solutions as changes to a folder."""

from dataclasses import dataclass

import pytest

from cardgames import course
from cardgames.course.mistakes import Mistake, mistakes_of
from tests.support import append

GALLERY = {mistake.id: mistake for each in course.ASSIGNMENTS for mistake in mistakes_of(each)}
EVERY_MISTAKE = pytest.mark.parametrize("mistake", GALLERY.values(), ids=GALLERY)
WITH_A_GALLERY = ["2-1", "2-2", "3-1", "3-2", "4-1", "4-2", "5-1", "5-2", "7-1", "7-2", "8-2"]
EVERY_GALLERY = pytest.mark.parametrize(
    "assignment", [*map(course.find, WITH_A_GALLERY)], ids=WITH_A_GALLERY
)

# The adapter's own functions serve as the right answers, so a later stage can make it too.
SPOILING = """
    from functools import partial
    from types import SimpleNamespace

    from cardgames import course
    from cardgames.course.mistakes import mistakes_of

    _right = SimpleNamespace(**globals())
    (_mistake,) = [m for m in mistakes_of(course.find({stage!r})) if m.id == {id!r}]
    {function} = partial(_mistake.wrong_answer, _right)
"""
# Real code compares the categories that it has found, right or wrong.
COMPARING_TWO_CARDS = """
    if hasattr(_right, "compare"):

        def compare(a, b):
            if len(a) > 2 or all(hand(x) == _right.hand(x).name.lower() for x in (a, b)):
                return _right.compare(a, b)
            weakest_first = ["high_card", "flush", "straight", "pair", "straight_flush"]
            return weakest_first.index(hand(a)) - weakest_first.index(hand(b))
"""


@dataclass(frozen=True)
class PublicMistake:
    name: str
    mistake: Mistake

    @property
    def stage(self):
        return self.mistake.assignment.id

    def make(self, folder):
        """Make the mistake in the worked solution that the folder holds."""
        id, function = self.mistake.id, self.mistake.function
        append(folder / "adapter.py", SPOILING.format(stage=self.stage, id=id, function=function))
        if function == "hand":
            append(folder / "adapter.py", COMPARING_TWO_CARDS)


MISTAKES = [
    PublicMistake("suit written first", GALLERY["suit-first"]),
    PublicMistake("the ace neighbours only K", GALLERY["ace-only-next-to-king"]),
    PublicMistake("a straight above a pair", GALLERY["straight-above-pair"]),
    PublicMistake("a flush above a pair", GALLERY["flush-above-pair"]),
    PublicMistake("the sign reversed throughout", GALLERY["sign-reversed"]),
    PublicMistake("2-A ranked by its ace", GALLERY["two-ace-ranked-by-ace"]),
    PublicMistake("a pair missed when it is the two lower cards", GALLERY["lower-pair-missed"]),
    PublicMistake("three of a kind below a flush", GALLERY["three-of-a-kind-below-flush"]),
    PublicMistake("the odd card compared before the pair", GALLERY["odd-card-before-pair"]),
]
MISTAKE = {mistake.name: mistake for mistake in MISTAKES}
