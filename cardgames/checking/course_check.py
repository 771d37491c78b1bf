"""Checks a solution of the course, and works out from its answers how far it has come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from cardgames import course
from cardgames.cards import DECK
from cardgames.checking.causes import distinct_causes, groups_of
from cardgames.checking.exam import exam_for
from cardgames.checking.sitting import CardSitting
from cardgames.course import CourseAssignment
from cardgames.functions import call_to
from kata.adapter.client import Solution
from kata.checker import Options, sit
from kata.checker.remembering import Remembered
from kata.checker.results import Cause, CheckResult, Finding, StageResult, Verdict
from kata.project import Aim


def check(solution: Solution, target: CourseAssignment | None, options: Options) -> CheckResult:
    """Check the target and its ancestors. The default is the last that the solution has started.

    With `options.only`, that one is the default, and the games before it are left out.
    """
    is_guess, only = target is None, course.find(options.only.id) if options.only else None
    remembered = None if options.full else options.remembered  # Millions of cases are not kept.
    with solution:
        target = target or only or last_started(solution, remembered)
        lineage = target.game if only and only.track == target.track else target.lineage
        examined = lineage if options.ancestors and not target.exam.stands_alone else [target]
        sittings = sit((CardSitting(each, solution, remembered) for each in examined), options)
        stages = _results(sittings, has_smaller_games=lineage[0] is course.FIRST)
        causes = _causes(sittings, stages) if options.with_causes else ()
        following = target.children if is_guess else []
        unchecked = next((a for a in following if CardSitting(a, solution).may_be_begun()), None)
    stages = [_with_outdated_marked(*pair) for pair in zip_longest(stages, stages[1:])]
    return CheckResult(target, tuple(stages), unchecked, causes)


def last_started(solution: Solution, remembered: Remembered | None = None) -> CourseAssignment:
    """Return the last assignment that the solution's answers show an attempt at."""
    if not solution.starts(call_to("notation", DECK[0])):
        return course.FIRST

    @cache
    def is_started(assignment: CourseAssignment) -> bool:
        parent = assignment.parent
        if assignment.aim is Aim.TIDY:  # No answer tells it from its parent.
            return False
        if parent and exam_for(assignment).needs_parent and not is_started(parent):
            return False
        return CardSitting(assignment, solution, remembered).shows_a_start()

    return next(filter(is_started, reversed(course.ASSIGNMENTS)), course.FIRST)


def _results(sittings: Sequence[CardSitting], has_smaller_games: bool) -> list[StageResult]:
    """Return each exam's result, which may depend on the results of the others."""
    results: list[StageResult] = []
    skipped_the_core = _began_on_a_later_track(sittings)
    for sitting in sittings:
        # Without a game of fewer cards, even poor answers can only be an attempt at this one.
        verdict = sitting.verdict() if has_smaller_games else sitting.marking.verdict
        is_core = sitting.assignment.track == course.FIRST.track
        if skipped_the_core and is_core and verdict is not Verdict.PASSED:
            verdict = Verdict.NOT_STARTED
        parent_not_started = results and results[-1].verdict is Verdict.NOT_STARTED
        if sitting.exam.needs_parent and parent_not_started and verdict is not Verdict.PASSED:
            verdict = Verdict.NOT_STARTED
        results.append(sitting.result(verdict))
    return results


def _causes(sittings: Sequence[CardSitting], results: list[StageResult]) -> tuple[Cause, ...]:
    """Return the mistakes behind the wrong answers in the exams that were begun."""
    begun = {
        sitting.assignment: groups_of(sitting, result.findings)
        for sitting, result in zip(sittings, results, strict=True)
        if result.verdict is not Verdict.NOT_STARTED
    }
    return tuple(distinct_causes(begun))


def _began_on_a_later_track(sittings: Sequence[CardSitting]) -> bool:
    """Return whether it skipped the core, and so answers for two cards only by accident."""
    first, last = sittings[0], sittings[-1]
    if first.assignment.track == last.assignment.track:
        return False
    is_begun = last.verdict() in (Verdict.PASSED, Verdict.WRONG)
    return is_begun and first.verdict() is Verdict.NOT_STARTED


def _with_outdated_marked(stage: StageResult, following: StageResult | None) -> StageResult:
    """Mark the findings whose right answer the next assignment that was checked changes."""
    if following is None or not exam_for(stage.assignment).is_superseded:
        return stage
    judge = exam_for(following.assignment)

    def marked(finding: Finding) -> Finding:
        differs = finding.answered and judge.worked_case(finding.call).expected != finding.expected
        return replace(finding, is_outdated=differs)

    return replace(stage, findings=tuple(map(marked, stage.findings)))
