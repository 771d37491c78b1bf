"""A player that follows a few rules of thumb."""

from collections import Counter
from itertools import combinations

from .card import Card
from .category import Category, fits_a_flush, fits_a_straight
from .hand import Hand
from .tie_breakers import deciding_card


def choose_discards(hand: Hand) -> tuple[Card, ...]:
    if hand.category.value >= Category.STRAIGHT.value:
        return ()
    # The joker is always worth keeping, so the choice is among the others.
    cards = hand.without_joker
    kept = _groups(cards) or _one_card_short(cards) or (deciding_card(cards),)
    return tuple(card for card in cards if card not in kept)


def _groups(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    groups = Counter(card.rank for card in cards)
    return tuple(card for card in cards if groups[card.rank] > 1)


def _one_card_short(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """All the cards but one, if a lucky draw would make them a flush or a straight."""
    for fits in (fits_a_flush, fits_a_straight):
        for kept in combinations(cards, len(cards) - 1):
            if fits(kept):
                return kept
    return ()
