"""Every combination of ranks that a game of blackjack can reach."""

import random
from collections.abc import Iterator
from functools import cache

from kata.adapter.call import Call
from kata.cards import RANKS, SUITS
from stages.s8_1_blackjack.hand import BEST_SCORE, POINTS

FACES = frozenset("JQK")
MOST_CARDS = 11
ALL_HANDS = 13_189
SMALL_HANDS = 546  # Of two or three cards.

Ranks = tuple[str, ...]


def score_calls(most_cards: int) -> Iterator[Call]:
    """Small hands first, and aces last within a size, so that a mistake shows first on its own."""
    for size in range(2, most_cards + 1):
        yield from _calls(size)


@cache
def _calls(size: int) -> list[Call]:
    chance = random.Random(size)
    calls = []
    for ranks in sorted(_reachable(size), key=lambda r: (r.count("A"), not FACES.isdisjoint(r))):
        # Equal ranks are neighbours, so they get different suits.
        suits = chance.sample(SUITS, len(SUITS)) * size
        cards = list(zip(suits, ranks, strict=False))
        chance.shuffle(cards)
        calls.append(Call("blackjack_score", (tuple(cards),)))
    return calls


@cache
def _reachable(size: int) -> list[Ranks]:
    """In ascending order: drawing the highest card last, with aces as 1, reaches the most."""
    if size == 1:
        return [(rank,) for rank in RANKS]
    return [
        (*ranks, rank)
        for ranks in _reachable(size - 1)
        if sum(map(POINTS.__getitem__, ranks)) < BEST_SCORE
        for rank in RANKS[RANKS.index(ranks[-1]) :]
        if ranks.count(rank) < len(SUITS)
    ]
