"""How the scenarios and the checker reach this solution."""

from typing import Any

from . import Card, Category, Hand
from . import compare as compare_hands


def _card(card: Any) -> Card:
    """No type can vouch for text from outside, so the card checks it at run time."""
    return Card(*card)


def notation(suit: str, rank: str) -> str:
    return _card((suit, rank)).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_suit(_card(b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_rank(_card(b))


def hand(cards: list[tuple[str, str]]) -> Category:
    return _hand(cards).category


def compare(a: list[tuple[str, str]], b: list[tuple[str, str]]) -> int:
    return compare_hands(_hand(a), _hand(b))


def _hand(cards: list[tuple[str, str]]) -> Hand:
    return Hand(tuple(_card(card) for card in cards))
