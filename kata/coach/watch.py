"""Runs the tests after every save."""

from collections.abc import Callable

from kata.coach import Coach, Turn
from kata.coach.saves import Saves, likely_inputs
from kata.errors import KataError
from kata.hand_in import Resubmitter
from kata.project import Project
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.suite import Suite


class Watch:
    def __init__(self, project: Project, poll: bool, coach: Coach) -> None:
        self.project = project
        self.coach = coach
        self.saves = Saves(project.folder, poll)
        self.resubmitter = Resubmitter(project.folder)
        self._spare: Suite | None = None

    def run(self, on_light: Callable[[Run], None]) -> Turn:
        folder, exercise = self.project.folder, self.coach.exercise
        try:
            self.project = exercise.open(folder)  # Anew, as `kata next` may have moved it on.
        except KataError as error:
            run = Run(Tally(problems=[Problem("kata", error.message, Light.AMBER)]))
            on_light(run)
            return Turn(self.project, run)
        suite, self._spare = self._spare, None
        turn = self.coach.test(self.project, suite, on_light)
        self.resubmitter.after_light()
        uses_pytest, report = self.project.settings.uses_pytest, self.project.settings.test_report
        self.saves.run_ended(turn.run.files_read if uses_pytest else likely_inputs(folder, report))
        return turn

    def prepare(self) -> None:
        """Start the next suite now, while the participant thinks about the next save."""
        if self._spare is None:
            self._spare = self.coach.exercise.start_suite(self.project.folder, warm_up=True)

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        self.resubmitter.wait()
