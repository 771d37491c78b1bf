from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from .card import RANKS, Card

HAND_SIZE = 5
ROYAL_RANKS = frozenset({"10", "J", "Q", "K", "A"})


class Category(Enum):
    """Weakest first, so a higher value wins."""

    HIGH_CARD = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    ROYAL_FLUSH = auto()
    FIVE_OF_A_KIND = auto()


def best_category(cards: Sequence[Card], jokers: int) -> Category:
    """Strongest first, so the first that fits is also the best use of the joker."""
    groups = Counter(card.rank for card in cards)
    largest_group = max(groups.values()) + jokers
    flush = fits_a_flush(cards)
    straight = fits_a_straight(cards)
    if largest_group == 5:
        return Category.FIVE_OF_A_KIND
    if flush and ROYAL_RANKS.issuperset(groups):
        return Category.ROYAL_FLUSH
    if flush and straight:
        return Category.STRAIGHT_FLUSH
    if largest_group == 4:
        return Category.FOUR_OF_A_KIND
    if len(groups) == 2:
        return Category.FULL_HOUSE
    if flush:
        return Category.FLUSH
    if straight:
        return Category.STRAIGHT
    if largest_group == 3:
        return Category.THREE_OF_A_KIND
    if len(groups) == 3:
        return Category.TWO_PAIR
    if largest_group == 2:
        return Category.PAIR
    return Category.HIGH_CARD


def fits_a_flush(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == 1


def fits_a_straight(cards: Sequence[Card]) -> bool:
    """Different ranks within a run of five. If one is missing, the joker fills it."""
    # RANKS starts with the ace, which is always low in this game.
    positions = {RANKS.index(card.rank) for card in cards}
    return len(positions) == len(cards) and max(positions) - min(positions) < HAND_SIZE
