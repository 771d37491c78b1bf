"""The named wrong solutions of assignment 5-1, each with the example that exposes it."""

from cardgames.cards import RANKS, Cards
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CARD_ORDER,
    ENDS,
    EVERY_ANSWER,
    FIVE_CARDS,
    NEAR_MISS,
    STRAIGHT_MISSED,
    TWO_RULES,
    values,
)
from kata.text import _


def _is_in_order(cards: Cards) -> bool:
    row, held = "".join((*RANKS, "A")), [rank for suit, rank in cards]
    return "".join(held) in row or "".join(reversed(held)) in row


MISTAKES = [
    MistakeEntry(
        "full-house-missed",
        _("a full house taken for three of a kind"),
        "hand",
        FIVE_CARDS.renaming({"full_house": "three_of_a_kind"}),
        hands("2♠ 2♥ 2♣ 3♠ 3♥"),
        TWO_RULES,
        _("Try three of a kind whose other two cards match."),
    ),
    MistakeEntry(
        "two-pair-by-counting-ranks",
        _("any three different ranks taken for three of a kind"),
        "hand",
        FIVE_CARDS.renaming({"two_pair": "three_of_a_kind"}),
        hands("2♠ 2♥ 3♠ 3♥ 4♠"),
        EVERY_ANSWER,
        _("Two categories hold exactly three different ranks. Try both."),
    ),
    MistakeEntry(
        "ace-never-low",
        _("5-4-3-2-A not taken for a straight"),
        "hand",
        FIVE_CARDS.missing_the_straight("5 4 3 2 A"),
        hands("A♠ 2♠ 3♠ 4♠ 5♥"),
        ENDS,
        _("Try the lowest straight."),
    ),
    MistakeEntry(
        "five-cards-wrap",
        _("a straight that wraps round the ace"),
        "hand",
        FIVE_CARDS.imagining_a_straight("J Q K A 2", "Q K A 2 3", "K A 2 3 4"),
        hands("K♠ A♠ 2♠ 3♠ 4♥"),
        NEAR_MISS,
        _("Can a straight go round the corner, with the ace inside it?"),
    ),
    MistakeEntry(
        "five-ranks-span-four",
        _("a straight judged by its two ends alone"),
        "hand",
        FIVE_CARDS.renaming(
            {"pair": "straight"}, when=lambda cards: max(values(cards)) - min(values(cards)) == 4
        ),
        hands("2♠ 2♥ 3♠ 4♠ 6♠"),
        NEAR_MISS,
        _("Try a pair whose ranks span as much as a straight's do."),
    ),
    MistakeEntry(
        "fifth-suit-ignored",
        _("the last card's suit never looked at"),
        "hand",
        FIVE_CARDS.renaming(
            {"high_card": "flush", "straight": "straight_flush"},
            when=lambda cards: len({suit for suit, rank in cards[:4]}) == 1,
        ),
        hands("2♠ 3♠ 4♠ 5♠ 7♥"),
        NEAR_MISS,
        _("Spoil a flush with its last card."),
    ),
    MistakeEntry(
        "straight-only-when-sorted",
        _("a straight only when its cards come in order"),
        "hand",
        FIVE_CARDS.renaming(STRAIGHT_MISSED, when=lambda cards: not _is_in_order(cards)),
        hands("3♠ 2♠ 4♠ 5♠ 6♥"),
        CARD_ORDER,
        _("Shuffle the cards of a straight."),
    ),
]
