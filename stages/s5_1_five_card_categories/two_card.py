from collections.abc import Sequence

from .card import Card
from .category import Category
from .ranks import is_straight

WEAKEST_FIRST = (
    Category.HIGH_CARD,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.PAIR,
    Category.STRAIGHT_FLUSH,
)


def category(cards: Sequence[Card]) -> Category:
    first, second = cards
    straight = is_straight(cards)
    flush = first.has_same_suit(second)
    if straight and flush:
        return Category.STRAIGHT_FLUSH
    if first.has_same_rank(second):
        return Category.PAIR
    if straight:
        return Category.STRAIGHT
    if flush:
        return Category.FLUSH
    return Category.HIGH_CARD
