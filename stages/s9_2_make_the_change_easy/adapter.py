"""How the scenarios and the checker reach this solution."""

from . import compare, judge


def house_hand(cards: list[tuple[str, str]]) -> str:
    return judge(_written(cards))


def house_compare(a: list[tuple[str, str]], b: list[tuple[str, str]]) -> int:
    return compare(_written(a), _written(b))


def _written(cards: list[tuple[str, str]]) -> str:
    return " ".join(rank + suit for suit, rank in cards)
