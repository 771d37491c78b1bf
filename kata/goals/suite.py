"""Runs a project's own tests beside its exercise's goals, and finds any regression."""

import contextlib
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from kata import history
from kata.errors import KataError
from kata.goals import Goals
from kata.goals.directly import direct_attempt
from kata.history.lights import distinct_results
from kata.project import Project
from kata.testrun.interpreters import interpreter_for_adapter
from kata.testrun.pytest_worker import Shortcut
from kata.testrun.results import Problem, Run, Tally
from kata.testrun.runners import PytestProcess
from kata.testrun.suite import Suite


@dataclass(frozen=True)
class GoalSuite:
    """The goals have a worker of their own, so that they and the tests wait for nobody."""

    tests: Suite
    worker: PytestProcess
    goals_of: Callable[[Project], Goals | None]
    timeout: float

    def warm_up(self, project: Project) -> None:
        self.tests.warm_up(project)
        with contextlib.suppress(KataError, OSError):  # The run says so, unless it is mended.
            if goals := self.goals_of(project):
                shortcut = self._shortcut(goals, project)
                self.worker.park(goals.pytest_arguments(self.timeout), instead=shortcut)

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        try:
            goals = self.goals_of(project)
            if goals is None:
                return self.tests.run(project, on_light)
            shortcut = self._shortcut(goals, project)
            self.worker.begin(goals.pytest_arguments(self.timeout), instead=shortcut)
            # Seldom needed, and it means reading the results of every light.
            reached = cache(lambda: _goals_reached(history.read(project.folder)))
            own = self.tests.run(project, on_light=lambda run: None)
            is_certain = own.tests.first_problem or (
                own.tests.exist and not (goals.finished or reached())
            )
            if is_certain:
                on_light(own)
            attempted = self.worker.outcome(self.timeout)
        finally:
            self.stop()
        results = attempted.scenarios
        # Whatever kept that worker from running at all is about the goals too.
        results.problems += attempted.tests.problems
        goals.annotate(results, project.folder)
        run = replace(
            own,
            scenarios=results,
            has_scenarios=True,
            has_examples=goals.are_examples,
            files_read=own.files_read | attempted.files_read,
            sources=attempted.sources | own.sources,
            regression=first_regression(results, reached(), goals) if results.problems else None,
        )
        if not is_certain:
            on_light(run)
        return run

    def stop(self) -> None:
        self.tests.stop()
        self.worker.stop()

    def _shortcut(self, goals: Goals, project: Project) -> Shortcut:
        command = project.settings.command
        return partial(direct_attempt, goals.reader, goals.interface, command, self.timeout)


def start_worker(start_pytest: Callable[..., PytestProcess], folder: Path) -> PytestProcess:
    """Start the goals' worker, under the Python that has the adapter's libraries."""
    if interpreter := interpreter_for_adapter(folder):
        return start_pytest(folder, interpreter=interpreter)
    return start_pytest(folder)


def _goals_reached(past: history.History) -> set[str]:
    """Return the goals that have passed beside passing tests, and not by luck."""
    earlier = (each for each in distinct_results(past.since_code_was_replaced()) if each.tests_pass)
    return {key for results in earlier for key, passed in results.scenarios.items() if passed}


def first_regression(results: Tally, reached: Set[str], goals: Goals) -> Problem | None:
    """Find a failing goal that was reached before, or came with a finished assignment.

    Any other is still ahead, even one that the participant has added to a finished assignment.
    """
    for problem in results.problems:
        was_set = any(goals.came_with(problem.key, each) for each in goals.finished)
        if (problem.key in reached or was_set) and not problem.contradicts_rules:
            return problem
    return None
