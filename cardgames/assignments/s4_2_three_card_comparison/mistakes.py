"""The named wrong solutions of assignment 4-2, each with the example that exposes it."""

from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CATEGORY_ORDER,
    CLOSE_CALL,
    ENDS,
    EVERY_ANSWER,
    STRAIGHTS,
    THREE_CARDS,
    WHAT_DECIDES,
    values,
)
from kata.text import _

MISTAKES = [
    MistakeEntry(
        "three-of-a-kind-below-flush",
        _("three of a kind placed below a flush"),
        "compare",
        THREE_CARDS.misplacing("three_of_a_kind", past=["straight", "flush"]),
        hands("2♠ 2♥ 2♦ vs 2♣ 3♣ 5♣"),
        CATEGORY_ORDER,
        _("Three of a kind is stronger here than with five cards."),
    ),
    MistakeEntry(
        "two-card-order-kept",
        _("a pair still above a straight and a flush"),
        "compare",
        THREE_CARDS.misplacing("pair", past=["straight", "flush"]),
        hands("2♠ 2♥ 3♠ vs 2♣ 3♣ 5♣"),
        CATEGORY_ORDER,
        _("Which category has moved since two-card poker?"),
    ),
    MistakeEntry(
        "flush-above-straight",
        _("a flush placed above a straight"),
        "compare",
        THREE_CARDS.misplacing("flush", past=["straight"]),
        hands("2♠ 3♠ 4♥ vs 2♣ 3♣ 5♣"),
        CATEGORY_ORDER,
        _("Let a straight meet a flush."),
    ),
    MistakeEntry(
        "odd-card-before-pair",
        _("the odd card compared before the pair"),
        "compare",
        THREE_CARDS.breaking_ties(["pair"], by=lambda cards: values(cards)[::-1]),
        hands("2♠ 2♥ 4♦ vs 3♠ 3♥ 2♦"),
        WHAT_DECIDES,
        _("Give the lower pair the higher odd card."),
    ),
    MistakeEntry(
        "odd-card-ignored",
        _("the odd card never compared"),
        "compare",
        THREE_CARDS.breaking_ties(["pair"], by=lambda cards: values(cards)[0]),
        hands("2♠ 2♥ 4♠ vs 2♣ 2♦ 3♠"),
        CLOSE_CALL,
        _("Both hands can hold a pair of the same rank."),
    ),
    MistakeEntry(
        "three-two-ace-ranked-by-ace",
        _("3-2-A ranked by its ace"),
        "compare",
        THREE_CARDS.breaking_ties(STRAIGHTS, by=values),
        hands("A♠ 2♠ 3♥ vs 2♥ 3♠ 4♠"),
        ENDS,
        _("Let the straight in which the ace is low meet another straight."),
    ),
    MistakeEntry(
        "third-card-ignored",
        _("only the two higher cards compared"),
        "compare",
        THREE_CARDS.breaking_ties(["high_card", "flush"], by=lambda cards: values(cards)[:2]),
        hands("6♠ 5♠ 3♥ vs 6♥ 5♥ 2♠"),
        CLOSE_CALL,
        _("Try two high cards that differ as late as they can."),
    ),
    MistakeEntry(
        "suits-break-three-card-ties",
        _("suits break ties"),
        "compare",
        THREE_CARDS.letting_suits_decide,
        hands("2♠ 2♥ 3♠ vs 2♣ 2♦ 3♥"),
        EVERY_ANSWER,
        _("Try two hands that differ only in their suits."),
    ),
]
