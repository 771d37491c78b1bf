"""Says what the rules of an assignment and its ancestors make of a call, without a solution.

The list of examples, the safety net and the audit all ask here what the right answer is.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from cardgames import course
from cardgames.course import Assignment
from cardgames.course.mistakes import Mistake
from kata.adapter.call import Call
from kata.adapter.kinds import Outcome
from kata.checker.exam import Case, Exam, Rule, answer_of, exam_for
from kata.checker.results import CheckResult, Finding
from kata.checker.shrinking import complexity
from kata.text import Text, _

LEFT_OPEN = _("Assignment {id} leaves this open, so it is not counted.")
BY_THE_RULES = _("By the rules, the answer is: {answer}. {rule}")


@dataclass(frozen=True)
class Contradiction:
    """The right answer to a call for which a wrong one was claimed, and the reason."""

    answer: str
    rule: Rule
    explanation: Text


def exams_by_size(assignments: Iterable[Assignment], function: str) -> dict[int, Exam]:
    """Return the last exam of the function for each size of hand, which has all its rules."""
    return {
        exam.size: exam
        for exam in map(exam_for, assignments)
        if exam.size and exam.function == function
    }


def deciding_exam(stage: Assignment, call: Call) -> Exam | None:
    """Return the exam that decides the call, or None if it is left open or is yet to come."""
    first = next((each for each in stage.lineage if call.function in each.functions), None)
    if first is None:
        return None
    if by_size := exams_by_size(stage.lineage, call.function):
        exam = by_size.get(len(call.arguments[0]))
        return exam if exam and exam.case(call) else None
    return exam_for(stage if exam_for(first).is_extended_later else first)


@lru_cache(maxsize=10_000)
def settled_case(call: Call) -> Case:
    """Return the case for a call by the last exam of the course that deals with it."""
    return _last_exam_of(call.function, size=len(call.arguments[0])).worked_case(call)


@cache
def _last_exam_of(function: str, size: int) -> Exam:
    first = next(each for each in course.ASSIGNMENTS if function in each.functions)
    return exams_by_size(course.ASSIGNMENTS, function).get(size, exam_for(first))


def lasting_findings(result: CheckResult) -> Iterator[Finding]:
    """Yield the findings, less those whose right answer a later assignment checked changes."""
    for stage, following in zip_longest(result.stages, result.stages[1:]):
        for finding in stage.findings:
            is_superseded = following and exam_for(stage.assignment).is_superseded
            judge = exam_for(following.assignment) if is_superseded and finding.answered else None
            if judge is None or judge.worked_case(finding.call).expected == finding.expected:
                yield finding


def contradiction(exam: Exam, call: Call, claimed: str) -> Contradiction | None:
    """Return why the claimed answer is wrong, or None if it is right."""
    case = exam.worked_case(call)
    if claimed == case.expected:
        return None
    rule, answer = exam.rule_against_claim(case, claimed), call.answer_kind.say(case.expected)
    explanation = BY_THE_RULES.format(answer=answer, rule=rule.text)
    return Contradiction(case.expected, rule, explanation)


def catches(call: Call, mistake: Mistake) -> bool:
    """Return whether the mistake answers this call wrongly. The rules must allow the call."""
    if call.function != mistake.function:
        return False
    answer = call.answer_kind.read(call.reply_from(mistake.answer))
    return answer != answer_of(mistake.assignment.worked, call)


class Probe(NamedTuple):
    """One of the few thousand cases that together reach every rule up to an assignment."""

    assignment: Assignment
    case: Case

    def accepts(self, answer: str) -> bool:
        if answer == self.case.expected:
            return True
        return self._is_well_formed(answer) and exam_for(self.assignment).is_right(
            self.case, answer
        )

    def rule_broken_by(self, answer: str, right: str) -> Rule:
        """Return the rule broken. An error breaks the one that gives the right answer."""
        actual = answer if self._is_well_formed(answer) else right
        return exam_for(self.assignment).rule_broken(self.case, actual)

    def _is_well_formed(self, answer: str) -> bool:
        kind = self.case.call.answer_kind
        return answer is not Outcome.AN_ERROR and kind.read(answer) is not None


@cache  # A review audits many teams at one assignment.
def probes_for(target: Assignment) -> list[Probe]:
    """Return the probes, earlier and simpler ones first, and unsettled ones last."""
    probes: dict[Case, Probe] = {}
    for assignment in [target] if exam_for(target).stands_alone else target.lineage:
        for case in sorted(exam_for(assignment).probes(), key=lambda case: complexity(case.call)):
            probe = Probe(assignment, case)
            probes.setdefault(Case(case.call, case.expected) if case.is_settled else case, probe)
    return sorted(probes.values(), key=lambda probe: not probe.case.is_settled)
