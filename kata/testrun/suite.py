"""A suite runs a project's tests once, in whichever language they are written."""

import contextlib
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from kata.errors import KataError, problem_in
from kata.process.bytecode import remove_doubtful_bytecode
from kata.project import Project
from kata.testrun.flaws import FILE_NAME, LEFT_OUT, Flaw
from kata.testrun.interpreters import Interpreter, interpreter_of
from kata.testrun.libraries import warning_of_missing_library
from kata.testrun.pytest_worker import CACHE
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.runners import PytestProcess, refuse_debugger, run_test_command
from kata.testrun.undiscovered_tests import warning_of_unrun_tests

MOST_FLAWS = 3
NAMED_FILES = f"{CACHE}/named-as-left-out.txt"
PLAIN_PYTEST = Path(__file__).with_name("any_pytest.py")


class Suite(Protocol):
    """A suite may be started ahead of time, and is then either run once or stopped."""

    def warm_up(self, project: Project) -> None:
        """Do now, without waiting, whatever does not depend on the next save."""

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        """Run the tests. Call `on_light` once, as soon as the light is certain."""

    def stop(self) -> None: ...


@dataclass
class ProjectSuite:
    """This suite runs an own project's tests, under the project's own Python."""

    start_pytest: Callable[..., PytestProcess]
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()
    spare: PytestProcess | None = None

    def warm_up(self, project: Project) -> None:
        if not project.settings.uses_pytest:
            return
        try:
            interpreter = interpreter_of(project.folder)
        except (KataError, OSError):  # The run says so, unless it has been mended by then.
            return
        if interpreter.can_host_worker:
            self.spare = self.start_pytest(project.folder, interpreter=interpreter)
            self.spare.park((), self.arguments)

    def run(self, project: Project, on_light: Callable[[Run], None]) -> Run:
        try:
            refuse_debugger(self.arguments)
            run_pytest = partial(self._run_pytest, project.folder)
            run = run_own_tests(project, self.timeout, run_pytest, self.arguments)
        finally:
            self.stop()
        run.partial = bool(self.arguments)
        if project.settings.uses_pytest and (warning := _warning_of_setup(project, run.tests)):
            run.tests.flaws.insert(0, warning)
        on_light(run)
        return run

    def stop(self) -> None:
        if self.spare:
            self.spare.stop()

    def _run_pytest(self, folder: Path) -> Run:
        if self.spare is None:
            try:
                interpreter = interpreter_of(folder)
            except (KataError, OSError) as error:
                return Run(Tally(problems=[Problem("pytest", problem_in(error), Light.AMBER)]))
            if not interpreter.can_host_worker:
                return self._run_plain_pytest(folder, interpreter)
            self.spare = self.start_pytest(folder, interpreter=interpreter)
        run = self.spare.run(self.timeout, (), self.arguments)
        # The light is pytest's, so a flaw only warns.
        by_weight = sorted(run.tests.flaws, key=lambda flaw: not flaw.certain)
        first = _news_among(by_weight, folder) if run.tests.ran else by_weight[:MOST_FLAWS]
        run.tests.flaws = [replace(flaw, certain=False) for flaw in first]
        return run

    def _run_plain_pytest(self, folder: Path, interpreter: Interpreter) -> Run:
        remove_doubtful_bytecode(folder, folder / CACHE)
        report = f"{CACHE}/junit.xml"
        # A cache of its own, so that no run depends on another, or changes what the project keeps.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            command = [interpreter.python, str(PLAIN_PYTEST), report, cache, str(folder / CACHE)]
            command += self.arguments
            return run_test_command(
                command, folder, self.timeout, interpreter.environment, report, is_pytest=True
            )


def _news_among(found: list[Flaw], folder: Path) -> list[Flaw]:
    """Return the first few flaws, but name only once a file that the settings leave out.

    The project may well mean to leave it out.
    """
    record, news = folder / NAMED_FILES, list[Flaw]()
    named = set(record.read_text("utf-8", "replace").splitlines() if record.is_file() else ())
    for flaw in found:
        is_by_settings = flaw.kind in (FILE_NAME.kind, LEFT_OUT.kind)
        if len(news) < MOST_FLAWS and not (is_by_settings and flaw.file in named):
            news.append(flaw)
            named |= {flaw.file} if is_by_settings else set()
    if named:
        with contextlib.suppress(OSError):  # Then they are named again.
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text("\n".join(sorted(named)), "utf-8", "replace")
    return news


def _warning_of_setup(project: Project, tests: Tally) -> Flaw | None:
    """Warn of a library that pytest lacks, or of tests in another language if it found none."""
    if tests.exist or tests.skipped:
        return warning_of_missing_library(project.folder, tests)
    return warning_of_unrun_tests(project.folder, project.settings)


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
