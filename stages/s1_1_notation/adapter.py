"""How the scenarios and the checker reach this solution."""

from . import Card


def notation(suit: str, rank: str) -> str:
    return Card(suit, rank).notation
