"""Recognises the gallery's mistakes in a solution, by its answers alone."""

from functools import cache, partial

from kata.adapter.call import Call
from kata.cards import DECK
from kata.checker.causes.consequences import from_more_basic_mistakes
from kata.checker.causes.interview import Interview
from kata.checker.exam import Case, exam_for
from kata.checker.marking import answer_in, lot
from kata.checker.results import Cause, Finding
from kata.checker.shrinking import nearby_calls
from kata.course import Assignment
from kata.course.mistakes import Mistake, mistakes_of

WITNESSES = 40
# Not all, since a second mistake can happen to put an answer right.
MOSTLY = 0.85


def matches(
    interview: Interview, assignment: Assignment, wrong_answers: dict[Call, Finding]
) -> list[Cause]:
    """The widest first, and then only those that explain something more."""
    explained = {
        mistake: [
            m for m in wrong_answers.values() if _answer(mistake, assignment, m.call) == m.actual
        ]
        for mistake in _gallery(assignment)
    }
    causes: list[Cause] = []
    left = set(wrong_answers)
    while explained:
        mistake = max(explained, key=lambda each: sum(m.call in left for m in explained[each]))
        new = {wrong.call: wrong for wrong in explained.pop(mistake) if wrong.call in left}
        if new and (shown := _shown(interview, mistake)):
            rules = {wrong.rule for wrong in new.values()}
            causes.append(Cause(new | {m.call: m for m in shown if m.rule in rules}, mistake))
            left -= new.keys()
    return causes


def _shown(interview: Interview, mistake: Mistake) -> list[Finding]:
    """The mistake's own wrong answers that the solution gives, unless it gets others right."""
    witnesses = _witnesses(mistake)
    interview.ask(witnesses)
    touched = from_more_basic_mistakes(interview, witnesses.values())
    fair = {case: wrong for case, wrong in witnesses.items() if case.call not in touched}
    alike = [wrong for wrong in fair.values() if interview.answers[wrong.call] == wrong.actual]
    right = [case for case in fair if not interview.is_wrong(case)]
    return alike if len(alike) >= MOSTLY * (len(alike) + len(right)) else []


@cache
def _witnesses(mistake: Mistake) -> dict[Case, Finding]:
    """Cases round its example that it gets wrong, and that no later assignment changes."""
    exam, example = exam_for(mistake.assignment), Call(mistake.function, mistake.example)
    witnesses: dict[Case, Finding] = {}
    for call in [example, *sorted(_around(example), key=lot)]:
        case, actual = exam.case(call), _answer(mistake, mistake.assignment, call)
        is_settled = case and case.also_accepted in (None, case.expected)
        if case and is_settled and actual and actual != case.expected:
            witnesses[case] = Finding(exam.rule_broken(case, actual), call, case.expected, actual)
        if len(witnesses) == WITNESSES:
            break
    return witnesses


def _around(example: Call) -> list[Call]:
    if example.function == "notation":
        return [Call("notation", card) for card in DECK]
    return list(nearby_calls(example))


@cache
def _gallery(assignment: Assignment) -> list[Mistake]:
    """An earlier assignment's mistake can spoil this one's answers too."""
    parent = assignment.parent
    return [*(_gallery(parent) if parent else []), *mistakes_of(assignment)]


def _answer(mistake: Mistake, assignment: Assignment, call: Call) -> str | None:
    if call.function != mistake.function:
        return None
    reply = call.reply_from(partial(mistake.wrong_answer, assignment.worked))
    return answer_in(call.function, reply)
