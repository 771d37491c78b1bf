"""Runs the tests after every save."""

from collections.abc import Callable

from kata.coach import Coach, Turn
from kata.coach.saves import Saves, likely_inputs
from kata.errors import KataError
from kata.hand_in import Resubmitter
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.suite import Suite
from kata.workbook import Workspace, open_workspace


class Watch:
    def __init__(self, workspace: Workspace, poll: bool, coach: Coach) -> None:
        self.workspace = workspace
        self.saves = Saves(workspace.folder, poll)
        self.resubmitter = Resubmitter(workspace.folder)
        self._coach = coach
        self._spare: Suite | None = None

    def run(self, on_light: Callable[[Run], None]) -> Turn:
        """The workspace is read again each time, as `kata next` may have moved it on."""
        folder = self.workspace.folder
        try:
            self.workspace = open_workspace(folder)
        except KataError as error:
            run = Run(Tally(problems=[Problem("kata", error.message, Light.AMBER)]))
            on_light(run)
            return Turn(self.workspace, run)
        suite, self._spare = self._spare or Suite(folder), None
        turn = self._coach.test(self.workspace, suite, on_light)
        self.resubmitter.after_light()
        uses_pytest = self.workspace.settings.uses_pytest
        self.saves.run_ended(turn.run.files_read if uses_pytest else likely_inputs(folder))
        return turn

    def prepare(self) -> None:
        """Starts pytest now, while the participant thinks about the next save."""
        self._spare = self._spare or Suite(self.workspace.folder, warm_up=True)

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        self.resubmitter.wait()
