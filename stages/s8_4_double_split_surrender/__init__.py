from .card import Card
from .deck import deal, fresh_deck, fresh_deck_with_joker, shuffled
from .game import deal_table, play_out
from .hand import Hand
from .joker import JOKER, Joker
from .notations import compact_notation, long_notation
from .turn import Choice, offers

__all__ = [
    "JOKER",
    "Card",
    "Choice",
    "Hand",
    "Joker",
    "compact_notation",
    "deal",
    "deal_table",
    "fresh_deck",
    "fresh_deck_with_joker",
    "long_notation",
    "offers",
    "play_out",
    "shuffled",
]
