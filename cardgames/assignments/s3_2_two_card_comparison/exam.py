"""The exam of assignment 3-2 asks which of any two two-card hands wins."""

from cardgames.poker.comparing import StandardComparisonExam
from kata.exam import Sweep
from kata.text import _


class TwoCardComparison(StandardComparisonExam):
    size = 2
    category_order = _(
        "The higher category wins: straight flush, pair, straight, flush, high card."
    )

    def sweeps(self, full: bool) -> list[Sweep]:
        return [self.every_pair(), self.every_matchup()] if full else [self.every_pair()]


EXAM = TwoCardComparison
