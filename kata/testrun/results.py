"""The results of one run: its light, and how the tests and the scenarios ended."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from kata.contract import JSON_FORMAT
from kata.testrun.flaws import NO_TEST_COMMAND, Flaw
from kata.text import Language, Text, _

LINE_LENGTH = 300
EXCERPT_LINES = 12
RUNNERS_FRAME = re.compile(r"\s+at (.*(node_modules|node:|<anonymous>\))|(app//)?(org|java|jdk)\.)")
# The name of a problem that is about a command's report, and not about a test or a file.
TEST_REPORT = "test_report"
# The name of the problem that the runner failed, though no test did.
EXIT_STATUS = "exit status"

ENDED = _("The run ended here, before its time.")


class Light(StrEnum):
    RED = "red"
    AMBER = "amber"
    GREEN = "green"


@dataclass(frozen=True)
class Problem:
    """A problem is a test that failed or could not run."""

    name: str
    details: Text
    # Red is a failed assertion. Amber is a test that could not get that far.
    light: Light
    # Its place in `Tally.outcomes`, if it is about one test.
    key: str = ""
    # A scenario that no right solution could pass.
    contradicts_rules: bool = False
    # A scenario that the adapter does not answer yet.
    is_unconnected: bool = False
    # The cause or the cure, for a window with no room for the details.
    gist: Text | None = None

    def to_json(self, language: Language) -> dict[str, object]:
        return {"name": self.name, "details": self.details[language]}


@dataclass
class Tally:
    """A tally counts the tests of one run, or its scenarios, and holds what went wrong."""

    passed: int = 0
    skipped: int = 0
    problems: list[Problem] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    # False when all that is known is how a whole suite ended.
    counted: bool = True
    # Whether each that ran passed: tests by node id, scenarios by file, name and steps.
    outcomes: dict[str, bool] = field(default_factory=dict)
    # The last answer that each scenario got from the code, by the same keys.
    answers: dict[str, str] = field(default_factory=dict)
    # The keys of the scenarios that the participant wrote.
    own: set[str] = field(default_factory=set)

    @property
    def outcomes_without_luck(self) -> dict[str, bool]:
        """Leave out each pass on an answer that the code also gives where it is wrong.

        A stub or a fake gives one answer to everything, and so passes some scenarios by luck.
        """
        failed = (each.key for each in self.problems if not each.contradicts_rules)
        wrong = {self.answers[key] for key in failed if key in self.answers}
        outcomes = self.outcomes.items()
        return {key: ok for key, ok in outcomes if not (ok and self.answers.get(key) in wrong)}

    @property
    def ran(self) -> int:
        return self.passed + len(self.problems)

    @property
    def hollow(self) -> list[Flaw]:
        """Return the flaws of tests that certainly did not run, or cannot fail."""
        return [flaw for flaw in self.flaws if flaw.certain]

    @property
    def exist(self) -> bool:
        return bool(self.ran or self.hollow)

    @property
    def lack_a_command(self) -> bool:
        return any(flaw.kind == NO_TEST_COMMAND.kind for flaw in self.flaws)

    @property
    def first_problem(self) -> Problem | None:
        """Return the problem to mend first.

        One that cannot run comes before one that fails, and then the participant's own scenario
        comes before a supplied one.
        """
        problems = [Problem(f.place, f.message, Light.AMBER) for f in self.hollow] + self.problems
        return min(
            problems,
            key=lambda problem: (problem.light is Light.RED, problem.key not in self.own),
            default=None,
        )

    def to_json(self, language: Language) -> dict[str, object]:
        first = self.first_problem
        return {
            "passed": self.passed,
            "failed": len(self.problems),
            "skipped": self.skipped,
            "first_failure": first and first.to_json(language),
        }


@dataclass
class Run:
    tests: Tally = field(default_factory=Tally)
    scenarios: Tally = field(default_factory=Tally)
    # In the workspace, less those that the run also wrote.
    files_read: frozenset[str] = frozenset()
    # What gave the light, though a file may have been saved since the run began.
    sources: dict[str, bytes] = field(default_factory=dict)
    # The first scenario that fails now, though it passed before or its assignment is finished.
    regression: Problem | None = None
    # The last lines that the participant's own tests printed.
    printed: list[str] = field(default_factory=list)
    # All that a `test_command` printed.
    output: list[str] = field(default_factory=list)
    # Whether pytest was given arguments, which may have left tests out.
    partial: bool = False
    # The lines of each Python file that the own tests ran, or None if that is not known.
    lines_run: dict[str, set[int]] | None = None
    # Whether the project has goals to run. A plain project has not.
    has_scenarios: bool = False
    # Whether they are a handout's examples, and not Gherkin.
    has_examples: bool = False

    @property
    def awaits_a_test(self) -> bool:
        """Say whether there is no test yet, and so nothing that a red light could be about."""
        has_tests = self.tests.exist or self.tests.lack_a_command
        return not (has_tests or self.regression or self.light is Light.GREEN)

    @property
    def light(self) -> Light:
        """Return the light of the own tests. Until there is one, the scenarios stand in."""
        if self.regression and not self.tests.first_problem:
            return Light.RED
        tally = self.tests if self.tests.exist else self.scenarios
        if problem := tally.first_problem:
            return problem.light
        return Light.GREEN if tally.passed else Light.AMBER

    @property
    def passed(self) -> bool:
        return self.light is Light.GREEN and not self.scenarios.problems

    def to_json(self, language: Language) -> dict[str, object]:
        return {
            "format": JSON_FORMAT,
            "light": self.light.value,
            "tests": self.tests.to_json(language),
            "scenarios": self.scenarios.to_json(language),
            "regression": self.regression and self.regression.to_json(language),
            "warnings": [f.to_json(language) for f in self.tests.flaws + self.scenarios.flaws],
        }


def excerpt(lines: Sequence[str]) -> str:
    """Return as much of the first lines as fits under a light, less a runner's own stack frames."""
    lines = [line for line in lines if line.strip() and not RUNNERS_FRAME.match(line)]
    return "\n".join(line[:LINE_LENGTH] for line in lines[:EXCERPT_LINES])
