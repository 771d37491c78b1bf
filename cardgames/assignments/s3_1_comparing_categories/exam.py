"""The exam of assignment 3-1 asks which of two two-card hands of different categories wins."""

from cardgames.assignments.s3_2_two_card_comparison.exam import ACROSS_CATEGORIES, TwoCardComparison
from cardgames.kinds import DRAW
from kata.exam import Case, Sweep


class ComparingCategories(TwoCardComparison):
    """The exam of 3-2, less the hands of one category, which 3-1 leaves open."""

    def sweeps(self, full: bool) -> list[Sweep]:
        if not full:
            return [self.across_categories()]
        every = self.every_matchup()
        description = ACROSS_CATEGORIES.format(sweep=every.description)
        covered = Sweep(
            description, every.estimated_size, lambda: filter(self.covers, every.cases())
        )
        return [self.across_categories(), covered]

    def parents_answer(self, case: Case) -> None:
        return None

    def covers(self, case: Case) -> bool:
        return self.by_category_alone(case) != DRAW


EXAM = ComparingCategories
