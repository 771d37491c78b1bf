"""A goal is a call with its answer, which `kata test` and the watch put to the adapter.

An exercise with no Gherkin gives plain cases:

    CaseGoals(assignment, solved, {assignment: [Case(Call(ADD, (3, 8)), "11")]})
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from pathlib import Path

from kata.assignment import Assignment
from kata.errors import with_advice
from kata.exam import Case
from kata.goals.adapter import Adapter, Interface, cause_of
from kata.testrun.flaws import Flaw
from kata.testrun.results import Tally
from kata.text import Text, _, verbatim

CONTRADICTION = Flaw(
    "contradiction", _("This scenario contradicts the rules, at {call}. {explanation}")
)


class Goal(ABC):
    """One thing that the solution should come to do."""

    # What the history knows it by, from run to run.
    key: str
    # Where it was set. Goals from one source are compared, to tell a pass by luck.
    source: str
    # What it is called if it never ends.
    name: str

    @abstractmethod
    def attempt(self, adapter: Adapter) -> None:
        """Ask the solution, and raise an error unless its answer is right."""

    @abstractmethod
    def explain(self, error: BaseException, folder: Path) -> Text:
        """Return a heading, and then the lines that say how the attempt failed."""


# It is pickled, and reads a folder's goals in the worker. None means that pytest must run them.
Reader = Callable[[Path], Sequence[Goal] | None]


class Goals(ABC):
    """The goals of an assignment and its ancestors, for one run. `solved` are those passed."""

    # Whether they are a handout's examples, which is then what people are told.
    are_examples = False

    def __init__(self, assignment: Assignment, solved: Set[Assignment]) -> None:
        self.assignment = assignment
        self.finished = [each for each in assignment.lineage[:-1] if each in solved]

    @property
    @abstractmethod
    def interface(self) -> Interface:
        """Return the functions that the goals may call."""

    @property
    @abstractmethod
    def reader(self) -> Reader:
        """Return what reads the goals in the worker."""

    @abstractmethod
    def came_with(self, key: str, assignment: Assignment) -> bool:
        """Return whether the assignment set this goal, as opposed to the participant."""

    def pytest_arguments(self, timeout: float) -> list[str]:
        """Return the arguments with which pytest runs the goals, where the reader gives None."""
        return []

    def annotate(self, results: Tally, folder: Path) -> None:  # noqa: B027
        """Add whatever is wrong with the goals themselves. By default nothing can be."""


class CaseGoal(Goal):
    """A goal that is one case of an assignment."""

    def __init__(self, source: str, case: Case, place: str) -> None:
        self.source, self.case = source, case
        self.name = f"{place}: {case.call}"
        self.key = f"{source}::{case.call.request}#{case.expected}"

    def attempt(self, adapter: Adapter) -> None:
        adapter.load()
        adapter.expect_answer(self.case)

    def explain(self, error: BaseException, folder: Path) -> Text:
        advice = self.case.call.function.advice_for(error, folder)
        return verbatim("\n").join(
            [verbatim(self.name), with_advice(cause_of(error, folder), advice)]
        )


class CaseGoals(Goals):
    """Goals that are given as cases, for each assignment."""

    def __init__(
        self,
        assignment: Assignment,
        solved: Set[Assignment],
        cases: Mapping[Assignment, Sequence[Case]],
    ) -> None:
        super().__init__(assignment, solved)
        self._goals = [
            CaseGoal(each.id, case, self.place_of(each, case))
            for each in assignment.lineage
            for case in cases.get(each, ())
        ]

    def place_of(self, assignment: Assignment, case: Case) -> str:
        """Return where people can read one of the assignment's cases."""
        return assignment.id

    @property
    def interface(self) -> Interface:
        calls = [goal.case.call for goal in self._goals]
        return Interface(
            {call.name: call.function for call in calls}, known=next(iter(calls), None)
        )

    @property
    def reader(self) -> Reader:
        return partial(_as_given, self._goals)

    def came_with(self, key: str, assignment: Assignment) -> bool:
        return any((goal.key, goal.source) == (key, assignment.id) for goal in self._goals)


def _as_given(goals: Sequence[Goal], folder: Path) -> Sequence[Goal]:
    return goals
