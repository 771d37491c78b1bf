"""What one assignment asks of a solution: its cases, and the rules that answers can break."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from kata.adapter.call import Call
from kata.text import Text

# So many cases are tried in a moment.
SAMPLE = 3000


class Rule(NamedTuple):
    """A rule of an exercise, in the words that a participant is shown."""

    id: str
    text: Text
    # What to do next, where a test with literals would not show the fault.
    cure: Text | None = None

    def defines(self, answer: str) -> bool:
        """Say whether it is named after this answer, as "full-house" is after full_house."""
        return self.id == answer.replace("_", "-")


class Case(NamedTuple):
    """A call, and its right answer."""

    call: Call
    expected: str
    # What a later assignment answers instead, which must not fail this one.
    also_accepted: str | None = None

    @property
    def is_settled(self) -> bool:
        """Return whether no later assignment changes its answer."""
        return self.also_accepted in (None, self.expected)


@dataclass(frozen=True)
class Sweep:
    """A series of cases of one sort. The first sweep should begin with a fair sample."""

    description: Text
    estimated_size: int
    cases: Callable[[], Iterable[Case]]
    # Whether another exam has the same cases under this description. A check asks them only once.
    is_shared: bool = False


class Exam(ABC):
    """An exam chooses cases, and names the rule that a wrong answer breaks. It keeps no marks."""

    # Whether it asks all that its ancestors did, so that their exams are not sat as well.
    stands_alone = False
    # Whether its cases reach every rule, so that code which passes them may be called right.
    is_thorough = True

    @abstractmethod
    def sweeps(self, full: bool) -> list[Sweep]:
        """Return the cases to check, and with `full` those too that take minutes."""

    @abstractmethod
    def case(self, call: Call) -> Case | None:
        """Return the case for any call, or None if the assignment leaves its answer open."""

    @abstractmethod
    def rule_broken(self, case: Case, actual: str) -> Rule:
        """Return the rule that this answer breaks, or for the right answer the one it follows."""

    def probes(self) -> Iterable[Case]:
        """Return a few thousand cases that reach every rule, for the safety net and the audit."""
        return islice(chain.from_iterable(s.cases() for s in self.sweeps(full=False)), SAMPLE)

    def open_calls(self) -> Sequence[Call]:
        """Return calls whose right answers nobody knows, simplest first, and always the same.

        They can only show a difference: from the last green, a changed copy, or another team.
        """
        return ()

    def is_right(self, case: Case, actual: str) -> bool:
        return actual in (case.expected, case.also_accepted)
