"""Coaches the cycle as a good pair does: one remark at a time, about what just happened.

The coach needs only a project and its tests, and remembers nothing but the history. An `Exercise`
hands it whatever is particular to the work at hand.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from kata import history
from kata.coach import rhythm
from kata.coach.rhythm import Remark
from kata.errors import problem_in
from kata.history import events, lights
from kata.history.capturing import as_it_ran
from kata.history.events import RecordedLight, Remarked
from kata.project import Project
from kata.testrun.results import Light, Run
from kata.testrun.suite import Suite
from kata.text import Text


@dataclass(frozen=True)
class Slip:
    """A slip is an answer that was right at the last green, and is wrong under green tests."""

    message: Text
    details: dict[str, object]
    # The number of the last light at which it was right.
    good_light: int


@dataclass(frozen=True)
class BehaviourChange:
    """This is what a safety net found between the last green and a new one."""

    slip: Slip | None = None
    has_grown: bool = False


class Exercise(Protocol):
    """An exercise tells the coach how to run a project's tests, and what to aim at."""

    def open(self, folder: Path) -> Project:
        """Read the project's settings, or raise a KataError."""

    def start_suite(self, folder: Path, warm_up: bool = False) -> Suite:
        """Start whatever will run the tests once."""

    def safety_net(
        self, project: Project, light: RecordedLight, is_outdated: Callable[[], bool]
    ) -> BehaviourChange:
        """Compare the code of a green light with that of the last one."""

    def advise(self, run: Run) -> Text:
        """Say what to do next, when the participant's own tests need nothing."""


@dataclass(frozen=True)
class Turn:
    """A turn is one run, and what there is to say about it."""

    project: Project
    run: Run
    # The exercise's advice, for when the tests need nothing.
    advice: Text
    # None if the run was not recorded.
    light: RecordedLight | None = None
    remark: Remark | None = None
    slip: Slip | None = None
    broke_a_test: bool = False
    followed_a_red: bool = False
    can_go_back: bool = False
    not_recorded: Text | None = None
    not_handed_in: Text | None = None


@dataclass(frozen=True)
class Coach:
    exercise: Exercise

    def test(
        self,
        project: Project,
        suite: Suite | None = None,
        on_light: Callable[[Run], None] = lambda run: None,
    ) -> Turn:
        """Run the tests, record the light, and work out what to say."""
        # Before the run, since what is saved during it has not earned its light.
        snapshot = lights.files_now(project)
        run = (suite or self.exercise.start_suite(project.folder)).run(project, on_light)
        snapshot, results = as_it_ran(project, snapshot, run), lights.Results.of(run)
        past = history.read(project.folder)
        earlier = lights.timeline_of(past, project.settings.stage).lights
        turn = Turn(
            project,
            run,
            self.exercise.advise(run),
            broke_a_test=rhythm.broke_a_test(past, results, snapshot),
            followed_a_red=rhythm.red_since(past) is not None,
            can_go_back=any(each.light is Light.GREEN for each in earlier),
        )
        if run.partial:  # Its light says nothing of the whole, so it is not one to go back to.
            return turn
        try:
            light = lights.record_light(project, run.light, snapshot, results, run.files_read)
        except OSError as error:
            return replace(turn, not_recorded=problem_in(error))
        turn = replace(turn, light=light)
        if remark := rhythm.several_failed(past, results):
            return _with_remark(turn, remark)
        return turn if results.tests_pass else self.with_time_passed(turn)

    def with_safety_net(self, turn: Turn, is_outdated: Callable[[], bool] = lambda: False) -> Turn:
        """Add what the exercise's safety net finds on a green light."""
        if turn.light is None or turn.light.light is not Light.GREEN:
            return turn
        change = self.exercise.safety_net(turn.project, turn.light, is_outdated)
        if change.slip:
            return replace(turn, slip=change.slip)
        if change.has_grown and not turn.followed_a_red:
            return _with_remark(turn, rhythm.UNTESTED_CODE)
        return turn

    def with_time_passed(self, turn: Turn) -> Turn:
        """Add the remark on a long red, once it is due."""
        if turn.light is None or turn.run.tests.first_problem is None:
            return turn
        if remark := rhythm.long_red(history.read(turn.project.folder), events.now()):
            try:
                history.record(turn.project, Remarked(remark.kind))
            except OSError as error:
                return replace(turn, not_recorded=problem_in(error))
            return _with_remark(turn, remark)
        return turn


def _with_remark(turn: Turn, remark: Remark) -> Turn:
    return replace(turn, remark=remark) if turn.project.settings.remarks else turn
