"""How the scenarios and the checker reach this solution."""

from . import Card


def notation(suit: str, rank: str) -> str:
    return Card(suit, rank).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_suit(Card(*b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_rank(Card(*b))
