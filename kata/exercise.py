"""An exercise is what a project is about. It is handed to the engines, which know none."""

from collections.abc import Sequence

from kata import checker
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker.results import CheckResult
from kata.checker.sitting import Sitting
from kata.errors import KataError
from kata.text import _

UNKNOWN = _("there is no assignment '{typed}' (choose from {ids}).")


class Exercise:
    """An exercise has assignments, each with its functions and its exam."""

    assignments: Sequence[Assignment] = ()

    def find(self, typed: str) -> Assignment:
        """Return the assignment with this id."""
        by_id = {each.id: each for each in self.assignments}
        if typed not in by_id:
            raise KataError(UNKNOWN.format(typed=typed, ids=", ".join(by_id)))
        return by_id[typed]

    def last_started(self, solution: Solution) -> Assignment:
        """Return the last assignment that the solution's answers show an attempt at."""
        started = (a for a in reversed(self.assignments) if Sitting(a, solution).shows_a_start())
        return next(started, self.assignments[0])

    def check(
        self, solution: Solution, target: Assignment | None, options: checker.Options
    ) -> CheckResult:
        """Check a solution up to the target, which is by default the last that it has started."""
        return checker.check(solution, target or self.last_started(solution), options)
