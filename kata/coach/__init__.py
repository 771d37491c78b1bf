"""Coaches the cycle as a good pair does: one remark at a time, about what just happened.

The coach needs only a project and its tests, and remembers nothing but the history. Where the
exercise has an exam, it also notices slips. Where that is thorough enough to call the code right,
it doubts a test, and finds dead code.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kata import history
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker.saved_probes import Probes, probes_of
from kata.coach import advice, design, remarks
from kata.coach.dead_code import dead_code
from kata.coach.design import DesignFinding
from kata.coach.moves import Move, Transition, transition_to, transitions
from kata.coach.own_work import findings_in_own_work
from kata.coach.remarks import Remark, may_be_doubted
from kata.coach.runners import Runners
from kata.coach.type_findings import TypeFinding, adds_to, type_findings
from kata.coach.typecheck import TypeCheck
from kata.contract import DEFAULT_TIMEOUT, NO_LIMIT
from kata.errors import KataError, problem_in
from kata.exercise import Exercise, assignment_to_check, assignment_with_id
from kata.goals.suite import GoalSuite, start_worker
from kata.history import History, events, lights
from kata.history.back import brought_by_git
from kata.history.capturing import as_it_ran
from kata.history.events import Advised, Doubted, RecordedLight, Remarked
from kata.history.lights import Results
from kata.process.child import thread_pool
from kata.project import Aim, Project
from kata.project.files import FileKind, is_kind
from kata.safety_net import (
    Answers,
    IsOutdated,
    Outdated,
    Slip,
    answers_all_rightly,
    answers_to,
    compare_with_itself,
    compare_with_last_green,
    has_changed_since_probed,
    was_found_right,
)
from kata.scenarios.own_tests import WorkspaceTests
from kata.testrun.results import Light, Run
from kata.testrun.runners import PytestProcess
from kata.testrun.suite import ProjectSuite, Suite
from kata.text import Language, Text, _, sentences

WRITE_THAT_TEST = _("Next: write a test for the earlier answer, or run `kata back {number}`.")
PIN_AND_MEND = _("Next: write a test for the earlier answer, and take back the change.")
IF_IT_WAS_MEANT = _(
    "Next: if you meant that, write a test for it. If not, `kata back {number}` takes it back."
)
THE_WAY_BACK = _("`kata back` returns to the last green.")
START_THE_CODE_AGAIN = _("`kata back --keep-tests` takes back the code, and keeps your test.")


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
    on_types: Text | None = None
    next_line: Text | None = None
    not_recorded: Text | None = None
    not_handed_in: Text | None = None

    @property
    def move(self) -> Move:
        return self.transition.move if self.transition else Move.OTHER

    @property
    def has_the_same_goals(self) -> bool:
        """Say whether the scenarios stand as they did at the last green."""
        if self.transition is None:
            return False
        then, now = self.transition.last_green.results, self.transition.after.results
        return bool(then.scenarios) and then.scenarios == now.scenarios

    def to_json(self, language: Language) -> dict[str, object]:
        said = self.remark and {"kind": self.remark.kind, "message": self.remark.message[language]}
        return self.run.to_json(language) | {"move": self.move, "remark": said}


class HeadStart(NamedTuple):
    """A head start is what the coach finds out about the code while the tests still run."""

    # As they were when it began. It serves only while they are the same.
    files: dict[str, bytes]
    answers: Future[Answers]
    dead_code: Future[list[DesignFinding]]


@dataclass(frozen=True)
class Coach:
    """A turn has three parts, so that the light waits for nothing: `test`, `probe` and `speak`."""

    exercise: Exercise
    timeout: float
    runners: Runners = field(default_factory=Runners)
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()
    head_start: HeadStart | None = None

    @contextmanager
    def with_a_head_start(self, project: Project) -> Iterator["Coach"]:
        """Yield a coach that is already looking at changed code, as it would after a green.

        This ends one turn sooner, at a small cost to its light, so the watch does without it.
        """
        assignment = assignment_to_check(self.exercise, project)
        # A command may build the code, which it cannot do twice at once.
        can_overlap = self.runners.can_overlap and not project.settings.command
        if self.arguments or not can_overlap or not assignment:
            yield self
            return
        past, files = history.read(project.folder), lights.files_now(project)
        if not (has_changed_since_probed(past, assignment, files) and assignment.exam.is_thorough):
            yield self
            return
        with thread_pool(2) as pool:  # On the way out, it stops any probes that were not needed.
            answers = pool.submit(self._answers, project, assignment, lambda: False)
            pool.submit(design.findings_in, design.within_reach(past, files))  # It fills a cache.
            dead = pool.submit(dead_code, files, self.exercise, assignment)
            yield replace(self, head_start=HeadStart(files, answers, dead))

    def start_suite(self, folder: Path, started: PytestProcess | None = None) -> Suite:
        """Start whatever will run the tests once. A workspace's may be `started` already."""
        tests = self._start_tests(folder, started)
        if not self.exercise.has_goals:
            return tests
        worker = start_worker(self.runners.pytest, folder)
        return GoalSuite(tests, worker, self.exercise.goals, self.timeout)

    def _start_tests(self, folder: Path, started: PytestProcess | None) -> Suite:
        if self.exercise.supplies_workspace:
            pytest = started or self.runners.pytest(folder)
            return WorkspaceTests(pytest, self.timeout, self.arguments)
        return ProjectSuite(self.runners.pytest, self.timeout, self.arguments)

    def solution(self, project: Project) -> Solution:
        # The pair never wrote a probe, so one that hangs must not keep them waiting for ever.
        timeout = DEFAULT_TIMEOUT if self.timeout == NO_LIMIT else self.timeout
        return self.runners.solution(project.folder, project.settings.command, timeout)

    def test(
        self,
        project: Project,
        suite: Suite | None = None,
        on_light: Callable[[Run], None] = lambda run: None,
    ) -> Turn:
        """Run the tests, and record the light."""
        # Before the run, since what is saved during it has not earned its light.
        snapshot = lights.files_now(project)
        run = (suite or self.start_suite(project.folder)).run(project, on_light)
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
            turn = replace(turn, slip=self._slip(turn, light, is_outdated))
            if project.settings.remarks and not is_outdated():
                findings = self.design_findings(project, is_outdated)
                turn = turn if is_outdated() else replace(turn, design=findings)
        is_open_to_doubt = failure and turn.transition and may_be_doubted(turn.transition, failure)
        if is_open_to_doubt and _meets_its_goals(turn.run) and self._is_right(project, is_outdated):
            history.record(project, Doubted(light.number))
        past = history.read(project.folder)
        return replace(turn, transition=transitions(past, [light]).get(light.number))

    def speak(self, turn: Turn) -> Turn:
        """Add the remark and what to do next, where there is one to make and it is news."""
        past = history.read(turn.project.folder)
        current = assignment_with_id(self.exercise, turn.project.settings.stage)
        aim = current.aim if current else Aim.BUILD
        if turn.transition and not _came_by_git(turn, past):
            doubt = remarks.doubt_from_examples(self.exercise, turn.project, turn.transition.edit)
            remark = doubt or remarks.remark_on(turn.transition, aim)
            if remark and not _is_repeated(remark, turn, past):
                turn = _with_remark(turn, remark)
        turn = turn if turn.remark else self.with_time_passed(turn)
        if turn.slip:
            way_on = WRITE_THAT_TEST if turn.slip.good_light else PIN_AND_MEND
            way_on = way_on if turn.slip.is_wrong else IF_IT_WAS_MEANT
            return replace(turn, next_line=way_on.format(number=turn.slip.good_light))
        turn = turn if turn.remark else _with_design(turn, past)
        stage = turn.project.settings.stage or ""
        has_begun = any(each.added for each in lights.timeline_of(past, stage).lights)
        for_the_tests = advice.for_the_tests(turn.run, turn.transition, turn.project.folder)
        is_doubted = turn.remark and turn.remark.kind == remarks.LISTED_OTHERWISE.kind
        for_the_tests = advice.CHECK_THE_TEST if is_doubted else for_the_tests
        # To be told to refactor or to move on would contradict a remark that is still open.
        if not for_the_tests and (turn.remark or turn.move is Move.UNTESTED_CODE):
            return turn
        line = for_the_tests or advice.for_the_work(aim, turn.run, has_begun)
        line = advice.INSTEAD.get((aim, line), line)
        advised = Advised(line.en, is_about_a_test=for_the_tests is not None, stage=stage)
        if turn.light and not advice.is_news(advised, turn.transition, past):
            return turn
        if turn.light:
            history.record(turn.project, advised)
        if line == advice.MEND_WHAT_BROKE and _can_go_back(turn.project, past):
            line = sentences([line, THE_WAY_BACK])
        return turn if advice.is_learnt(line, past) else replace(turn, next_line=line)

    def with_time_passed(self, turn: Turn) -> Turn:
        """Add the remark on a long red, once it is due."""
        if turn.light is None or turn.run.tests.first_problem is None:
            return turn
        past = history.read(turn.project.folder)
        remark = remarks.long_red(past, events.now())
        if remark and _can_go_back(turn.project, past):
            words = sentences([remark.message, START_THE_CODE_AGAIN])
            remark = replace(remark, message=words)
        return _with_remark(turn, remark)

    def start_type_check(self, project: Project) -> TypeCheck:
        """Start mypy on the project's Python. The caller closes it."""
        names = sorted(name for name in lights.files_now(project) if is_kind(name, FileKind.PYTHON))
        return self.runners.type_check(project.folder, project.private / "mypy", names)

    def type_findings(self, project: Project, check: TypeCheck) -> list[TypeFinding]:
        """Wait for mypy, and return the likely bugs in the pair's own files."""
        past, files = history.read(project.folder), lights.files_now(project)
        assignment = assignment_with_id(self.exercise, project.settings.stage)
        own = self.exercise.authorship(past, assignment, files).own_files
        return type_findings(check.errors(), files, own)

    def with_types(self, turn: Turn, check: TypeCheck) -> Turn:
        """Add a type finding that the light has not shown, or else the design finding."""
        for finding in self.type_findings(turn.project, check):
            if adds_to(turn.run, finding):
                return replace(turn, on_types=finding.message)
        return (
            turn
            if turn.slip or turn.remark
            else _with_design(turn, history.read(turn.project.folder))
        )

    def design_findings(
        self, project: Project, is_outdated: IsOutdated = lambda: False
    ) -> list[DesignFinding]:
        """Return what is worth refactoring in the pair's own work, the most useful first."""
        assignment, files = assignment_to_check(self.exercise, project), lights.files_now(project)
        if assignment and assignment.aim is Aim.PIN:  # Nothing may be refactored yet.
            return []
        found = findings_in_own_work(self.exercise, project, files)
        if assignment is None or project.settings.command or not assignment.exam.is_thorough:
            return found
        # Supplied code that has died is theirs to remove too.
        if self.head_start and self.head_start.files == files:
            dead = self.head_start.dead_code.result()
        else:
            dead = dead_code(files, self.exercise, assignment)
        # Until every answer is right, unused code may be code that is still being written.
        if dead and (
            was_found_right(project, assignment, files) or self._is_right(project, is_outdated)
        ):
            return dead + found
        return found

    def _slip(self, turn: Turn, light: RecordedLight, is_outdated: IsOutdated) -> Slip | None:
        """Compare a green light's answers with the last one's, and record what was found."""
        project = turn.project
        if (assignment := assignment_to_check(self.exercise, project)) is None:
            return None
        try:
            solution = self.solution(project)
            if assignment.exam.is_thorough:
                ask = partial(self._answers, project, assignment, is_outdated)
                probes = partial(self._probes, project)
                return compare_with_last_green(project, assignment, light, probes, ask)
            return compare_with_itself(
                project, assignment, light, solution, _only_refactors(turn), is_outdated
            )
        except (Outdated, KataError):  # The goals name any fault of the adapter's.
            return None

    def _probes(self, project: Project, stage: Assignment) -> Probes:
        return probes_of(stage, project.private / "probes", self.exercise.edition)

    def _answers(self, project: Project, stage: Assignment, is_outdated: IsOutdated) -> Answers:
        """Return the answers of the code as it is now."""
        if self.head_start:
            answers = self.head_start.answers.result()
            if self.head_start.files == lights.files_now(project):
                return answers
        probes = self._probes(project, stage)
        return answers_to(probes, self.solution(project), is_outdated)

    def _is_right(self, project: Project, is_outdated: IsOutdated) -> bool:
        """Say whether the code is known to give the right answer to every probe."""
        assignment = assignment_to_check(self.exercise, project)
        if assignment is None or not assignment.exam.is_thorough:
            return False
        try:
            probes = self._probes(project, assignment)
            return answers_all_rightly(probes, self.solution(project), is_outdated)
        except (Outdated, KataError):
            return False


def has_types_checked(project: Project) -> bool:
    """Say whether this is a workspace in Python. An own project has its own checks."""
    return not (project.settings.command or project.settings.own)


def _meets_its_goals(run: Run) -> bool:
    """Judge more quickly than the probes do. A command's exit status may not be about a test."""
    return bool(run.scenarios.passed and run.tests.counted and not run.scenarios.problems)


def _is_repeated(remark: Remark, turn: Turn, past: History) -> bool:
    """Say whether the pair goes on with a habit on which the coach has remarked already."""
    if turn.move is Move.UNTESTED_CODE and turn.light:
        earlier = transitions(past, past.lights[-2:-1]).values()
        return any(each.move is Move.UNTESTED_CODE for each in earlier)
    stage = turn.project.settings.stage or ""
    said = {each.kind for each in past.of_kind(Remarked) if each.stage == stage}
    return remark.kind in said and (
        remark == remarks.NEVER_FAILED or turn.move is Move.UNTESTED_CODE
    )


def _came_by_git(turn: Turn, past: History) -> bool:
    """Say whether git has changed files since the light before, so the move is not the pair's."""
    earlier = [each for each in past.lights[-2:] if each != turn.light]
    return bool(earlier and brought_by_git(turn.project, earlier[-1].time))


def _only_refactors(turn: Turn) -> bool:
    """Say whether the pair changed code under the same checks. A table's new row is a new check."""
    if turn.transition is None or not turn.transition.should_keep_answers:
        return False
    return not _came_by_git(turn, history.read(turn.project.folder))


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
