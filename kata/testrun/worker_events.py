"""The events that pytest's worker sends its parent during a run."""

from dataclasses import dataclass

from kata.testrun.flaws import Flaw
from kata.testrun.results import Problem
from kata.text import Text

MOST_PRINTED_LINES = 1000


@dataclass(frozen=True)
class Woken:
    """A spare worker has heard of the save. It goes on only if all that it has read is current."""

    is_current: bool


@dataclass(frozen=True)
class Began:
    """A file is being collected, or a test run. The events up to the next are about it."""

    name: str
    is_scenario: bool
    # By which a test is known from run to run. A file has none.
    key: str = ""


@dataclass(frozen=True)
class Passed:
    """The test that began last has passed."""


@dataclass(frozen=True)
class Skipped:
    """A test or a whole file was skipped, deselected or expected to fail."""

    file: str
    line: int


@dataclass(frozen=True)
class Printed:
    """A test or a file printed these lines."""

    lines: list[str]


@dataclass(frozen=True)
class Refusal:
    """pytest does not accept the participant's arguments."""

    reason: Text


@dataclass(frozen=True)
class FilesRead:
    """The run read these files of the project, and did not write them."""

    names: frozenset[str]
    # The source files, as they were when the run first opened them.
    sources: dict[str, bytes]


@dataclass(frozen=True)
class Answered:
    """The scenario that began last got this answer from the code."""

    answer: str


@dataclass(frozen=True)
class LinesRun:
    """The tests ran these lines of the project's Python files, and no others."""

    lines: dict[str, set[int]]


@dataclass(frozen=True)
class Completed:
    """Every result has been sent, and pytest has only to tidy up."""

    status: int


@dataclass(frozen=True)
class Ended:
    """pytest ran to its end, with this exit status."""

    status: int
    # What it printed after the last test, where a plugin says why it fails the run.
    last_words: list[str]


_AboutOneTest = Began | Answered | Passed | Skipped | Problem | Printed
Event = _AboutOneTest | Flaw | FilesRead | LinesRun | Completed | Ended
