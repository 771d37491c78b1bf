"""A solution's own tests and its scenarios, in whichever language it is written."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from pathlib import Path

from kata import course
from kata.course import Assignment
from kata.project.settings import Settings
from kata.scenarios import ONLY_SCENARIOS, WARM_UP, WITHOUT_SCENARIOS
from kata.testrun.flaws import MISSING_FEATURE, Flaw
from kata.testrun.results import Run, Tally
from kata.testrun.runners import PytestProcess, refuse_debugger, run_test_command
from kata.workbook.own_scenarios import changed_features, name_contradictions
from kata.workbook.regressions import first_regression


class Suite:
    """Runs once. The two parts run side by side, so neither waits for the other, or stops it."""

    def __init__(self, folder: Path, warm_up: bool = False) -> None:
        self._folder = folder
        self._tests, self._scenarios = (
            PytestProcess(folder, WARM_UP if warm_up else None) for _ in range(2)
        )

    def run(
        self,
        settings: Settings,
        timeout: float,
        on_light: Callable[[Run], None] = lambda run: None,
        passed_before: Set[str] = frozenset(),
        arguments: Sequence[str] = (),
        finished: Set[Assignment] | None = None,
        not_run: Flaw | None = None,
    ) -> Run:
        """`on_light` is called once, as soon as the scenarios cannot change the light.

        `finished` leaves out the earlier assignments that were skipped. By default none was.
        """
        earlier = set((course.find(settings.stage or course.FIRST.id)).lineage[:-1])
        finished = earlier if finished is None else earlier & finished
        try:
            refuse_debugger(arguments)
            self._scenarios.begin([*ONLY_SCENARIOS, "-o", f"kata_timeout={timeout}"])
            own = _own_run(
                self._folder, settings, timeout, lambda: self._tests, arguments=arguments
            )
            own.partial = bool(arguments)
            own.tests.flaws += [not_run] if not_run else []
            can_regress = passed_before or finished
            is_settled = own.tests.first_problem or (own.tests.exist and not can_regress)
            if is_settled:
                on_light(own)
            changed = changed_features(self._folder, course.find(settings.stage or course.FIRST.id))
            rehearsed = [scenario for _path, scenarios in changed for scenario in scenarios]
            features = self._scenarios.outcome(timeout)
        finally:
            self.stop()
        # Whatever kept that pytest from running at all is about the scenarios too.
        features.scenarios.problems += features.tests.problems
        features.scenarios.flaws += _missing_features(self._folder, settings)
        name_contradictions(features.scenarios, rehearsed)
        run = replace(
            own,
            scenarios=features.scenarios,
            files_read=own.files_read | features.files_read,
            sources=features.sources | own.sources,
            regression=first_regression(features.scenarios, passed_before, finished),
        )
        if not is_settled:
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
    copied_from: Path | None = None,
) -> Tally:
    pytest = partial(PytestProcess, folder, environment=environment, copied_from=copied_from)
    return _own_run(folder, settings, timeout, pytest, environment).tests


def _own_run(
    folder: Path,
    settings: Settings,
    timeout: float,
    pytest: Callable[[], PytestProcess],
    environment: Mapping[str, str] | None = None,
    arguments: Sequence[str] = (),
) -> Run:
    if settings.test_command:
        command = [*settings.test_command, *arguments]
        return Run(run_test_command(command, folder, timeout, environment))
    if settings.command:
        return Run()
    return pytest().run(timeout, WITHOUT_SCENARIOS, arguments)


def _missing_features(folder: Path, settings: Settings) -> Iterator[Flaw]:
    stage = course.find(settings.stage or course.FIRST.id)
    for assignment in stage.lineage:
        name = f"{assignment.id}.feature"
        if (
            not any(folder.glob(f"features/**/{name}"))
            and not (folder / f"features/{name}.txt").exists()
        ):
            yield MISSING_FEATURE.at(f"features/{name}", 1, id=stage.id)
