"""Runs a workspace's own tests and its scenarios side by side, and finds any regression."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from cardgames.course import Assignment
from cardgames.workspace import assignment_of, solved_assignments
from cardgames.workspace.supplied import is_supplied_scenario
from kata import history
from kata.history.lights import distinct_results
from kata.project import Project
from kata.scenarios import ONLY_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.flaws import Flaw
from kata.testrun.results import Problem, Run, Tally
from kata.testrun.runners import PytestProcess, refuse_debugger
from kata.testrun.suite import run_own_tests
from kata.testrun.undiscovered_tests import warning_of_unrun_tests
from kata.text import _
from kata.workbook.own_scenarios import changed_features, name_contradictions

MISSING_FEATURE = Flaw(
    "missing-feature",
    _("This file is missing, so its scenarios did not run. `kata goto {id} --keep` restores it."),
)


@dataclass(frozen=True)
class WorkspaceSuite:
    """The tests and the scenarios each have a pytest, so that neither waits for the other."""

    tests: PytestProcess
    scenarios: PytestProcess
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        folder, stage = project.folder, assignment_of(project)
        try:
            refuse_debugger(self.arguments)
            self.scenarios.begin([*ONLY_SCENARIOS, "-o", f"kata_timeout={self.timeout}"])
            past = history.read(folder)
            finished = solved_assignments(past) & set(stage.lineage[:-1])
            reached = _scenarios_reached(past)
            own = self._run_own_tests(project)
            is_certain = own.tests.first_problem or (own.tests.exist and not (reached or finished))
            if is_certain:
                on_light(own)
            rehearsed = [each for _path, its in changed_features(folder, stage) for each in its]
            features = self.scenarios.outcome(self.timeout)
        finally:
            self.stop()
        # Whatever kept that pytest from running at all is about the scenarios too.
        features.scenarios.problems += features.tests.problems
        features.scenarios.flaws += _missing_features(folder, stage)
        name_contradictions(features.scenarios, rehearsed)
        run = replace(
            own,
            scenarios=features.scenarios,
            has_scenarios=True,
            files_read=own.files_read | features.files_read,
            sources=features.sources | own.sources,
            regression=first_regression(features.scenarios, reached, finished),
        )
        if not is_certain:
            on_light(run)
        return run

    def stop(self) -> None:
        self.tests.stop()
        self.scenarios.stop()

    def _run_own_tests(self, project: Project) -> Run:
        def run_pytest() -> Run:
            return self.tests.run(self.timeout, WITHOUT_SCENARIOS, self.arguments)

        own = run_own_tests(project, self.timeout, run_pytest, self.arguments)
        own.partial = bool(self.arguments)
        if warning := warning_of_unrun_tests(project.folder, project.settings):
            own.tests.flaws.append(warning)
        return own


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


def _scenarios_reached(past: history.History) -> set[str]:
    """Return the scenarios that have passed beside passing tests, and not by luck."""
    earlier = (each for each in distinct_results(past.since_code_was_replaced()) if each.tests_pass)
    return {key for results in earlier for key, passed in results.scenarios.items() if passed}


def first_regression(
    scenarios: Tally, reached: Set[str], finished: Set[Assignment]
) -> Problem | None:
    """Find a failing scenario that was reached before, or came with a finished assignment.

    Any other is a goal, even one that the participant has added to a finished assignment.
    """
    for problem in scenarios.problems:
        was_set = any(is_supplied_scenario(problem.key, each) for each in finished)
        if (problem.key in reached or was_set) and not problem.contradicts_rules:
            return problem
    return None


def _missing_features(folder: Path, stage: Assignment) -> Iterator[Flaw]:
    for assignment in stage.lineage:
        name = f"{assignment.id}.feature"
        if not any([*folder.glob(f"features/**/{name}"), *folder.glob(f"features/{name}.txt")]):
            yield MISSING_FEATURE.at(f"features/{name}", 1, id=stage.id)
