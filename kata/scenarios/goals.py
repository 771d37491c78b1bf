"""Makes the scenarios in a workspace its goals."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kata.goals import Goal, Goals, Reader
from kata.goals.adapter import Interface
from kata.scenarios import ONLY_SCENARIOS
from kata.scenarios.steps import Steps


class ScenarioGoals(Goals):
    """Goals that are written in Gherkin. An exercise adds its steps, and says which it supplied."""

    @staticmethod
    @abstractmethod
    def steps() -> Steps:
        """Return the exercise's steps. It is static, so that the worker can call it."""

    @property
    def interface(self) -> Interface:
        return self.steps().interface

    @property
    def reader(self) -> Reader:
        return partial(_read, self.steps)

    def pytest_arguments(self, timeout: float) -> list[str]:
        return [*ONLY_SCENARIOS, "-o", f"kata_timeout={timeout}"]


def _read(steps: Callable[[], Steps], folder: Path) -> Sequence[Goal] | None:
    from kata.scenarios.direct import read_goals  # Slow to import, and only the worker needs it.

    return read_goals(folder, steps())
