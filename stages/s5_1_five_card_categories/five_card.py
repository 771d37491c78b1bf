from collections.abc import Sequence

from .card import Card
from .category import Category
from .ranks import group_sizes, is_straight
from .suits import is_flush

BY_GROUP_SIZES = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


def category(cards: Sequence[Card]) -> Category:
    straight = is_straight(cards)
    flush = is_flush(cards)
    if straight and flush:
        return Category.STRAIGHT_FLUSH
    if flush:
        return Category.FLUSH
    if straight:
        return Category.STRAIGHT
    # Straights and flushes have five different ranks, so they hide none of these.
    return BY_GROUP_SIZES[group_sizes(cards)]
