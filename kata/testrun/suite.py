"""A suite runs a project's tests once, in whichever language they are written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from kata.project import Project
from kata.testrun.pytest_worker import OUR_PLUGIN
from kata.testrun.results import Run
from kata.testrun.runners import PytestProcess, refuse_debugger, run_test_command


class Suite(Protocol):
    """A suite may be started ahead of time, and is then either run once or stopped."""

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        """Run the tests. Call `on_light` once, as soon as the light is certain."""

    def stop(self) -> None: ...


@dataclass(frozen=True)
class ProjectSuite:
    """This suite runs an own project's tests, and nothing else."""

    pytest: PytestProcess
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        def run_pytest() -> Run:
            return self.pytest.run(self.timeout, OUR_PLUGIN, self.arguments)

        try:
            refuse_debugger(self.arguments)
            run = run_own_tests(project, self.timeout, run_pytest, self.arguments)
        finally:
            self.stop()
        run.partial = bool(self.arguments)
        on_light(run)
        return run

    def stop(self) -> None:
        self.pytest.stop()


def run_own_tests(
    project: Project,
    timeout: float,
    run_pytest: Callable[[], Run],
    arguments: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
    leaves_daemons: bool = True,
) -> Run:
    """Run the participant's own tests: by the project's `test_command`, or else with pytest."""
    if command := project.settings.test_command:
        words, report = [*command, *arguments], project.settings.test_report
        return run_test_command(words, project.folder, timeout, environment, report, leaves_daemons)
    return run_pytest() if project.settings.uses_pytest else Run()
