"""Coaches the cycle as a good pair does: one remark at a time, about what just happened."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kata.coach import breakage, memory, rhythm
from kata.coach.memory import LastGreen, Rhythm
from kata.coach.rhythm import GrewWithoutRed, Remark
from kata.course import Assignment
from kata.errors import KataError, problem_in
from kata.history import backups, events, lights
from kata.history.capturing import as_it_ran, capture
from kata.testrun.results import Light, Run
from kata.testrun.suite import Suite
from kata.testrun.undiscovered_tests import warning_of_unrun_tests
from kata.text import Text
from kata.workbook import Workspace

if TYPE_CHECKING:
    from kata.workbook.safety_net import Slip


@dataclass(frozen=True)
class Turn:
    """One run, and what there is to say about it."""

    workspace: Workspace
    run: Run
    remark: Remark | None = None
    slip: "Slip | None" = None
    # A test that passed at the last green fails now, and has not been rewritten.
    broke_a_test: bool = False
    can_go_back: bool = False
    not_recorded: Text | None = None
    not_handed_in: Text | None = None


@dataclass(frozen=True)
class LookBack:
    cycles: int
    largest_step: int
    # None for another language, whose tests we cannot tell apart.
    tests_added: list[str] | None
    never_failed: list[str]


class Coach:
    def __init__(self, timeout: float, arguments: Sequence[str] = ()) -> None:
        self._timeout, self._arguments = timeout, arguments
        self._backup: int | None = None
        self._finished: set[Assignment] = set()
        self._has_green = False
        self._green: tuple[dict[str, bytes], int] | None = None

    def test(
        self, workspace: Workspace, suite: Suite, on_light: Callable[[Run], None] = lambda run: None
    ) -> Turn:
        snapshot, self._green = capture(workspace), None
        remembered = self._caught_up(workspace)
        run = suite.run(
            workspace.settings,
            self._timeout,
            on_light,
            passed_before=set(remembered.scenarios_passed),
            finished=self._finished,
            arguments=self._arguments,
            not_run=warning_of_unrun_tests(workspace.folder, workspace.settings),
        )
        snapshot = as_it_ran(workspace, snapshot, run.sources)
        broke_a_test = breakage.broke_a_test(remembered, run.tests, snapshot)
        turn = Turn(workspace, run, broke_a_test=broke_a_test, can_go_back=self._has_green)
        if run.partial:  # Its light says nothing of the whole, so it is not one to go back to.
            return turn
        passing = (key for key, passed in run.scenarios.outcomes.items() if passed)
        remembered.scenarios_passed = sorted({*remembered.scenarios_passed, *passing})
        breakage.note_passes(remembered, run.tests, snapshot)
        remark = rhythm.follow(remembered, run.tests, workspace.stage, time.time())
        memory.keep(workspace, remembered)
        try:
            step = lights.record_light(workspace, run.light, snapshot)
        except OSError as error:
            return replace(turn, not_recorded=problem_in(error))
        if run.light is Light.GREEN:
            self._green, self._has_green = (snapshot, step.number), True
        return _with_remark(turn, remark)

    def with_safety_net(self, turn: Turn, is_outdated: Callable[[], bool] = lambda: False) -> Turn:
        """Apart from `test`, so that the light need not wait for it."""
        from kata.workbook import safety_net  # Slow to import.

        if self._green is None:
            return turn
        workspace, (snapshot, number) = turn.workspace, self._green
        with contextlib.suppress(
            safety_net.Interrupted, KataError
        ):  # The scenarios name any fault.
            difference = safety_net.compare_with_last_green(
                workspace, snapshot, number, self._timeout, is_outdated
            )
            if difference.slip:
                return replace(turn, slip=difference.slip)
            had_red = memory.recall(workspace, Rhythm).red_before_this_green
            if difference.behaviour_grew and not had_red:
                return _with_remark(turn, GrewWithoutRed())
        return turn

    def with_time_passed(self, turn: Turn) -> Turn:
        remembered = memory.recall(turn.workspace, Rhythm)
        if turn.run.partial or not (remark := rhythm.long_red(remembered, time.time())):
            return turn
        memory.keep(turn.workspace, remembered)
        return _with_remark(turn, remark)

    def _caught_up(self, workspace: Workspace) -> Rhythm:
        """What passed before kata itself changed the files says nothing of them now."""
        remembered, made = memory.recall(workspace, Rhythm), backups.backups(workspace)
        newest = made[-1].number if made else 0
        if newest != remembered.backup:
            commands = [b.about.command for b in made if b.number > remembered.backup]
            if not all(c.startswith("next") or c.endswith("--keep") for c in commands):
                memory.forget(workspace, LastGreen)
                remembered.scenarios_passed, remembered.tests_passed = [], []
            remembered.backup, remembered.red_since = newest, 0.0
        if newest != self._backup:
            past, self._backup = events.read(workspace.folder), newest
            self._finished = past.solved
            self._has_green = any(s.light is Light.GREEN for s in _steps(past, workspace.stage))
        return remembered


def light_before_a_slip(workspace: Workspace) -> int | None:
    """While a slip stands, the last green is not the one to go back to."""
    remembered = memory.recall(workspace, LastGreen)
    return remembered.number if remembered.has_slipped else None


def look_back(turn: Turn) -> LookBack:
    workspace, tests = turn.workspace, turn.run.tests
    past, remembered = events.read(workspace.folder), memory.recall(workspace, Rhythm)
    timeline = lights.Timeline(workspace.stage, _steps(past, workspace.stage))
    added = rhythm.own_tests(remembered, tests, workspace.stage)
    return LookBack(
        cycles=len(timeline.cycles),
        largest_step=timeline.largest_step if timeline.steps else 0,
        tests_added=added if workspace.settings.uses_pytest else None,
        never_failed=[name for name in added if name not in remembered.tests_failed],
    )


def _steps(past: events.History, stage: Assignment) -> list[lights.RecordedLight]:
    return next((t.steps for t in lights.timelines_in(past) if t.assignment is stage), [])


def _with_remark(turn: Turn, remark: Remark | None) -> Turn:
    return replace(turn, remark=remark) if turn.workspace.settings.remarks else turn
