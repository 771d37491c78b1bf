"""The exam of assignment 5-2 asks which of two five-card hands wins."""

from functools import cache

from cardgames.cards import read_cards
from cardgames.functions import call_to
from cardgames.poker.comparing import StandardComparisonExam, strength_of
from cardgames.poker.dealing import PatternLadder
from kata.exam import Case, Sweep
from kata.text import _


@cache
def _ladder() -> PatternLadder:
    return PatternLadder(strength_of)


class FiveCardComparison(StandardComparisonExam):
    size = 5
    smaller_call = call_to("compare", (read_cards("2♠ 2♥"), read_cards("3♠ 5♥")))
    needs_parent = True
    category_order = _(
        "The higher category wins: straight flush, four of a kind, full house, flush, straight,"
        " three of a kind, two pair, pair, high card."
    )

    def ladder(self) -> PatternLadder:
        return _ladder()

    def hallmark(self) -> Case | None:
        """Let a flush meet a straight, which it would lose to with fewer cards."""
        flush, straight = read_cards("2♠ 4♠ 6♠ 8♠ 10♠"), read_cards("9♥ 10♦ J♣ Q♥ K♦")
        return self.case(call_to("compare", (flush, straight)))

    def sweeps(self, full: bool) -> list[Sweep]:
        return [self.nearby(repeats=4, sample=48) if full else self.nearby(repeats=1, sample=1)]


EXAM = FiveCardComparison
