from collections.abc import Sequence

from .card import Card


def is_flush(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == 1
