"""Deals two hands of chosen strengths from one deck."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations, product
from operator import itemgetter
from typing import Protocol, TypeVar

from kata.cards import Cards

T = TypeVar("T")
Strength = tuple[int, ...]
Matchup = tuple[Cards, Cards]

# No strength of two or three cards has more hands, so for those the search is complete.
MOST_HANDS_SEARCHED = 64


class Ladder(Protocol):
    """Every strength of a game, weakest first."""

    strengths: list[Strength]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        """Suits and card order vary. None if one deck cannot hold both strengths."""


class HandLadder:
    """A ladder that holds the hands of each strength."""

    def __init__(self, hands: Iterable[Cards], strength: Callable[[Cards], Strength]) -> None:
        by_strength = defaultdict(list)
        for hand in hands:
            by_strength[strength(hand)].append(hand)
        self.strengths = sorted(by_strength)
        self.hands = [by_strength[strength] for strength in self.strengths]
        size = len(self.hands[0][0])
        self._orders = [itemgetter(*order) for order in permutations(range(size))]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        firsts, seconds = self.hands[first], self.hands[second]
        a, b = _any(firsts, chance), _any(seconds, chance)
        if not set(a).isdisjoint(b):
            apart = _first_apart(_some(firsts, chance), _some(seconds, chance))
            if apart is None:
                return None
            a, b = apart
        return _any(self._orders, chance)(a), _any(self._orders, chance)(b)


def _first_apart(firsts: list[Cards], seconds: list[Cards]) -> Matchup | None:
    # A card that all of one side hold, such as the joker, rules most hands out without a search.
    in_every_second = set(seconds[0]).intersection(*seconds)
    possible = product(filter(in_every_second.isdisjoint, firsts), seconds)
    return next(((a, b) for a, b in possible if set(a).isdisjoint(b)), None)


def _any(items: Sequence[T], chance: random.Random) -> T:
    """Several times as quick as `choice`, which was a third of the work of dealing."""
    return items[int(chance.random() * len(items))]


def _some(hands: Sequence[Cards], chance: random.Random) -> list[Cards]:
    start = chance.randrange(len(hands))
    return [*hands[start:], *hands[:start]][:MOST_HANDS_SEARCHED]
