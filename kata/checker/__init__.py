"""Checks a solution against the rules. It returns data, and prints nothing."""

from collections.abc import Callable
from pathlib import Path

from kata import course
from kata.checker.exams import exam_for
from kata.checker.results import CheckResult
from kata.checker.sitting import Sitting
from kata.course import Assignment
from kata.solution.process import DEFAULT_TIMEOUT, Solution

Progress = Callable[[Assignment, float], None]


def check(
    folder: Path,
    target: Assignment | None,
    *,
    full: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = lambda assignment, fraction: None,
) -> CheckResult:
    """Checks the target and its ancestors. Without one, the last that the solution has started."""
    with Solution(folder, timeout) as solution:
        target = target or last_started(solution)
        stages = [
            Sitting(assignment, exam_for(assignment), solution).run(full, progress)
            for assignment in target.lineage
        ]
    return CheckResult(target, tuple(stages))


def last_started(solution: Solution) -> Assignment:
    if not solution.starts():
        return course.FIRST
    started = (
        assignment
        for assignment in reversed(course.ASSIGNMENTS)
        if Sitting(assignment, exam_for(assignment), solution).has_started()
    )
    return next(started, course.FIRST)
