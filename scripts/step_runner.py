"""Runs a walkthrough's steps as `kata test` does, but in processes that live on, for speed."""

import importlib
import linecache
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path

from cardgames.course import CourseAssignment
from cardgames.exercise import Poker
from cardgames.workspace import open_workspace, progress, worked_frames
from cardgames.workspace.contents import Files
from kata.coach import Coach, Turn
from kata.coach.runners import Runners
from kata.coach.todo import TODO
from kata.contract import ADAPTER
from kata.project.files import is_test
from kata.project.writing import write_files
from kata.testrun.pytest_worker import PytestWorker, Shortcut
from kata.testrun.results import Run
from kata.testrun.runners import PytestProcess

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

    def begin(
        self,
        arguments: Sequence[str],
        chosen: Sequence[str] = (),
        instead: Shortcut | None = None,
    ) -> None:
        self._worker.request(_forget).result(SECONDS)
        self._run = Run()
        super().begin(arguments, chosen, instead)

    def stop(self) -> None:
        """Stay alive after a run. `close` ends the process."""

    def close(self) -> None:
        super().stop()


def run_steps(
    assignment: CourseAssignment, folder: Path, adapter: bytes | None = None
) -> Iterator[Turn]:
    """Save each step in a new workspace, and yield what the coach makes of it.

    With `adapter`, that one is connected from the start, in place of the walkthrough's own.
    """
    progress.start(folder, assignment, "en", solved=False)
    with closing(ReusedProcess(folder)) as tests, closing(ReusedProcess(folder)) as scenarios:
        processes = cycle([tests, scenarios])
        coach = Coach(Poker(), SECONDS, Runners(pytest=lambda *_: next(processes)))
        for files in worked_frames.states(assignment, "en")[1:]:
            lay_out(folder, files | ({ADAPTER: adapter} if adapter else {}))
            yield coach.speak(coach.probe(coach.test(open_workspace(folder))))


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


def _forget(worker: PytestWorker) -> None:
    """Drop the modules of the workspace, so that the next run imports them again."""
    folder = str(Path.cwd())
    vars(worker).update(vars(PytestWorker(Path.cwd())))  # It remembers the files that were read.
    for name, module in list(sys.modules.items()):
        if (vars(module).get("__file__") or "").startswith(folder):
            del sys.modules[name]
    linecache.clearcache()
    importlib.invalidate_caches()
