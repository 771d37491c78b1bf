"""The named wrong solutions of assignment 4-1, each with the example that exposes it."""

from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import CARD_ORDER, ENDS, NEAR_MISS, THREE_CARDS, values
from kata.text import _

MISTAKES = [
    MistakeEntry(
        "lower-pair-missed",
        _("a pair missed when it is the two lower cards"),
        "hand",
        THREE_CARDS.renaming(
            {"pair": "high_card"}, when=lambda cards: values(cards)[0] < values(cards)[-1]
        ),
        hands("2♠ 2♥ 3♠"),
        _("Once the cards are sorted, do your examples all have one shape?"),
        _("The odd card can be below the pair, or above it."),
    ),
    MistakeEntry(
        "split-pair-missed",
        _("a pair missed when its cards are apart"),
        "hand",
        THREE_CARDS.renaming({"pair": "high_card"}, when=lambda cards: cards[0][1] == cards[2][1]),
        hands("3♠ 2♠ 3♥"),
        CARD_ORDER,
        _("Need the two cards of a pair stand side by side?"),
    ),
    MistakeEntry(
        "straight-wraps",
        _("2-A-K taken for a straight"),
        "hand",
        THREE_CARDS.imagining_a_straight("2 A K"),
        hands("2♠ A♠ K♥"),
        NEAR_MISS,
        _("Can a straight go round the corner, with the ace inside it?"),
    ),
    MistakeEntry(
        "three-two-ace-missed",
        _("3-2-A not taken for a straight"),
        "hand",
        THREE_CARDS.missing_the_straight("3 2 A"),
        hands("A♠ 2♠ 3♥"),
        ENDS,
        _("Try the lowest straight."),
    ),
    MistakeEntry(
        "ace-king-queen-missed",
        _("A-K-Q not taken for a straight"),
        "hand",
        THREE_CARDS.missing_the_straight("A K Q"),
        hands("Q♠ K♠ A♥"),
        ENDS,
        _("Try the highest straight."),
    ),
    MistakeEntry(
        "three-ranks-span-two",
        _("a straight judged by its two ends alone"),
        "hand",
        THREE_CARDS.renaming(
            {"pair": "straight"}, when=lambda cards: max(values(cards)) - min(values(cards)) == 2
        ),
        hands("2♠ 2♥ 4♠"),
        NEAR_MISS,
        _("Try a pair whose ranks span as much as a straight's do."),
    ),
    MistakeEntry(
        "third-suit-ignored",
        _("the last card's suit never looked at"),
        "hand",
        THREE_CARDS.renaming(
            {"high_card": "flush", "straight": "straight_flush"},
            when=lambda cards: cards[0][0] == cards[1][0],
        ),
        hands("2♠ 3♠ 5♥"),
        NEAR_MISS,
        _("Spoil a flush with its last card."),
    ),
]
