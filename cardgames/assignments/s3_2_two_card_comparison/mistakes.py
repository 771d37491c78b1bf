"""The named wrong solutions of assignment 3-2, each with the example that exposes it.

An entry gives an id, a name, the adapter function that it spoils, its wrong answer, the example,
a gentle nudge and a stronger one.
"""

from cardgames.cards import RANKS
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CARD_ORDER,
    CLOSE_CALL,
    ENDS,
    EVERY_ANSWER,
    ODD_RANKS,
    STRAIGHTS,
    TWO_CARDS,
    WHAT_DECIDES,
    as_given,
    values,
)
from kata.text import _

CARD_BY_CARD = ("high_card", "flush")

MISTAKES = [
    MistakeEntry(
        "two-ace-ranked-by-ace",
        _("2-A ranked by its ace"),
        "compare",
        TWO_CARDS.breaking_ties(STRAIGHTS, by=values),
        hands("A♠ 2♥ vs 2♠ 3♥"),
        ENDS,
        _("Let the straight in which the ace is low meet another straight."),
    ),
    MistakeEntry(
        "aces-the-lowest-pair",
        _("aces taken for the weakest pair"),
        "compare",
        TWO_CARDS.breaking_ties(["pair"], by=lambda cards: RANKS.index(cards[0][1])),
        hands("A♠ A♥ vs 2♠ 2♥"),
        ENDS,
        _("Let the strongest pair meet another pair."),
    ),
    MistakeEntry(
        "suits-break-ties",
        _("suits break ties"),
        "compare",
        TWO_CARDS.letting_suits_decide,
        hands("2♠ 2♥ vs 2♣ 2♦"),
        EVERY_ANSWER,
        _("Try two hands that differ only in their suits."),
    ),
    MistakeEntry(
        "only-the-higher-card",
        _("only the higher card compared"),
        "compare",
        TWO_CARDS.breaking_ties(CARD_BY_CARD, by=lambda cards: values(cards)[0]),
        hands("5♠ 3♥ vs 5♥ 2♠"),
        CLOSE_CALL,
        _("What decides when the higher cards are equal?"),
    ),
    MistakeEntry(
        "ranks-added-up",
        _("the ranks added up"),
        "compare",
        TWO_CARDS.breaking_ties(CARD_BY_CARD, by=lambda cards: sum(values(cards))),
        hands("6♠ 2♥ vs 5♠ 3♥"),
        WHAT_DECIDES,
        _("Give one hand both the highest card and the lowest."),
    ),
    MistakeEntry(
        "compared-as-given",
        _("the cards compared in the order given"),
        "compare",
        TWO_CARDS.breaking_ties(CARD_BY_CARD, by=as_given),
        hands("2♠ 5♥ vs 4♠ 2♥"),
        CARD_ORDER,
        _("Between two high cards, write the winner's lower card first."),
    ),
    MistakeEntry(
        "ranks-compared-as-text",
        _("the ranks of pairs compared as text"),
        "compare",
        TWO_CARDS.breaking_ties(["pair"], by=lambda cards: cards[0][1]),
        hands("10♠ 10♥ vs 2♠ 2♥"),
        ODD_RANKS,
        _("Find two pairs whose ranks a dictionary would put the other way round."),
    ),
]
