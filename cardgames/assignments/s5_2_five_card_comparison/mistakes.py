"""The named wrong solutions of assignment 5-2, each with the example that exposes it."""

from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CATEGORY_ORDER,
    CLOSE_CALL,
    ENDS,
    EVERY_ANSWER,
    FIVE_CARDS,
    STRAIGHTS,
    WHAT_DECIDES,
    highest_first,
    values,
)
from kata.text import _

MISTAKES = [
    MistakeEntry(
        "three-card-order-kept",
        _("a straight placed above a flush"),
        "compare",
        FIVE_CARDS.misplacing("straight", past=["flush"]),
        hands("2♠ 3♠ 4♠ 5♠ 6♥ vs 2♣ 3♣ 4♣ 5♣ 7♣"),
        CATEGORY_ORDER,
        _("Let a straight meet a flush."),
    ),
    MistakeEntry(
        "full-house-by-highest-card",
        _("a full house ranked by its highest card"),
        "compare",
        FIVE_CARDS.breaking_ties(["full_house"], by=highest_first),
        hands("2♠ 2♥ 2♣ 5♠ 5♥ vs 3♠ 3♥ 3♣ 4♠ 4♥"),
        WHAT_DECIDES,
        _("Between full houses, give the lower three the highest pair."),
    ),
    MistakeEntry(
        "kickers-before-the-pair",
        _("a pair ranked by its highest card"),
        "compare",
        FIVE_CARDS.breaking_ties(["pair"], by=highest_first),
        hands("2♠ 2♥ 3♣ 4♠ 6♠ vs 3♠ 3♥ 2♣ 4♥ 5♥"),
        WHAT_DECIDES,
        _("Give the lower pair the highest kicker."),
    ),
    MistakeEntry(
        "lower-pair-ignored",
        _("the kicker compared in place of the lower pair"),
        "compare",
        FIVE_CARDS.breaking_ties(
            ["two_pair"], by=lambda cards: (values(cards)[0], values(cards)[4])
        ),
        hands("4♠ 4♥ 3♠ 3♥ 2♠ vs 4♣ 4♦ 2♥ 2♣ 3♣"),
        CLOSE_CALL,
        _("Let two pairs tie on the higher pair, and give the loser the better kicker."),
    ),
    MistakeEntry(
        "five-high-ranked-by-ace",
        _("5-4-3-2-A ranked by its ace"),
        "compare",
        FIVE_CARDS.breaking_ties(STRAIGHTS, by=values),
        hands("A♠ 2♠ 3♠ 4♠ 5♥ vs 2♥ 3♥ 4♥ 5♠ 6♠"),
        ENDS,
        _("Let the straight in which the ace is low meet another straight."),
    ),
    MistakeEntry(
        "last-card-ignored",
        _("the last card never compared"),
        "compare",
        FIVE_CARDS.breaking_ties(
            ["high_card", "pair", "two_pair", "flush"], by=lambda cards: values(cards)[:4]
        ),
        hands("2♠ 2♥ 3♠ 3♥ 5♠ vs 2♣ 2♦ 3♣ 3♦ 4♠"),
        CLOSE_CALL,
        _("Try two hands in which only the very last kicker differs."),
    ),
    MistakeEntry(
        "suits-break-five-card-ties",
        _("suits break ties"),
        "compare",
        FIVE_CARDS.letting_suits_decide,
        hands("2♠ 3♠ 4♠ 5♠ 7♥ vs 2♥ 3♥ 4♥ 5♥ 7♠"),
        EVERY_ANSWER,
        _("Try two hands that differ only in their suits."),
    ),
]
