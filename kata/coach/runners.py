"""The coach starts every process through these, so that a test can hand in fakes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kata.adapter.client import Solution
from kata.coach.typecheck import TypeCheck
from kata.testrun.runners import PytestProcess


@dataclass(frozen=True)
class Runners:
    """Runners start the processes that run a participant's code."""

    pytest: Callable[..., PytestProcess] = PytestProcess
    solution: Callable[[Path, tuple[str, ...] | None, float], Solution] = Solution
    type_check: Callable[[Path, Path, list[str]], TypeCheck] = TypeCheck
    # Whether a solution may be asked while the tests run.
    can_overlap: bool = True
