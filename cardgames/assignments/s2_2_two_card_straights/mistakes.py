"""The named wrong solutions of assignment 2-2, each with the example that exposes it."""

from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CARD_ORDER,
    ENDS,
    NEAR_MISS,
    ODD_RANKS,
    STRAIGHT_MISSED,
    TWO_CARDS,
    TWO_RULES,
    as_given,
)
from kata.text import _

MISTAKES = [
    MistakeEntry(
        "ace-only-next-to-king",
        _("the ace neighbours only K"),
        "hand",
        TWO_CARDS.missing_the_straight("A 2"),
        hands("A♠ 2♥"),
        ENDS,
        _("The ace has two neighbours. Have you tried the lower one?"),
    ),
    MistakeEntry(
        "ace-only-next-to-two",
        _("the ace neighbours only 2"),
        "hand",
        TWO_CARDS.missing_the_straight("A K"),
        hands("A♠ K♥"),
        ENDS,
        _("The ace has two neighbours. Have you tried the higher one?"),
    ),
    MistakeEntry(
        "ace-next-to-nothing",
        _("the ace neighbours nothing"),
        "hand",
        TWO_CARDS.missing_the_straight("A 2", "A K"),
        hands("A♠ 2♥"),
        ENDS,
        _("Try a straight with the ace."),
    ),
    MistakeEntry(
        "king-next-to-two",
        _("K-2 taken for a straight"),
        "hand",
        TWO_CARDS.imagining_a_straight("K 2"),
        hands("2♠ K♥"),
        NEAR_MISS,
        _("Are the ace's two neighbours next to each other?"),
    ),
    MistakeEntry(
        "only-ascending",
        _("a straight only when the lower card comes first"),
        "hand",
        TWO_CARDS.renaming(
            STRAIGHT_MISSED, when=lambda cards: as_given(cards)[0] - as_given(cards)[1] == 1
        ),
        hands("3♠ 2♥"),
        CARD_ORDER,
        _("Write a straight with its higher card first."),
    ),
    MistakeEntry(
        "numbers-apart-from-faces",
        _("10 does not neighbour J"),
        "hand",
        TWO_CARDS.missing_the_straight("10 J"),
        hands("10♠ J♥"),
        ODD_RANKS,
        _("Look where the numbers end and the letters begin."),
    ),
    MistakeEntry(
        "flush-answers-first",
        _("a straight flush taken for a flush"),
        "hand",
        TWO_CARDS.renaming({"straight_flush": "flush"}),
        hands("2♠ 3♠"),
        TWO_RULES,
        _("Try a straight in one suit."),
    ),
    MistakeEntry(
        "pair-within-one",
        _("ranks at most one apart taken for a straight"),
        "hand",
        TWO_CARDS.renaming({"pair": "straight"}),
        hands("2♠ 2♥"),
        _("Would your list notice if an earlier rule broke?"),
        _("What if the ranks are even closer than neighbours?"),
    ),
]
