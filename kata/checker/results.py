"""The results of a check, and their JSON."""

from dataclasses import dataclass, field
from enum import StrEnum

from kata.adapter.call import Call
from kata.assignment import Assignment
from kata.contract import JSON_FORMAT
from kata.exam import Rule
from kata.process.source_locations import Place
from kata.testrun.flaws import Flaw
from kata.text import Text


class Verdict(StrEnum):
    NOT_STARTED = "not_started"
    TIMED_OUT = "timed_out"
    CRASHED = "crashed"
    WRONG = "wrong"
    # Only in a review: the answers are right, but the assignment asks for more than answers.
    UNFINISHED = "unfinished"
    PASSED = "passed"


@dataclass(frozen=True)
class Finding:
    """All the cases that break one rule, shown by the simplest."""

    rule: Rule
    call: Call
    expected: str
    actual: str
    count: int = 1
    answered: bool = True
    place: Place | None = None
    remark: Text | None = None
    # In place of the call and its answer, where one call would prove nothing.
    test: Text | None = None
    is_about_loading: bool = False
    advice: Text | None = None
    # Whether a later assignment, which was checked too, changes the right answer.
    is_outdated: bool = False
    # A fair sample of its wrong answers, of bounded size.
    sample: dict[Call, str] = field(default_factory=dict, compare=False, repr=False)

    def to_json(self) -> dict[str, object]:
        return {
            "rule": self.rule.id,
            "call": self.call.name,
            "input": self.call.input,
            "expected": str(self.expected),
            "actual": str(self.actual),
            "count": self.count,
        } | (self.place._asdict() if self.place else {})


@dataclass(frozen=True)
class Cause:
    """A cause holds the wrong answers of one solution that come of one mistake."""

    # The one that teaches the rule.
    assignment: Assignment
    wrong_answers: dict[Call, Finding]
    # The mistake's name, if it is one that the exercise knows.
    name: Text | None = None
    # Whether it is only about how an answer is written.
    is_about_spelling: bool = False


@dataclass(frozen=True)
class Tried:
    """The number of cases that one sweep asked, and whether it reached its end."""

    description: Text
    cases: int
    finished: bool


@dataclass(frozen=True)
class StageResult:
    """The result of one assignment's exam."""

    assignment: Assignment
    verdict: Verdict
    tried: tuple[Tried, ...]
    findings: tuple[Finding, ...]

    @property
    def cases(self) -> int:
        return sum(tried.cases for tried in self.tried)

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.assignment.id,
            "verdict": self.verdict.value,
            "cases": self.cases,
            "findings": [finding.to_json() for finding in self.findings],
        }


@dataclass(frozen=True)
class CheckResult:
    """The results of the target's exam and its ancestors', oldest first."""

    target: Assignment
    stages: tuple[StageResult, ...]
    # If nobody named the target: a next assignment, which the solution may have begun.
    unchecked: Assignment | None = None
    causes: tuple[Cause, ...] = field(default=(), compare=False, repr=False)
    # Whether the ancestors' cases were asked as a part of the target's exam.
    covers_ancestors: bool = False
    # What is wrong with the exam itself.
    warnings: tuple[Flaw, ...] = ()

    @property
    def passed(self) -> bool:
        return all(stage.verdict is Verdict.PASSED for stage in self.stages)

    def to_json(self) -> dict[str, object]:
        stages = [stage.to_json() for stage in self.stages]
        unchecked = {"unchecked": self.unchecked.id} if self.unchecked else {}
        return {"format": JSON_FORMAT, "target": self.target.id, "stages": stages, **unchecked}
