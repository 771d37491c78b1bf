from dataclasses import dataclass

from . import three_card, two_card
from .card import Card
from .category import Category
from .ranks import values


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        if len(self.cards) not in (2, 3):
            raise ValueError(f"a hand has 2 or 3 cards, not {len(self.cards)}")
        for card in self.cards:
            if self.cards.count(card) > 1:
                raise ValueError(f"{card.notation} is in the hand twice")

    @property
    def category(self) -> Category:
        if len(self.cards) == 2:
            return two_card.category(self.cards)
        return three_card.category(self.cards)

    @property
    def strength(self) -> tuple[int, ...]:
        """Sorts as the hands do: by category, then card by card."""
        if len(self.cards) != 2:
            raise NotImplementedError("only two-card hands can be compared")
        return (two_card.WEAKEST_FIRST.index(self.category), *values(self.cards))


def compare(first: Hand, second: Hand) -> int:
    """Positive if the first hand is stronger, negative if it is weaker, 0 for a draw."""
    if first.strength == second.strength:
        return 0
    return 1 if first.strength > second.strength else -1
