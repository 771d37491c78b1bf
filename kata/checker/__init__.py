"""Checks a solution against the rules. It returns data, and prints nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker.remembering import Remembered
from kata.checker.results import Cause, CheckResult, Finding, StageResult, Verdict
from kata.checker.sitting import SharedReplies, Sitting

S = TypeVar("S", bound=Sitting)


@dataclass(frozen=True)
class Options:
    """The options say how thorough a check is."""

    # Whether to add the sweeps that take minutes.
    full: bool = False
    # Whether the target's ancestors are checked too.
    ancestors: bool = True
    # The assignment that the adapter was written for, if it answers that one's track alone.
    only: Assignment | None = None
    # It is told the fraction of each exam that is done.
    progress: Callable[[Assignment, float], None] = lambda assignment, fraction: None
    # The cases that earlier checks have worked out.
    remembered: Remembered | None = None
    # Whether to look for the mistakes behind the wrong answers, which a review's agenda lists.
    with_causes: bool = False


def check(solution: Solution, target: Assignment, options: Options) -> CheckResult:
    """Check a solution on the exams of the target and its ancestors."""
    examined = target.examined if options.ancestors else [target]
    with solution:
        sittings = sit((Sitting(each, solution, options.remembered) for each in examined), options)
        stages = tuple(sitting.result(sitting.verdict()) for sitting in sittings)
    causes = tuple(_causes_in(stages)) if options.with_causes else ()
    return CheckResult(target, stages, causes=causes)


def sit(sittings: Iterable[S], options: Options) -> list[S]:
    """Sweep each exam in turn. Then ask again in those that passed, as a later call may differ."""
    sat = []
    shared: SharedReplies = {}
    for sitting in sittings:
        sitting.sweep(options.full, partial(options.progress, sitting.assignment), shared)
        sat.append(sitting)
    for sitting in sat:
        if sitting.marking.verdict is Verdict.PASSED:
            sitting.repeat()
    return sat


def _causes_in(stages: Iterable[StageResult]) -> Iterator[Cause]:
    """Take each broken rule for one mistake."""
    for stage in (each for each in stages if each.verdict is not Verdict.NOT_STARTED):
        for finding in (each for each in stage.findings if each.answered):
            answers = {finding.call: finding.actual} | finding.sample
            cases = filter(None, map(stage.assignment.exam.case, answers))
            wrong = {
                c.call: Finding(finding.rule, c.call, c.expected, answers[c.call]) for c in cases
            }
            yield Cause(stage.assignment, wrong)
