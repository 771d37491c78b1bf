"""The exam of assignment 3-1 asks which of two two-card hands of different categories wins."""

from dataclasses import replace
from itertools import product

from cardgames.assignments.s3_2_two_card_comparison.exam import TwoCardComparison
from cardgames.kinds import DRAW
from kata.exam import Case, Sweep
from kata.text import _

ACROSS_CATEGORIES = _("{sweep}, where the categories differ")


class ComparingCategories(TwoCardComparison):
    """The exam of 3-2, less the hands of one category, which 3-1 leaves open."""

    def sweeps(self, full: bool) -> list[Sweep]:
        categories = [strength[0] for strength in self.ladder().strengths]
        rungs = product(range(len(categories)), repeat=2)
        across = [(a, b) for a, b in rungs if categories[a] != categories[b]]
        sweeps = [
            replace(
                self.every_pair(), estimated_size=len(across), cases=lambda: self.matchups(across)
            )
        ]
        if full:
            every = self.every_matchup()
            sweeps.append(replace(every, cases=lambda: filter(self.covers, every.cases())))
        return [
            replace(sweep, description=ACROSS_CATEGORIES.format(sweep=sweep.description))
            for sweep in sweeps
        ]

    def parents_answer(self, case: Case) -> None:
        return None

    def covers(self, case: Case) -> bool:
        return self.by_category_alone(case) != DRAW


EXAM = ComparingCategories
