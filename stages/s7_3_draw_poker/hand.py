from dataclasses import dataclass

from .card import Card
from .category import HAND_SIZE, Category, best_category
from .joker import JOKER, Joker
from .notations import long_notation
from .tie_breakers import tie_breakers


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card | Joker, ...]

    def __post_init__(self) -> None:
        if len(self.cards) != HAND_SIZE:
            raise ValueError(f"a hand has {HAND_SIZE} cards, not {len(self.cards)}")
        for card in self.cards:
            if self.cards.count(card) > 1:
                raise ValueError(f"the {long_notation(card, 'en')} is in the hand twice")

    @property
    def without_joker(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if isinstance(card, Card))

    @property
    def category(self) -> Category:
        return best_category(self.without_joker, jokers=self.cards.count(JOKER))

    @property
    def strength(self) -> tuple[int, ...]:
        """Sorts as the hands do: by category, then the joker loses, then by the tie-breakers."""
        if JOKER in self.cards:
            # The other hand cannot hold the joker too, so nothing is left to decide.
            return (self.category.value, 0)
        return (self.category.value, 1, *tie_breakers(self.without_joker))


def compare(first: Hand, second: Hand) -> int:
    """Positive if the first hand wins, negative if it loses. Hands from one deck never draw."""
    for card in first.cards:
        if card in second.cards:
            raise ValueError(f"the {long_notation(card, 'en')} is in both hands")
    return 1 if first.strength > second.strength else -1
