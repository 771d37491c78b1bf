"""A solution's own tests and its scenarios, in whichever language it is written."""

from collections.abc import Mapping
from pathlib import Path

from kata.settings import Settings
from kata.testrun.command import run_test_command
from kata.testrun.process import WITH_SCENARIOS, WITHOUT_SCENARIOS, PytestProcess
from kata.testrun.results import Run, Tally


def run_suite(
    folder: Path, settings: Settings, timeout: float, spare: PytestProcess | None = None
) -> Run:
    pytest = spare or PytestProcess(folder)
    if not (settings.command or settings.test_command):
        return pytest.run(timeout)
    try:
        tests = run_own_tests(folder, settings, timeout)
        if not (folder / "features").is_dir():
            return Run(tests)
        features = pytest.run(timeout, [*WITH_SCENARIOS, "features"])
    finally:
        pytest.stop()
    # Whatever kept pytest itself from running is about the scenarios here.
    features.scenarios.problems += features.tests.problems
    return Run(tests, features.scenarios)


def run_own_tests(
    folder: Path, settings: Settings, timeout: float, environment: Mapping[str, str] | None = None
) -> Tally:
    if settings.test_command:
        return run_test_command(settings.test_command, folder, timeout, environment)
    if settings.command:
        return Tally()
    pytest = PytestProcess(folder, environment=environment)
    return pytest.run(timeout, WITHOUT_SCENARIOS).tests
