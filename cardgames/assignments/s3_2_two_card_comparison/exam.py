"""The exam of assignment 3-2 asks which of any two two-card hands wins."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cardgames.poker.comparing import StandardComparisonExam
from kata.exam import Case, Sweep
from kata.text import Text, _

ACROSS_CATEGORIES = _("{sweep}, where the categories differ")
WITHIN_CATEGORIES = _("{sweep}, where the categories are the same")


class TwoCardComparison(StandardComparisonExam):
    size = 2
    category_order = _(
        "The higher category wins: straight flush, pair, straight, flush, high card."
    )

    def sweeps(self, full: bool) -> list[Sweep]:
        sweeps = [self._pairs(WITHIN_CATEGORIES, same_category=True), self.across_categories()]
        return [*sweeps, self.every_matchup()] if full else sweeps

    def across_categories(self) -> Sweep:
        """Return the sweep that 3-1 asks for too."""
        return replace(self._pairs(ACROSS_CATEGORIES, same_category=False), is_shared=True)

    def _pairs(self, wording: Text, same_category: bool) -> Sweep:
        categories = [strength[0] for strength in self.ladder().strengths]
        within = sum(count**2 for count in Counter(categories).values())

        def cases() -> Iterator[Case]:
            rungs = product(range(len(categories)), repeat=2)
            return self.matchups(
                (a, b) for a, b in rungs if (categories[a] == categories[b]) == same_category
            )

        description = wording.format(sweep=self.every_pair().description)
        return Sweep(description, within if same_category else len(categories) ** 2 - within, cases)


EXAM = TwoCardComparison
