from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto

from .deck import deal
from .hand import BEST_SCORE, POINTS, Cards, Hand


class Choice(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()


# Whoever chooses for a hand: a person, the dealer or a test.
Player = Callable[[Hand], Choice]
# Is shown the hand after each card that it draws.
Watcher = Callable[[Hand], None]


def unwatched(hand: Hand) -> None:
    pass


def offers(hand: Hand) -> tuple[Choice, ...]:
    """Empty when there is nothing to ask."""
    first, second, *drawn = hand.cards
    if hand.score >= BEST_SCORE or (hand.is_split and first.rank == "A"):
        return ()
    if drawn:
        return (Choice.HIT, Choice.STAND)
    if hand.is_split:
        return (Choice.HIT, Choice.STAND, Choice.DOUBLE)
    if POINTS[first.rank] != POINTS[second.rank]:
        return (Choice.HIT, Choice.STAND, Choice.DOUBLE, Choice.SURRENDER)
    return tuple(Choice)


def take_turn(
    hand: Hand, deck: Cards, player: Player, watch: Watcher = unwatched
) -> tuple[tuple[Hand, ...], Cards]:
    """The finished hand, or two after a split, and the deck that is left."""
    match _choice(hand, player):
        case Choice.HIT:
            hand, deck = _draw(hand, deck, watch)
            return take_turn(hand, deck, player, watch)
        case Choice.STAND:
            return (hand,), deck
        case Choice.DOUBLE:
            hand, deck = _draw(replace(hand, stake=2), deck, watch)
            return (hand,), deck
        case Choice.SPLIT:
            return _split(hand, deck, player, watch)
        case Choice.SURRENDER:
            return (replace(hand, is_surrendered=True),), deck


def _choice(hand: Hand, player: Player) -> Choice:
    if not offers(hand):
        return Choice.STAND
    choice = player(hand)
    if choice not in offers(hand):
        raise ValueError(f"{choice} is not on offer")
    return choice


def _split(
    pair: Hand, deck: Cards, player: Player, watch: Watcher
) -> tuple[tuple[Hand, ...], Cards]:
    hands: tuple[Hand, ...] = ()
    for card in pair.cards:
        hand, deck = _draw(Hand((card,), is_split=True), deck, watch)
        finished, deck = take_turn(hand, deck, player, watch)
        hands += finished
    return hands, deck


def _draw(hand: Hand, deck: Cards, watch: Watcher) -> tuple[Hand, Cards]:
    drawn, deck = deal(deck, 1)
    hand = replace(hand, cards=hand.cards + drawn)
    watch(hand)
    return hand, deck
