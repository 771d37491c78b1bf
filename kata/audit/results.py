"""What an audit found."""

from dataclasses import dataclass

from kata.assignment import Assignment
from kata.audit.mutations import Mutant
from kata.checker.results import Finding
from kata.contract import JSON_FORMAT


@dataclass(frozen=True)
class Gap:
    """A gap is one test to write.

    `finding.count` is how many mutants the test would kill, and `change` is an example of them.
    """

    assignment: Assignment
    finding: Finding
    change: Mutant
    test: str

    def to_json(self) -> dict[str, object]:
        change = {"before": self.change.before, "after": self.change.after}
        return self.finding.to_json() | {"change": change, "test": self.test}


@dataclass(frozen=True)
class Audit:
    """How many tests ran, what became of the mutants, and the tests that are missing."""

    tests: int
    caught: int
    # The mutants that passed the tests, but for which no wrong answer was found either.
    no_difference: int
    # The one that would kill the most mutants comes first.
    gaps: list[Gap]
    # Whether the unchanged solution, whose tests pass, gets a probe wrong.
    misses_wrong_answers: bool = False

    @property
    def missed(self) -> int:
        return sum(gap.finding.count for gap in self.gaps)

    def to_json(self) -> dict[str, object]:
        return {
            "format": JSON_FORMAT,
            "gaps": [gap.to_json() for gap in self.gaps],
            "tests": self.tests,
            "caught": self.caught,
            "no_difference": self.no_difference,
        }
