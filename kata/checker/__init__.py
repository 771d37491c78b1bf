"""Checks a solution against the rules. It returns data, and prints nothing."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cardgames import course
from cardgames.course import Assignment
from kata.adapter.client import Solution
from kata.checker.diagnosis import causes_of, diagnosed
from kata.checker.exam import exam_for
from kata.checker.marking import ExamRun
from kata.checker.remembering import Remembered
from kata.checker.results import CheckResult, StageResult, Verdict
from kata.project import Aim

Progress = Callable[[Assignment, float], None]


def check(
    solution: Solution,
    target: Assignment | None,
    *,
    full: bool = False,
    progress: Progress = lambda assignment, fraction: None,
    remembered: Remembered | None = None,
    ancestors: bool = True,
    only: Assignment | None = None,
) -> CheckResult:
    """Check the target and its ancestors. The default is the last that the solution has started.

    `only` is the assignment that the adapter was written for, if it plays that one game alone.
    It is then the default, and the games before it are left out.
    """
    is_guess = target is None
    remembered = None if full else remembered  # Millions of cases are not kept.
    with solution:
        target = target or only or last_started(solution, remembered)
        lineage = target.game if only and only.track == target.track else target.lineage
        runs = []
        for assignment in lineage if ancestors and not exam_for(target).stands_alone else [target]:
            runs.append(run := ExamRun(assignment, solution, remembered))
            run.sweep(full, partial(progress, assignment))
        for run in runs:
            if run.marking.verdict is Verdict.PASSED:
                run.repeat()
        results = _results(runs, has_smaller_games=lineage[0] is course.FIRST)
        following = target.children if is_guess else []
        unchecked = next((a for a in following if ExamRun(a, solution).may_be_begun()), None)
        return CheckResult(target, results, unchecked)


def last_started(solution: Solution, remembered: Remembered | None = None) -> Assignment:
    """Return the last assignment that the solution's answers show an attempt at."""
    if not solution.starts():
        return course.FIRST

    @cache
    def is_started(assignment: Assignment) -> bool:
        parent = assignment.parent
        if assignment.aim is Aim.TIDY:  # No answer tells it from its parent.
            return False
        if parent and exam_for(assignment).needs_parent and not is_started(parent):
            return False
        return ExamRun(assignment, solution, remembered).shows_a_start()

    return next(filter(is_started, reversed(course.ASSIGNMENTS)), course.FIRST)


def _results(runs: Sequence[ExamRun], has_smaller_games: bool) -> tuple[StageResult, ...]:
    results: list[StageResult] = []
    skipped_the_core = _began_on_a_later_track(runs)
    for run in runs:
        # Without a game of fewer cards, even poor answers can only be an attempt at this one.
        verdict = run.verdict() if has_smaller_games else run.marking.verdict
        is_core = run.exam.assignment.track == course.FIRST.track
        if skipped_the_core and is_core and verdict is not Verdict.PASSED:
            verdict = Verdict.NOT_STARTED
        parent_not_started = results and results[-1].verdict is Verdict.NOT_STARTED
        if run.exam.needs_parent and parent_not_started and verdict is not Verdict.PASSED:
            verdict = Verdict.NOT_STARTED
        findings = diagnosed(run)
        causes = () if verdict is Verdict.NOT_STARTED else causes_of(run, findings)
        results.append(
            StageResult(run.exam.assignment, verdict, tuple(run.tried), findings, causes)
        )
    return tuple(results)


def _began_on_a_later_track(runs: Sequence[ExamRun]) -> bool:
    """Return whether it skipped the core, and so answers for two cards only by accident."""
    first, last = runs[0], runs[-1]
    if first.exam.assignment.track == last.exam.assignment.track:
        return False
    is_begun = last.verdict() in (Verdict.PASSED, Verdict.WRONG)
    return is_begun and first.verdict() is Verdict.NOT_STARTED
