import random
from collections.abc import Sequence
from typing import TypeVar

from .card import RANKS, Card, Rank, Suit
from .joker import JOKER, Joker

T = TypeVar("T")

SUIT_ORDER: tuple[Suit, ...] = ("♥", "♦", "♣", "♠")
RANK_ORDER: tuple[Rank, ...] = (*RANKS[1:], "A")


def fresh_deck() -> tuple[Card, ...]:
    return tuple(Card(suit, rank) for suit in SUIT_ORDER for rank in RANK_ORDER)


def fresh_deck_with_joker() -> tuple[Card | Joker, ...]:
    return (*fresh_deck(), JOKER)


def shuffled(deck: Sequence[T], seed: int | None = None) -> tuple[T, ...]:
    """The same seed gives the same order. Without one, every call differs."""
    cards = list(deck)
    random.Random(seed).shuffle(cards)
    return tuple(cards)


def deal(deck: tuple[T, ...], count: int = 5) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The top cards, and the deck that is left."""
    if not 0 <= count <= len(deck):
        raise ValueError(f"cannot deal {count} cards from {len(deck)}")
    return deck[:count], deck[count:]
