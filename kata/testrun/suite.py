"""A solution's own tests and its scenarios, in whichever language it is written."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from kata.settings import Settings
from kata.testrun.command import run_test_command
from kata.testrun.process import ONLY_SCENARIOS, WITHOUT_SCENARIOS, PytestProcess
from kata.testrun.results import Run, Tally


class Suite:
    """Runs once. The two parts run side by side, so neither waits for the other, or stops it."""

    def __init__(self, folder: Path, warm_up: bool = False) -> None:
        self._folder = folder
        self._tests, self._scenarios = (PytestProcess(folder, warm_up) for _ in range(2))

    def run(
        self, settings: Settings, timeout: float, on_light: Callable[[Run], None] = lambda run: None
    ) -> Run:
        """`on_light` is called once, as soon as the light is known: scenarios take longer."""
        try:
            self._scenarios.begin(timeout, [*ONLY_SCENARIOS, "-o", f"kata_timeout={timeout}"])
            tests = run_own_tests(self._folder, settings, timeout, spare=self._tests)
            if tests.ran:
                on_light(Run(tests))
            features = self._scenarios.outcome(timeout)
        finally:
            self.stop()
        # Whatever kept that pytest from running at all is about the scenarios too.
        features.scenarios.problems += features.tests.problems
        run = Run(tests, features.scenarios)
        if not tests.ran:
            on_light(run)
        return run

    def stop(self) -> None:
        self._tests.stop()
        self._scenarios.stop()


def run_own_tests(
    folder: Path,
    settings: Settings,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    spare: PytestProcess | None = None,
) -> Tally:
    if settings.test_command:
        return run_test_command(settings.test_command, folder, timeout, environment)
    if settings.command:
        return Tally()
    pytest = spare or PytestProcess(folder, environment=environment)
    tests = pytest.run(timeout, WITHOUT_SCENARIOS).tests
    return tests if tests.problems else replace(tests, overlooked=pytest.overlooked())
