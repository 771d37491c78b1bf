"""The rules of the draw game. Nothing here shuffles, asks or prints."""

from collections.abc import Callable

from .card import Card
from .deck import deal
from .hand import Hand
from .joker import Joker
from .notations import long_notation

Cards = tuple[Card | Joker, ...]
# A player looks at a hand, and answers with the cards to discard.
Player = Callable[[Hand], Cards]


def draw_game(deck: Cards, first: Player, second: Player) -> tuple[Hand, Hand]:
    """The two hands that reach the showdown."""
    first_cards, deck = deal(deck)
    second_cards, deck = deal(deck)
    first_hand, deck = _exchange(first, Hand(first_cards), deck)
    second_hand, _ = _exchange(second, Hand(second_cards), deck)
    return first_hand, second_hand


def _exchange(player: Player, hand: Hand, deck: Cards) -> tuple[Hand, Cards]:
    """The new hand, and the deck that is left."""
    discards = player(hand)
    for card in discards:
        if card not in hand.cards:
            raise ValueError(f"the {long_notation(card, 'en')} is not in the hand")
    kept = tuple(card for card in hand.cards if card not in discards)
    drawn, rest = deal(deck, len(discards))
    return Hand(kept + drawn), rest
