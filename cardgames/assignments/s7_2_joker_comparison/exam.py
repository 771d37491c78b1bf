"""The exam of assignment 7-2 asks which of two hands wins by the house rules."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cardgames.cards import JOKER, SUITS, Cards
from cardgames.poker.comparing import ComparisonExam
from cardgames.poker.dealing import HandLadder, Strength, patterns
from kata.exam import Rule, Sweep
from kata.text import _
from stages import s7_2_joker_comparison as poker

JOKER_LOSES = _("Within a category, the hand that holds the joker loses.")
TIE = _("{how} The ace is the weakest rank, and suits run ♠ > ♥ > ♦ > ♣.")
TOP_CARD = _("The top rank decides, then that card's suit.")
PAIR = _("The rank of the (higher) pair decides, then its better suit.")
THREE = _("The rank of the three decides.")
SUIT_FIRST = _("The suit decides first, then the top rank.")
TIE_BREAKS = {
    "HIGH_CARD": TOP_CARD,
    "PAIR": PAIR,
    "TWO_PAIR": PAIR,
    "THREE_OF_A_KIND": THREE,
    "STRAIGHT": TOP_CARD,
    "FLUSH": SUIT_FIRST,
    "FULL_HOUSE": THREE,
    "FOUR_OF_A_KIND": _("The rank of the four decides."),
    "STRAIGHT_FLUSH": SUIT_FIRST,
    "ROYAL_FLUSH": _("The suit decides."),
}
# A straight's strength has one pattern only, which must meet its neighbours in many suits.
STRAIGHT_DEALS = 12


def _hand(cards: Iterable[Any]) -> poker.Hand:
    return poker.Hand(tuple(poker.JOKER if c == JOKER else poker.Card(*c) for c in cards))


def _strength(cards: Cards) -> Strength:
    return _hand(cards).strength


def _hands() -> Iterator[Cards]:
    """Yield deals of every pattern, each in all four suits, since suits break ties here."""
    chance = random.Random(0)
    # Each maps every suit to the one that is `n` places further on in SUITS.
    rotations = [dict(zip(SUITS, SUITS[n:] + SUITS[:n], strict=True)) for n in range(len(SUITS))]
    for pattern in patterns(joker=True):
        hands = [pattern.deal(chance)]
        if _hand(hands[0]).category is poker.Category.STRAIGHT:
            hands += [pattern.deal(chance) for _ in range(STRAIGHT_DEALS)]
        for hand in hands:
            for rotation in rotations:
                yield tuple((rotation.get(suit, suit), rank) for suit, rank in hand)


@cache
def _ladder() -> HandLadder:
    return HandLadder(_hands(), _strength)


class JokerComparison(ComparisonExam):
    function = "joker_compare"
    size = 5
    # Unless it passes, it counts as not started for as long as 7-1 does.
    needs_parent = True
    category_order = _(
        "The higher category wins: five of a kind, royal flush, straight flush, four of a kind,"
        " full house, flush, straight, three of a kind, two pair, pair, high card."
    )

    def strength(self, cards: Cards) -> Strength:
        return _strength(cards)

    def ladder(self) -> HandLadder:
        return _ladder()

    def sweeps(self, full: bool) -> list[Sweep]:
        nearby = self.nearby(repeats=10, sample=24)
        return [nearby, self.every_pair()] if full else [nearby]

    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        if JOKER in first + second:
            return Rule("joker-loses-ties", JOKER_LOSES)
        category = _hand(first).category.name
        how = TIE.format(how=TIE_BREAKS[category])
        return Rule(f"{category.lower().replace('_', '-')}-tie", how)


EXAM = JokerComparison
