"""How the scenarios and the checker reach this solution."""

from typing import Any

from . import Card


def _card(card: Any) -> Card:
    """No type can vouch for text from outside, so the card checks it at run time."""
    return Card(*card)


def notation(suit: str, rank: str) -> str:
    return _card((suit, rank)).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_suit(_card(b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_rank(_card(b))
