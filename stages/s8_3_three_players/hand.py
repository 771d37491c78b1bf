from dataclasses import dataclass

from .card import RANKS, Card

Cards = tuple[Card, ...]

BEST_SCORE = 21
POINTS = {rank: min(number, 10) for number, rank in enumerate(RANKS, start=1)}
ACE_BONUS = 10


@dataclass(frozen=True)
class Hand:
    cards: Cards

    @property
    def score(self) -> int:
        low = sum(POINTS[card.rank] for card in self.cards)
        # Two aces at 11 would make 22, so at most one ever gets the bonus.
        high = low + ACE_BONUS
        has_ace = any(card.rank == "A" for card in self.cards)
        return high if has_ace and high <= BEST_SCORE else low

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
