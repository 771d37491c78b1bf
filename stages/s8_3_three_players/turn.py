from collections.abc import Callable
from enum import StrEnum, auto

from .deck import deal
from .hand import BEST_SCORE, Cards, Hand


class Choice(StrEnum):
    HIT = auto()
    STAND = auto()


# Whoever chooses for a hand: a person, the dealer or a test.
Player = Callable[[Hand], Choice]
# Is shown the hand after each card that it draws.
Watcher = Callable[[Hand], None]


def unwatched(hand: Hand) -> None:
    pass


def take_turn(
    hand: Hand, deck: Cards, player: Player, watch: Watcher = unwatched
) -> tuple[Hand, Cards]:
    """The finished hand, and the deck that is left."""
    while hand.score < BEST_SCORE and player(hand) is Choice.HIT:
        drawn, deck = deal(deck, 1)
        hand = Hand(hand.cards + drawn)
        watch(hand)
    return hand, deck
