"""What the rules of an assignment, and of its ancestors, say about one call."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from kata.adapter.call import Call
from kata.checker.exam import Case, Exam, Rule
from kata.checker.exams import exam_for
from kata.checker.results import CheckResult, Finding
from kata.course import Assignment
from kata.games.blackjack import BlackjackExam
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


def poker_exams(assignments: Iterable[Assignment], function: str) -> dict[int, Exam]:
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
    if by_size := poker_exams(stage.lineage, call.function):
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
