from dataclasses import dataclass


@dataclass(frozen=True)
class Joker:
    """Not a Card: it has no suit and no rank, and mypy stops us asking for them."""


JOKER = Joker()
