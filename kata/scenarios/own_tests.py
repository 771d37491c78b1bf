"""Runs the participant's own tests in a workspace, and leaves its scenarios out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kata.project import Project
from kata.scenarios import WITHOUT_SCENARIOS
from kata.testrun.results import Run, Tally
from kata.testrun.runners import PytestProcess, refuse_debugger
from kata.testrun.suite import run_own_tests
from kata.testrun.undiscovered_tests import warning_of_unrun_tests


@dataclass(frozen=True)
class WorkspaceTests:
    """This suite runs under kata's own Python, and a test that cannot fail is amber in it."""

    pytest: PytestProcess
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()

    def warm_up(self, project: Project) -> None:
        if project.settings.uses_pytest:
            self.pytest.park(WITHOUT_SCENARIOS, self.arguments)

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        try:
            refuse_debugger(self.arguments)
            run = run_own_tests(project, self.timeout, self._run_pytest, self.arguments)
        finally:
            self.stop()
        run.partial = bool(self.arguments)
        if warning := warning_of_unrun_tests(project.folder, project.settings):
            run.tests.flaws.append(warning)
        on_light(run)
        return run

    def stop(self) -> None:
        self.pytest.stop()

    def _run_pytest(self) -> Run:
        return self.pytest.run(self.timeout, WITHOUT_SCENARIOS, self.arguments)


def run_without_scenarios(
    project: Project,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    copied_from: Path | None = None,
) -> Tally:
    def run_pytest() -> Run:
        pytest = PytestProcess(project.folder, environment=environment, copied_from=copied_from)
        return pytest.run(timeout, WITHOUT_SCENARIOS)

    return run_own_tests(project, timeout, run_pytest, (), environment, leaves_daemons=False).tests
