"""Coaches the cycle as a good pair does: one remark at a time, about what just happened.

The coach needs only a project and its tests, and remembers nothing but the history. An `Exercise`
hands it whatever is particular to the work at hand.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from kata import history
from kata.coach import advice, design, remarks
from kata.coach.design import DesignFinding
from kata.coach.moves import Move, Transition, transition_to, transitions
from kata.coach.remarks import Remark, may_be_doubted
from kata.errors import problem_in
from kata.history import History, events, lights
from kata.history.back import brought_by_git
from kata.history.capturing import as_it_ran
from kata.history.events import Advised, Doubted, RecordedLight, Remarked
from kata.history.lights import Results
from kata.project import Aim, Project
from kata.testrun.results import Light, Run
from kata.testrun.suite import Suite
from kata.text import Language, Text, _, verbatim

WRITE_THAT_TEST = _("Next: write that test, or go back with `kata back {number}`.")
PIN_AND_MEND = _("Next: write that test, and take back the change.")
THE_WAY_BACK = _("`kata back` returns to the last green.")
START_THE_CODE_AGAIN = _("`kata back --keep-tests` takes back the code, and keeps your test.")

# These moves mean to change answers, so one that was right only by luck may go wrong.
NEW_BEHAVIOUR = Move.PASSING, Move.PASSING_TEST, Move.GENERALISING

# Says whether a newer save has made a slow look at this one pointless.
IsOutdated = Callable[[], bool]


@dataclass(frozen=True)
class Slip:
    """A slip is an answer that was right at the last green, and is wrong under green tests."""

    message: Text
    details: dict[str, object]
    # The number of the last light at which it was right, or 0 if that was before the first.
    good_light: int


class Exercise(Protocol):
    """An exercise tells the coach how to run a project's tests, and what to aim at."""

    def open(self, folder: Path) -> Project:
        """Read the project's settings, or raise a KataError."""

    def start_suite(self, folder: Path, warm_up: bool = False) -> Suite:
        """Start whatever will run the tests once."""

    def safety_net(
        self, project: Project, light: RecordedLight, forgives_luck: bool, is_outdated: IsOutdated
    ) -> Slip | None:
        """Compare a green light's answers with the last one's, and record what was found."""

    def is_right(self, project: Project, run: Run, is_outdated: IsOutdated) -> bool:
        """Say whether the code is known to give the right answer to every probe."""

    def design_findings(self, project: Project, is_outdated: IsOutdated) -> list[DesignFinding]:
        """Return what is worth refactoring in the pair's own work, the most useful first."""

    def advise(self, aim: Aim, run: Run, has_begun: bool) -> Text:
        """Say what to do next, when the participant's own tests need nothing."""


@dataclass(frozen=True)
class Turn:
    """A turn is one run, and what there is to say about it."""

    project: Project
    run: Run
    # None if the run was not recorded.
    light: RecordedLight | None = None
    # None if the history cannot say what led to the run.
    transition: Transition | None = None
    remark: Remark | None = None
    slip: Slip | None = None
    # None if the coach has not looked.
    design: list[DesignFinding] | None = None
    on_design: Text | None = None
    next_step: Text | None = None
    not_recorded: Text | None = None
    not_handed_in: Text | None = None

    @property
    def move(self) -> Move:
        return self.transition.move if self.transition else Move.OTHER

    def to_json(self, language: Language) -> dict[str, object]:
        said = self.remark and {"kind": self.remark.kind, "message": self.remark.message[language]}
        return self.run.to_json(language) | {"move": self.move, "remark": said}


@dataclass(frozen=True)
class Coach:
    """A turn has three parts, so that the light waits for nothing: `test`, `probe` and `speak`."""

    exercise: Exercise

    def test(
        self,
        project: Project,
        suite: Suite | None = None,
        on_light: Callable[[Run], None] = lambda run: None,
    ) -> Turn:
        """Run the tests, and record the light."""
        # Before the run, since what is saved during it has not earned its light.
        snapshot = lights.files_now(project)
        run = (suite or self.exercise.start_suite(project.folder)).run(project, on_light)
        if run.partial:  # Its light says nothing of the whole, so it is not one to go back to.
            return Turn(project, run)
        snapshot, past = as_it_ran(project, snapshot, run), history.read(project.folder)
        results = Results.of(run, project)
        turn = Turn(project, run, transition=transition_to(past, snapshot, run.light, results))
        # Before the first test there is no cycle to record, but deleting the last one is a move.
        if run.awaits_a_test and turn.move is not Move.REMOVING_TESTS:
            return turn
        try:
            light = lights.record_light(project, run.light, snapshot, results, run.files_read)
        except OSError as error:
            return replace(turn, not_recorded=problem_in(error))
        return replace(turn, light=light)

    def probe(self, turn: Turn, is_outdated: IsOutdated = lambda: False) -> Turn:
        """Look at the code: for a slip and at its design on green, and for a doubt on red."""
        project, light, failure = turn.project, turn.light, turn.run.tests.first_problem
        if light is None:
            return turn
        if light.light is Light.GREEN:
            slip = self.exercise.safety_net(project, light, turn.move in NEW_BEHAVIOUR, is_outdated)
            turn = replace(turn, slip=slip)
            if project.settings.remarks and not is_outdated():
                findings = self.exercise.design_findings(project, is_outdated)
                turn = turn if is_outdated() else replace(turn, design=findings)
        is_open_to_doubt = failure and turn.transition and may_be_doubted(turn.transition, failure)
        if is_open_to_doubt and self.exercise.is_right(project, turn.run, is_outdated):
            history.record(project, Doubted(light.number))
        past = history.read(project.folder)
        return replace(turn, transition=transitions(past, [light]).get(light.number))

    def speak(self, turn: Turn) -> Turn:
        """Add the remark and the next step, where there is one to make and it is news."""
        past, aim = history.read(turn.project.folder), turn.project.aim
        if turn.transition and not _is_repeated(turn, past) and not _came_by_git(turn, past):
            turn = _with_remark(turn, remarks.remark_on(turn.transition, aim))
        turn = turn if turn.remark else self.with_time_passed(turn)
        if turn.slip:
            way_on = WRITE_THAT_TEST if turn.slip.good_light else PIN_AND_MEND
            return replace(turn, next_step=way_on.format(number=turn.slip.good_light))
        turn = turn if turn.remark else _with_design(turn, past)
        stage = turn.project.settings.stage or ""
        has_begun = any(each.added for each in lights.timeline_of(past, stage).lights)
        for_the_tests = advice.step_for_the_tests(turn.run, turn.transition, turn.project.folder)
        step = for_the_tests or self.exercise.advise(aim, turn.run, has_begun)
        step = advice.INSTEAD.get((aim, step), step)
        advised = Advised(step.en, is_about_a_test=for_the_tests is not None, stage=stage)
        if turn.light and not advice.is_news(advised, turn.transition, past):
            return turn
        if turn.light:
            history.record(turn.project, advised)
        if step == advice.MEND_WHAT_BROKE and _can_go_back(turn.project, past):
            step = verbatim(" ").join([step, THE_WAY_BACK])
        return replace(turn, next_step=step)

    def with_time_passed(self, turn: Turn) -> Turn:
        """Add the remark on a long red, once it is due."""
        if turn.light is None or turn.run.tests.first_problem is None:
            return turn
        past = history.read(turn.project.folder)
        remark = remarks.long_red(past, events.now())
        if remark and _can_go_back(turn.project, past):
            words = verbatim(" ").join([remark.message, START_THE_CODE_AGAIN])
            remark = replace(remark, message=words)
        return _with_remark(turn, remark)


def _is_repeated(turn: Turn, past: History) -> bool:
    """Say whether the pair goes on with untested code, on which the coach has just remarked."""
    if turn.move is not Move.UNTESTED_CODE:
        return False
    if turn.light is None:
        return any(each.kind == remarks.UNRUN_CODE.kind for each in past.of_kind(Remarked))
    earlier = transitions(past, past.lights[-2:-1]).values()
    return any(each.move is Move.UNTESTED_CODE for each in earlier)


def _came_by_git(turn: Turn, past: History) -> bool:
    """Say whether git has changed files since the light before, so the move is not the pair's."""
    earlier = [each for each in past.lights[-2:] if each != turn.light]
    return bool(earlier and brought_by_git(turn.project, earlier[-1].time))


def _with_design(turn: Turn, past: History) -> Turn:
    if turn.design is None:
        return turn
    words, memory = design.news_of(turn.design, past, turn.run.tests.passed)
    for event in memory:
        history.record(turn.project, event)
    return replace(turn, on_design=words)


def _can_go_back(project: Project, past: History) -> bool:
    earlier = lights.timeline_of(past, project.settings.stage).lights
    return any(each.light is Light.GREEN for each in earlier)


def _with_remark(turn: Turn, remark: Remark | None) -> Turn:
    if remark is None or not turn.project.settings.remarks:
        return turn
    try:
        history.record(turn.project, Remarked(remark.kind))
    except OSError as error:
        return replace(turn, not_recorded=problem_in(error))
    return replace(turn, remark=remark)
