from collections import Counter
from collections.abc import Sequence

from .card import RANKS, Card
from .category import fits_a_flush

SUITS_WEAKEST_FIRST = ("♣", "♦", "♥", "♠")


def tie_breakers(cards: Sequence[Card]) -> tuple[int, int]:
    """One card settles every tie: by its suit first in a flush, otherwise by its rank first."""
    rank, suit = _rank_and_suit(deciding_card(cards))
    return (suit, rank) if fits_a_flush(cards) else (rank, suit)


def deciding_card(cards: Sequence[Card]) -> Card:
    """The best card of the largest group."""
    groups = Counter(card.rank for card in cards)
    return max(cards, key=lambda card: (groups[card.rank], _rank_and_suit(card)))


def _rank_and_suit(card: Card) -> tuple[int, int]:
    return RANKS.index(card.rank), SUITS_WEAKEST_FIRST.index(card.suit)
