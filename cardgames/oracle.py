"""Says what the rules of an assignment and its ancestors make of a call, without a solution.

The list of examples and a participant's own scenarios ask here what the right answer is.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from cardgames import course
from cardgames.checking.exam import CourseExam, answer_of, exam_for
from cardgames.course import CourseAssignment
from cardgames.course.mistakes import Mistake
from cardgames.functions import FUNCTIONS
from kata.adapter.call import Call
from kata.exam import Case, Rule
from kata.text import Text, _

LEFT_OPEN = _("Assignment {id} leaves this open, so it is not counted.")
BY_THE_RULES = _("By the rules, the answer is: {answer}. {rule}")


@dataclass(frozen=True)
class Contradiction:
    """The right answer to a call for which a wrong one was claimed, and the reason."""

    answer: str
    rule: Rule
    explanation: Text


def exams_by_size(assignments: Iterable[CourseAssignment], function: str) -> dict[int, CourseExam]:
    """Return the last exam of the function for each size of hand, which has all its rules."""
    return {
        exam.size: exam
        for exam in map(exam_for, assignments)
        if exam.size and exam.function == function
    }


def deciding_exam(stage: CourseAssignment, call: Call) -> CourseExam | None:
    """Return the exam that decides the call, or None if it is left open or is yet to come."""
    first = next((each for each in stage.lineage if call.function in each.functions), None)
    if first is None:
        return None
    if by_size := exams_by_size(stage.lineage, call.name):
        exam = by_size.get(len(call.arguments[0]))
        return exam if exam and exam.case(call) else None
    return exam_for(stage if exam_for(first).is_extended_later else first)


@lru_cache(maxsize=10_000)
def settled_case(call: Call) -> Case:
    """Return the case for a call by the last exam of the course that deals with it."""
    return _last_exam_of(call.name, size=len(call.arguments[0])).worked_case(call)


@cache
def _last_exam_of(function: str, size: int) -> CourseExam:
    first = next(each for each in course.ASSIGNMENTS if FUNCTIONS[function] in each.functions)
    return exams_by_size(course.ASSIGNMENTS, function).get(size, exam_for(first))


def contradiction(exam: CourseExam, call: Call, claimed: str) -> Contradiction | None:
    """Return why the claimed answer is wrong, or None if it is right."""
    case = exam.worked_case(call)
    if claimed == case.expected:
        return None
    rule, answer = exam.rule_against_claim(case, claimed), call.answer_kind.say(case.expected)
    explanation = BY_THE_RULES.format(answer=answer, rule=rule.text)
    return Contradiction(case.expected, rule, explanation)


def catches(call: Call, mistake: Mistake) -> bool:
    """Return whether the mistake answers this call wrongly. The rules must allow the call."""
    if call.name != mistake.function:
        return False
    answer = call.answer_kind.read(call.reply_from(mistake.answer))
    return answer != answer_of(mistake.assignment.worked, call)
