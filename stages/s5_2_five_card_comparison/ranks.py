from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .card import RANKS, Card

ACE_LOW = {rank: value for value, rank in enumerate(RANKS, start=1)}
ACE_HIGH = ACE_LOW | {"A": 14}


def values(cards: Sequence[Card]) -> list[int]:
    """Highest first. The ace is low only where that makes a straight."""
    ace_low = sorted((ACE_LOW[card.rank] for card in cards), reverse=True)
    ace_high = sorted((ACE_HIGH[card.rank] for card in cards), reverse=True)
    return ace_low if _is_run(ace_low) else ace_high


def tie_breakers(cards: Sequence[Card]) -> list[int]:
    """The values in the order they decide: larger groups first, then higher cards."""
    held = values(cards)
    return sorted(held, key=lambda value: (held.count(value), value), reverse=True)


def group_sizes(cards: Sequence[Card]) -> tuple[int, ...]:
    """How many cards share each rank, largest group first: a full house is (3, 2)."""
    return tuple(sorted(Counter(card.rank for card in cards).values(), reverse=True))


def is_straight(cards: Sequence[Card]) -> bool:
    return _is_run(values(cards))


def _is_run(highest_first: list[int]) -> bool:
    return all(higher - lower == 1 for higher, lower in pairwise(highest_first))
