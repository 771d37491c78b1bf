"""The named wrong solutions of assignment 2-1, each with the example that exposes it."""

from cardgames.cards import show
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import EVERY_ANSWER, NEAR_MISS, ODD_RANKS, TWO_CARDS
from kata.text import _

RED = {"♥", "♦"}
WORTH_TEN = {"10", "J", "Q", "K"}

MISTAKES = [
    MistakeEntry(
        "suit-and-rank-swapped",
        _("suit and rank mixed up"),
        "hand",
        TWO_CARDS.renaming({"pair": "flush", "flush": "pair"}),
        hands("2♠ 2♥"),
        EVERY_ANSWER,
        _("Try two cards that have something in common."),
    ),
    MistakeEntry(
        "flush-only-in-spades",
        _("a flush only in spades"),
        "hand",
        TWO_CARDS.renaming({"flush": "high_card"}, when=lambda cards: cards[0][0] != "♠"),
        hands("2♥ 4♥"),
        _("Could code that has memorised your examples pass?"),
        _("Try a flush in another suit."),
    ),
    MistakeEntry(
        "colour-for-suit",
        _("one colour taken for one suit"),
        "hand",
        TWO_CARDS.renaming(
            {"high_card": "flush"},
            when=lambda cards: len({suit in RED for suit, rank in cards}) == 1,
        ),
        hands("2♠ 4♣"),
        NEAR_MISS,
        _("Two suits can look alike and still differ."),
    ),
    MistakeEntry(
        "second-character-for-suit",
        _("the notation's second character taken for the suit"),
        "hand",
        TWO_CARDS.renaming({"flush": "high_card"}, when=lambda cards: "10" in show(cards)),
        hands("2♠ 10♠"),
        ODD_RANKS,
        _("One rank takes two characters to write. Try it in a flush."),
    ),
    MistakeEntry(
        "faces-all-alike",
        _("10, J, Q and K taken for one rank"),
        "hand",
        TWO_CARDS.renaming(
            {"high_card": "pair", "flush": "pair"},
            when=lambda cards: all(rank in WORTH_TEN for suit, rank in cards),
        ),
        hands("10♠ Q♥"),
        ODD_RANKS,
        _("Try two different face cards."),
    ),
]
