from .card import Card
from .category import Category
from .deck import deal, fresh_deck, fresh_deck_with_joker, shuffled
from .game import draw_game
from .hand import Hand, compare
from .joker import JOKER, Joker
from .notations import compact_notation, long_notation

__all__ = [
    "JOKER",
    "Card",
    "Category",
    "Hand",
    "Joker",
    "compact_notation",
    "compare",
    "deal",
    "draw_game",
    "fresh_deck",
    "fresh_deck_with_joker",
    "long_notation",
    "shuffled",
]
