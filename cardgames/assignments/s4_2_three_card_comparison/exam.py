"""The exam of assignment 4-2 asks which of two three-card hands wins."""

from cardgames.cards import read_cards
from cardgames.functions import call_to
from cardgames.poker.comparing import StandardComparisonExam
from kata.exam import Case, Sweep
from kata.text import _


class ThreeCardComparison(StandardComparisonExam):
    size = 3
    needs_parent = True
    smaller_call = call_to("compare", (read_cards("2♠ 2♥"), read_cards("3♠ 5♥")))
    category_order = _(
        "The higher category wins: straight flush, three of a kind, straight, flush, pair,"
        " high card."
    )

    def hallmark(self) -> Case | None:
        """Let a flush meet a pair, which it would lose to with two cards."""
        return self.case(call_to("compare", (read_cards("2♠ 4♠ 7♠"), read_cards("K♥ K♦ 3♣"))))

    def sweeps(self, full: bool) -> list[Sweep]:
        nearby = self.nearby(repeats=3, sample=16)
        return [nearby, self.every_pair()] if full else [nearby]


EXAM = ThreeCardComparison
