from collections.abc import Sequence

from .card import Card
from .category import Category
from .ranks import is_straight
from .suits import is_flush

WEAKEST_FIRST = (
    Category.HIGH_CARD,
    Category.PAIR,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.THREE_OF_A_KIND,
    Category.STRAIGHT_FLUSH,
)


def category(cards: Sequence[Card]) -> Category:
    different_ranks = len({card.rank for card in cards})
    straight = is_straight(cards)
    flush = is_flush(cards)
    if straight and flush:
        return Category.STRAIGHT_FLUSH
    if different_ranks == 1:
        return Category.THREE_OF_A_KIND
    if straight:
        return Category.STRAIGHT
    if flush:
        return Category.FLUSH
    if different_ranks == 2:
        return Category.PAIR
    return Category.HIGH_CARD
