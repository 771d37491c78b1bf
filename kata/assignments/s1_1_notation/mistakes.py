"""The named wrong solutions of assignment 1-1, each with the example that exposes it."""

from kata.course.mistakes import MistakeEntry
from kata.text import _

MISTAKES = [
    MistakeEntry(
        "suit-first",
        _("the suit written first"),
        "notation",
        lambda worked, suit, rank: suit + rank,
        ("♠", "2"),
        _("Does an example spell out a whole notation?"),
        _("A card is made in one order and written in the other."),
    )
]
