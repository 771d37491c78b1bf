from .card import Card
from .deck import deal, fresh_deck, fresh_deck_with_joker, shuffled
from .joker import JOKER, Joker
from .notations import compact_notation, long_notation

__all__ = [
    "JOKER",
    "Card",
    "Joker",
    "compact_notation",
    "deal",
    "fresh_deck",
    "fresh_deck_with_joker",
    "long_notation",
    "shuffled",
]
