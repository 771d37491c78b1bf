"""What one assignment asks of a solution: its cases, and the rules that answers can break.

An exam remembers nothing. All that a run has seen is in its `Marking`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import chain, islice
from types import ModuleType
from typing import NamedTuple

from kata.adapter.call import Call
from kata.course import Assignment
from kata.text import Text

# Every two-card hand, or a fair sample of anything larger.
SAMPLE = 3000

# How often each expected answer met each actual one. None is a call that was not answered.
Tally = Counter[tuple[str, str | None]]


class Rule(NamedTuple):
    id: str
    text: Text


class Case(NamedTuple):
    call: Call
    expected: str
    # What a later assignment answers instead, which must not fail this one.
    also_accepted: str | None = None


@dataclass(frozen=True)
class Sweep:
    """Cases of one sort. The first sweep's first few thousand should be a fair sample."""

    description: Text
    estimated_size: int
    cases: Callable[[], Iterable[Case]]


class JointMistake(NamedTuple):
    """One that no single answer shows."""

    rule: Rule
    case: Case
    actual: str
    evidence: Text
    test: Text


class Exam(ABC):
    # A call that an ancestor answers, if this assignment is the same call on larger hands.
    smaller_call: Call | None = None
    # Whether it counts as not started for as long as its parent does.
    needs_parent = False
    # Whether its child asks the same questions, by rules that replace these.
    is_superseded = False
    # A rule to name only if no other is broken.
    last_resort: Rule | None = None

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.worked = assignment.worked

    def answer_before(self, call: Call) -> str:
        """By the parent's worked solution."""
        return answer_of(self.assignment.lineage[-2].worked, call)

    def answer_after(self, call: Call) -> str:
        return answer_of(self.assignment.children[0].worked, call)

    @abstractmethod
    def sweeps(self, full: bool) -> list[Sweep]: ...

    @abstractmethod
    def rule_broken(self, case: Case, actual: str) -> Rule: ...

    def suspects(self, case: Case, actual: str) -> list[Rule]:
        """The rules that could explain it. One that is already broken is blamed before the last."""
        return [self.rule_broken(case, actual)]

    def probes(self) -> Iterable[Case]:
        """A few thousand cases that reach every rule."""
        return self.sample()

    def repeats(self) -> Iterable[Case]:
        """Those to ask again, for answers that depend on earlier calls."""
        return self.probes()

    def sample(self) -> Iterable[Case]:
        return islice(chain.from_iterable(s.cases() for s in self.sweeps(full=False)), SAMPLE)

    def case(self, call: Call) -> Case | None:
        """None if the assignment says nothing about this call."""
        return self.worked_case(call)

    def worked_case(self, call: Call) -> Case:
        return Case(call, answer_of(self.worked, call))

    def sweep_of(self, calls: Sequence[Call], description: Text) -> Sweep:
        return Sweep(description, len(calls), lambda: map(self.worked_case, calls))

    def is_right(self, case: Case, actual: str) -> bool:
        return actual in (case.expected, case.also_accepted)

    def joint_mistakes(self, free_answers: Mapping[Call, str]) -> Iterable[JointMistake]:
        """Given the accepted answers to calls that have more than one."""
        return ()

    def overriding_rule(self, expected: str, actual: str, tally: Tally) -> Rule | None:
        """A single cause that explains this mistake and many more."""
        return None

    def explains_with(self, answer_to: Callable[[Call], str | None]) -> Assignment:
        """Whose rules fit this solution: a later assignment may have changed them."""
        return self.assignment

    def parents_answer(self, case: Case) -> str | None:
        """What a solution that has only finished the parent would say, if it can say anything."""
        return None

    def is_begun(self, tally: Tally) -> bool:
        """By a solution that answers `smaller_call`, and may merely not count its cards."""
        return any(actual is not None for _, actual in tally)

    def hallmark(self) -> Case | None:
        """Where nobody says how far a solution has got, it must get this right to be checked."""
        return None


def answer_of(worked: ModuleType, call: Call) -> str:
    answer = call.answer_kind.read(call.reply_from(getattr(worked, call.function)))
    assert answer is not None, f"the worked solution has no answer to {call}"
    return answer


# JOINED:
# One module per assignment, named as its stage is. Each defines EXAM.


@cache
def exam_for(assignment: Assignment) -> Exam:
    exam: type[Exam] = import_module(f"kata.assignments.{assignment.package}.exam").EXAM
    return exam(assignment)
