from dataclasses import dataclass

from .card import Card
from .category import Category
from .ranks import is_straight, values

WEAKEST_FIRST = (
    Category.HIGH_CARD,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.PAIR,
    Category.STRAIGHT_FLUSH,
)


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        if len(self.cards) != 2:
            raise ValueError(f"a hand has 2 cards, not {len(self.cards)}")
        for card in self.cards:
            if self.cards.count(card) > 1:
                raise ValueError(f"{card.notation} is in the hand twice")

    @property
    def category(self) -> Category:
        first, second = self.cards
        straight = is_straight(self.cards)
        flush = first.has_same_suit(second)
        if straight and flush:
            return Category.STRAIGHT_FLUSH
        if first.has_same_rank(second):
            return Category.PAIR
        if straight:
            return Category.STRAIGHT
        if flush:
            return Category.FLUSH
        return Category.HIGH_CARD

    @property
    def strength(self) -> tuple[int, ...]:
        """Sorts as the hands do: by category, then card by card."""
        return (WEAKEST_FIRST.index(self.category), *values(self.cards))


def compare(first: Hand, second: Hand) -> int:
    """Positive if the first hand is stronger, negative if it is weaker, 0 for a draw."""
    if first.strength == second.strength:
        return 0
    return 1 if first.strength > second.strength else -1
