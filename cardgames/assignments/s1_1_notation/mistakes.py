"""The named wrong solutions of assignment 1-1, each with the example that exposes it."""

from cardgames.course.mistakes import MistakeEntry
from kata.text import _

MISTAKES = [
    MistakeEntry(
        id="suit-first",
        name=_("the suit written first"),
        function="notation",
        wrong_answer=lambda worked, suit, rank: suit + rank,
        example=("♠", "2"),
        gentle_nudge=_("Does an example spell out a whole notation?"),
        stronger_nudge=_("A card is made in one order and written in the other."),
    )
]
