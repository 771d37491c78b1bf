"""How the scenarios and the checker reach this solution."""

from . import Card, Category, Hand
from . import compare as compare_hands


def notation(suit: str, rank: str) -> str:
    return Card(suit, rank).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_suit(Card(*b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_rank(Card(*b))


def hand(cards: list[tuple[str, str]]) -> Category:
    return _hand(cards).category


def compare(a: list[tuple[str, str]], b: list[tuple[str, str]]) -> int:
    return compare_hands(_hand(a), _hand(b))


def _hand(cards: list[tuple[str, str]]) -> Hand:
    return Hand(tuple(Card(*card) for card in cards))
