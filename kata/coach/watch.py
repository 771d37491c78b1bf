"""Runs the tests after every save, and gives up a run that a save or a key has overtaken."""

import time
from collections.abc import Callable

from kata.coach import Coach, Turn
from kata.coach.saves import Saves
from kata.errors import KataError
from kata.process.child import WHILE_WAITING
from kata.project import Project
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.runners import ON_FIRST_FAILURE
from kata.testrun.suite import Suite

# A run is left alone for this long. Most end sooner, and stopping one skips its tests' clean-up.
GRACE_SECONDS = 1.0


class _Stopped(Exception):
    """A save or a key has ended the run."""

    def __init__(self, by_a_save: bool) -> None:
        self.by_a_save = by_a_save


class Watch:
    """A watch opens its project anew for each run, as `kata next` may have moved it on."""

    def __init__(
        self,
        project: Project,
        poll: bool,
        coach: Coach,
        reopen: Callable[[], tuple[Project, Coach]],
    ) -> None:
        self.project, self.coach, self._reopen = project, coach, reopen
        self.saves = Saves(project.folder, poll)
        self._spare: Suite | None = None

    def run(
        self,
        on_light: Callable[[Run], None],
        wants_to_stop: Callable[[], bool] = lambda: False,
        on_first_failure: Callable[[Run], None] = lambda run: None,
    ) -> Turn | None:
        """Run the tests. Return None, and record no light, if the run was stopped.

        `wants_to_stop` is asked again and again once the run has outlasted its grace.
        """
        edition = self.coach.exercise.edition
        try:
            self.project, self.coach = self._reopen()
        except KataError as error:
            run = Run(Tally(problems=[Problem("kata", error.message, Light.AMBER)]))
            on_light(run)
            return Turn(self.project, run)
        self.saves.follow(self.project)
        if self.coach.exercise.edition != edition:  # The spare suite has the old goals.
            self.close()
        suite, self._spare = self._spare, None
        began = time.monotonic()

        def stop_if_overtaken() -> None:
            if (seconds := time.monotonic() - began) > GRACE_SECONDS:
                if wants_to_stop():
                    raise _Stopped(by_a_save=False)
                if self.saves.should_stop(seconds):
                    raise _Stopped(by_a_save=True)

        # On its way out of the suite, the exception stops every process of the run.
        waiting = WHILE_WAITING.set(stop_if_overtaken)
        failing = ON_FIRST_FAILURE.set(on_first_failure)
        try:
            turn = self.coach.test(self.project, suite, on_light)
        except _Stopped as stop:
            self.saves.run_stopped(stop.by_a_save)
            return None
        finally:
            WHILE_WAITING.reset(waiting)
            ON_FIRST_FAILURE.reset(failing)
        self.saves.run_ended(turn.run.files_read, time.monotonic() - began)
        return turn

    def prepare(self) -> None:
        """Start the next suite now, while the participant thinks about the next save."""
        if self._spare is None:
            self._spare = self.coach.start_suite(self.project.folder)
            self._spare.warm_up(self.project)

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
            self._spare = None
