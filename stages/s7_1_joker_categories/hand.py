from dataclasses import dataclass

from .card import Card
from .category import HAND_SIZE, Category, best_category
from .joker import JOKER, Joker
from .notations import long_notation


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
