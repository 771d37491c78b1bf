from dataclasses import dataclass

from .card import RANKS, Card

Cards = tuple[Card, ...]

BEST_SCORE = 21
POINTS = {rank: min(number, 10) for number, rank in enumerate(RANKS, start=1)}


@dataclass(frozen=True)
class Hand:
    cards: Cards

    @property
    def score(self) -> int:
        return sum(POINTS[card.rank] for card in self.cards)

    @property
    def is_bust(self) -> bool:
        return self.score > BEST_SCORE

    def result_against(self, dealer: "Hand") -> int:
        """1 for a win, 0 for a draw, -1 for a loss."""
        if self.is_bust:
            return -1
        if dealer.is_bust or self.score > dealer.score:
            return 1
        return 0 if self.score == dealer.score else -1
