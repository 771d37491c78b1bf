"""Runs the tests after every save."""

from collections.abc import Generator

from kata.errors import KataError
from kata.testrun.process import PytestProcess
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.suite import run_suite
from kata.workspace import Workspace, open_workspace
from kata.workspace.saves import each_save


def each_run(
    workspace: Workspace, poll: bool, timeout: float
) -> Generator[tuple[Workspace, Run], None, None]:
    """The workspace is read again each time, as `kata next` may have moved it on."""
    spare = PytestProcess(workspace.folder)
    try:
        for _ in each_save(workspace.folder, poll):
            try:
                workspace = open_workspace(workspace.folder)
            except KataError as error:
                yield workspace, Run(Tally(problems=[Problem("kata", error.message, Light.AMBER)]))
                continue
            yield workspace, run_suite(workspace.folder, workspace.settings, timeout, spare)
            # It starts pytest now, while the participant thinks about the next save.
            spare = PytestProcess(workspace.folder, warm_up=True)
    finally:
        spare.stop()
