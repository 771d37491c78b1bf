"""Gives each of a handout's assignments a verdict of its own, from the examples that it brought."""

from dataclasses import dataclass, replace
from functools import partial

from kata import checker
from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker.results import CheckResult
from kata.exam import Case, Exam, Rule, Sweep
from kata.text import verbatim


def own_examples(assignment: Assignment) -> list[Case]:
    """Return the examples that an assignment adds or changes."""
    before = assignment.parent
    cases = assignment.exam.probes()
    return [case for case in cases if not (before and _holds(case, before))]


def _holds(case: Case, assignment: Assignment) -> bool:
    there = assignment.exam.case(case.call)
    return there is not None and there.expected == case.expected


@dataclass
class _PartOfExam(Exam):
    """This exam asks only some of another's cases."""

    whole: Exam
    cases: list[Case]

    def sweeps(self, full: bool) -> list[Sweep]:
        return [Sweep(verbatim(""), len(self.cases), lambda: self.cases)]

    def case(self, call: Call) -> Case | None:
        return next((case for case in self.cases if case.call == call), None)

    def rule_broken(self, case: Case, actual: str) -> Rule:
        return self.whole.rule_broken(case, actual)

    def is_right(self, case: Case, actual: str) -> bool:
        return self.whole.is_right(case, actual)


def check_each(solution: Solution, target: Assignment, reached: Assignment | None) -> CheckResult:
    """Check each assignment up to the target, but for examples that have changed since.

    `reached` is the assignment that the team is on, which may be beyond the target.
    """
    latest = reached if reached and target in reached.lineage else target
    last = None
    for each in target.lineage:
        if cases := [case for case in own_examples(each) if _holds(case, latest)]:
            exam = partial(_PartOfExam, each.exam, cases)
            last = replace(each, make_exam=exam, parent=last, children=[])
    if last is None:
        return CheckResult(target, ())
    # Starting processes is most of a room's time, and a few examples need only one.
    solution.processes = 1
    return replace(checker.check(solution, last, checker.Options(with_causes=True)), target=target)
