"""The named wrong solutions of assignment 7-1, each with the example that exposes it.

An entry gives an id, a name, the adapter function that it spoils, its wrong answer, the example,
a gentle nudge and a stronger one.
"""

from cardgames.cards import JOKER, RANKS, Cards
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import ENDS, EVERY_ANSWER, JOKER_POKER, JOKERS_CHOICE
from kata.text import _


def _has_joker(cards: Cards) -> bool:
    return JOKER in cards


def _joker_fills_a_gap(cards: Cards) -> bool:
    places = [RANKS.index(card[1]) for card in cards if card != JOKER]
    return JOKER in cards and max(places) - min(places) == 4


MISTAKES = [
    MistakeEntry(
        "joker-makes-two-pair",
        _("a pair and the joker taken for two pair"),
        "joker_hand",
        JOKER_POKER.renaming({"three_of_a_kind": "two_pair"}, when=_has_joker),
        hands("A♠ A♥ 2♠ 3♠ joker"),
        JOKERS_CHOICE,
        _("Add the joker to a pair. It has two choices."),
    ),
    MistakeEntry(
        "joker-makes-full-house",
        _("three of a kind and the joker taken for a full house"),
        "joker_hand",
        JOKER_POKER.renaming({"four_of_a_kind": "full_house"}, when=_has_joker),
        hands("A♠ A♥ A♣ 2♠ joker"),
        JOKERS_CHOICE,
        _("Add the joker to three of a kind. It has two choices."),
    ),
    MistakeEntry(
        "joker-never-a-held-card",
        _("the joker never stands for a card already held"),
        "joker_hand",
        JOKER_POKER.renaming({"five_of_a_kind": "four_of_a_kind"}),
        hands("A♠ A♥ A♣ A♦ joker"),
        EVERY_ANSWER,
        _("One category cannot be made without the joker."),
    ),
    MistakeEntry(
        "joker-only-at-the-ends",
        _("the joker never fills a gap in a straight"),
        "joker_hand",
        JOKER_POKER.renaming(
            {"straight": "pair", "straight_flush": "flush"}, when=_joker_fills_a_gap
        ),
        hands("A♠ 2♠ joker 4♠ 5♥"),
        JOKERS_CHOICE,
        _("Where in a straight can the joker stand?"),
    ),
    MistakeEntry(
        "joker-has-no-suit",
        _("the joker never completes a flush"),
        "joker_hand",
        JOKER_POKER.renaming(
            {"flush": "pair", "straight_flush": "straight", "royal_flush": "pair"}, when=_has_joker
        ),
        hands("A♠ 2♠ 3♠ 6♠ joker"),
        JOKERS_CHOICE,
        _("The joker stands for a suit as well as a rank."),
    ),
    MistakeEntry(
        "ace-high-straight",
        _("10-J-Q-K-A taken for a straight"),
        "joker_hand",
        JOKER_POKER.imagining_a_straight("10 J Q K A"),
        hands("10♠ J♠ Q♠ K♠ A♥"),
        ENDS,
        _("One straight of standard poker is none by the house rules."),
    ),
    MistakeEntry(
        "royal-flush-missed",
        _("a royal flush taken for a flush"),
        "joker_hand",
        JOKER_POKER.renaming({"royal_flush": "flush"}),
        hands("10♠ J♠ Q♠ K♠ A♠"),
        EVERY_ANSWER,
        _("In just one category the ace follows the king."),
    ),
]
