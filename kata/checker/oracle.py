"""What the rules of an assignment, and of its ancestors, say about one call."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from kata.adapter.call import Call
from kata.adapter.kinds import Outcome
from kata.checker.exam import Case, Exam, Rule, exam_for
from kata.checker.results import CheckResult, Finding
from kata.checker.shrinking import complexity
from kata.course import Assignment
from kata.games.blackjack.exams import BlackjackExam
from kata.games.poker.categorising import CategoryExam
from kata.games.poker.comparing import ComparisonExam
from kata.text import Text, _

LEFT_OPEN = _("Assignment {id} leaves this open, so it is not counted.")
PLAY_IT = _("Play it through card by card.")
BY_THE_RULES = _("By the rules, the answer is: {answer}. {rule}")


@dataclass(frozen=True)
class Contradiction:
    answer: str
    rule: Rule
    explanation: Text


def exams_by_size(assignments: Iterable[Assignment], function: str) -> dict[int, Exam]:
    """By size of hand. The last for each size has all its rules so far."""
    return {
        exam.size: exam
        for exam in map(exam_for, assignments)
        if isinstance(exam, CategoryExam | ComparisonExam) and exam.function == function
    }


def deciding_exam(stage: Assignment, call: Call) -> Exam | None:
    """None if the call is left open, or belongs to an assignment that is yet to come."""
    first = next((each for each in stage.lineage if call.function in each.functions), None)
    if first is None:
        return None
    if by_size := exams_by_size(stage.lineage, call.function):
        exam = by_size.get(len(call.arguments[0]))
        return exam if exam and exam.case(call) else None
    return exam_for(stage if isinstance(exam_for(first), BlackjackExam) else first)


def lasting_findings(result: CheckResult) -> Iterator[Finding]:
    """Less those whose right answer a later assignment of the same check changes."""
    for stage, following in zip_longest(result.stages, result.stages[1:]):
        for finding in stage.findings:
            is_superseded = following and exam_for(stage.assignment).is_superseded
            judge = exam_for(following.assignment) if is_superseded and finding.answered else None
            if judge is None or judge.worked_case(finding.call).expected == finding.expected:
                yield finding


def contradiction(exam: Exam, call: Call, claimed: str) -> Contradiction | None:
    case = exam.worked_case(call)
    if claimed == case.expected:
        return None
    rule, answer = exam.rule_broken(case, claimed), call.answer_kind.say(case.expected)
    if rule is exam.last_resort:  # Its words are about a solution's other answers.
        rule = _rule_of_a_game(exam, case, claimed)
    explanation = BY_THE_RULES.format(answer=answer, rule=rule.text)
    return Contradiction(case.expected, rule, explanation)


def _rule_of_a_game(exam: Exam, case: Case, claimed: str) -> Rule:
    """The ending alone shows the rule only if one player stands at once."""
    *_others, seen, last_resort = exam.suspects(case, claimed)
    _deck, choices, players = case.call.arguments
    return seen if players == 1 and set(choices) <= {"stand"} else Rule(last_resort.id, PLAY_IT)


# JOINED:
# The few thousand cases that reach every rule up to an assignment.


class Probe(NamedTuple):
    assignment: Assignment
    case: Case

    @property
    def is_settled(self) -> bool:
        """Or does a later assignment change its answer?"""
        return self.case.also_accepted in (None, self.case.expected)

    def accepts(self, answer: str) -> bool:
        if answer == self.case.expected:
            return True
        return self._is_well_formed(answer) and exam_for(self.assignment).is_right(
            self.case, answer
        )

    def rule_broken_by(self, answer: str, right: str) -> Rule:
        """An error or a garbled answer breaks the rule that gives the right one."""
        actual = answer if self._is_well_formed(answer) else right
        return exam_for(self.assignment).rule_broken(self.case, actual)

    def _is_well_formed(self, answer: str) -> bool:
        kind = self.case.call.answer_kind
        return answer is not Outcome.AN_ERROR and kind.read(answer) is not None


@cache  # A review audits many teams at one assignment.
def probes_for(target: Assignment) -> list[Probe]:
    """Earlier assignments and simpler cases first. Last, those that a later assignment changes."""
    probes: dict[Case, Probe] = {}
    for assignment in target.lineage:
        for case in sorted(exam_for(assignment).probes(), key=lambda case: complexity(case.call)):
            probe = Probe(assignment, case)
            probes.setdefault(Case(case.call, case.expected) if probe.is_settled else case, probe)
    return sorted(probes.values(), key=lambda probe: not probe.is_settled)
