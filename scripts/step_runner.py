"""Runs a walkthrough's steps as `kata test` does, but all in one process, which is far quicker."""

import importlib
import linecache
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from kata.course import Assignment
from kata.project.files import is_test
from kata.project.writing import write_files
from kata.scenarios import WITH_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.pytest_worker import PytestWorker
from kata.testrun.results import Run, Tally
from kata.testrun.runners import PytestProcess
from kata.workbook import progress, worked_steps
from kata.workbook.contents import TODO, Files
from kata.workbook.suite import first_regression

SECONDS = 30
ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[1]),
    # Not the plugins of our own development, which take longer to load than the tests to run.
    "PYTEST_ADDOPTS": "--disable-plugin-autoload -p pytest_bdd.plugin",
}


class ReusedProcess(PytestProcess):
    """A pytest process that forgets the workspace's modules between runs, and lives on."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, environment=ENVIRONMENT)

    def run_afresh(self, arguments: list[str]) -> Run:
        self._worker.request(_forget).result(SECONDS)
        self._run = Run()
        return self.run(SECONDS, arguments)

    def stop(self) -> None:
        """Stay alive after a run. `close` ends the process."""

    def close(self) -> None:
        super().stop()


def run_steps(assignment: Assignment, folder: Path) -> Iterator[Run]:
    """Yield the run of each step in an empty folder, as one who follows along would see it."""
    progress.start(folder, assignment, "en", solved=False)
    process, finished = ReusedProcess(folder), set(assignment.lineage[:-1])
    passed_before: set[str] = set()
    last_code, scenarios = None, Tally()
    try:
        for files in worked_steps.states(assignment, "en")[1:]:
            lay_out(folder, files)
            # The scenarios take longest, and only a change to the code can change their result.
            if (code := code_in(files)) == last_code:
                run = process.run_afresh(WITHOUT_SCENARIOS)
                run.scenarios = scenarios
            else:
                run = process.run_afresh(WITH_SCENARIOS)
            last_code, scenarios = code, run.scenarios
            run.regression = first_regression(scenarios, passed_before, finished)
            passed_before |= {key for key, passed in scenarios.outcomes.items() if passed}
            yield run
    finally:
        process.close()


def code_in(files: Files) -> Files:
    return {name: data for name, data in files.items() if not is_test(name) and name != TODO}


def lay_out(folder: Path, files: Files) -> None:
    for name in ("poker", "tests"):
        shutil.rmtree(folder / name, ignore_errors=True)
    write_files(folder, files)


def failure_lines(run: Run) -> list[str]:
    """Return the test, its line and its message, less what differs between machines."""
    if not (problem := run.tests.first_problem):
        return []
    details = re.sub(r" \([^(]*__init__\.py\)| at 0x\w+", "", problem.details.en)
    place, message, *explanation = details.splitlines()
    says_little = message in ("assert False", "assert not True")
    return [problem.name, place, message, *(explanation[:1] if says_little else [])]


def _forget(_worker: PytestWorker) -> None:
    """Drop the modules of the workspace, so that the next run imports them again."""
    folder = str(Path.cwd())
    for name, module in list(sys.modules.items()):
        if (vars(module).get("__file__") or "").startswith(folder):
            del sys.modules[name]
    linecache.clearcache()
    importlib.invalidate_caches()
