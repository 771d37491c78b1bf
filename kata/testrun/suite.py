"""A suite runs a project's tests once, in whichever language they are written."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from kata.project import Project
from kata.testrun.results import Run
from kata.testrun.runners import run_test_command


class Suite(Protocol):
    """A suite may be started ahead of time, and is then either run once or stopped."""

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        """Run the tests. Call `on_light` once, as soon as the light is certain."""

    def stop(self) -> None: ...


def run_own_tests(
    project: Project,
    timeout: float,
    run_pytest: Callable[[], Run],
    arguments: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
) -> Run:
    """Run the participant's own tests: by the project's `test_command`, or else with pytest."""
    if command := project.settings.test_command:
        return Run(run_test_command([*command, *arguments], project.folder, timeout, environment))
    return run_pytest() if project.settings.uses_pytest else Run()
