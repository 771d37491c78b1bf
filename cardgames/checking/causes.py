"""Finds the mistakes behind a solution's wrong answers, each once, for a review's agenda.

The gallery is the named wrong solutions that each assignment lists in its `mistakes.py`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from cardgames.checking.exam import exam_for
from cardgames.checking.interview import Interview
from cardgames.checking.sitting import IS_FOR_EQUALS, CardSitting
from cardgames.course import CourseAssignment
from cardgames.course.mistakes import Mistake, mistakes_of
from cardgames.functions import call_to
from kata.adapter.call import Call, nearby_calls
from kata.checker.marking import answer_in, lot
from kata.checker.results import Cause, Finding
from kata.checker.sitting import EARLIER_CALLS, VARIES
from kata.exam import SAMPLE, Case

# A solution makes a mistake of the gallery only if it gives all of this many of its wrong answers.
MOST_EVIDENCE = 120
# Where a solution has yet to decide, it may give one answer throughout, and be right half the time.
MOST_RIGHT_BY_CHANCE = 0.75
# A function that breaks more rules than this in unknown ways is for its own team to look into.
MOST_UNNAMED = 3
# These are about how the code is written, and so are the same in every game.
UNSTEADY = (VARIES, EARLIER_CALLS, IS_FOR_EQUALS)


class Group(NamedTuple):
    """Wrong answers in one exam that break one rule, and follow from no more basic one."""

    wrong_answers: list[Finding]
    # The gallery's, if the solution's answers are that mistake's.
    mistake: Mistake | None = None


def distinct_causes(begun: dict[CourseAssignment, list[Group]]) -> Iterator[Cause]:
    """Yield a solution's mistakes, each once however many assignments it spoils."""
    asked_again = {assignment.parent for assignment in begun}
    said: set[object] = set()
    unnamed: Counter[str] = Counter()
    for assignment, groups in begun.items():
        exam = exam_for(assignment)
        for group in () if exam.is_superseded and assignment in asked_again else groups:
            first, known = group.wrong_answers[0], group.mistake
            rule = first.rule if first.rule in UNSTEADY else (first.rule, exam.function, exam.size)
            is_new = (known.name if known else rule) not in said
            said |= {rule, known and known.name}
            unnamed[first.call.name] += is_new and not known
            if is_new and (known or not exam.size or unnamed[first.call.name] <= MOST_UNNAMED):
                yield _placed(assignment, group)


def _placed(assignment: CourseAssignment, group: Group) -> Cause:
    """Put a cause under the assignment that teaches its rule, with hands whose answers last."""
    wrong_answers = group.wrong_answers
    superseded = (a for a in assignment.lineage[-2:] if exam_for(a).is_superseded)
    if group.mistake:
        assignment = group.mistake.assignment
    elif earlier := next(superseded, None):
        exam = exam_for(earlier)
        cases = {wrong.call: exam.worked_case(wrong.call) for wrong in wrong_answers}
        own = [
            wrong
            for wrong in wrong_answers
            if (case := cases[wrong.call]).expected == wrong.expected
            and wrong.rule in exam.suspects(case, wrong.actual)
        ]
        assignment = earlier if own else earlier.children[0]
        wrong_answers = [w for w in own if cases[w.call].is_settled] or own or wrong_answers
    name = group.mistake.name if group.mistake else None
    by_call = {wrong.call: wrong for wrong in wrong_answers}
    return Cause(assignment, by_call, name, exam_for(assignment).is_about_spelling)


def groups_of(sitting: CardSitting, findings: Iterable[Finding]) -> list[Group]:
    """Sort the wrong answers by the gallery's mistakes, and what is left by the rule broken."""
    exam, interview = sitting.exam, Interview(sitting.solution)
    answered = [finding for finding in findings if finding.answered]
    plain = [] if sitting.marking.cut_short else list(filter(_is_plainly_wrong, answered))
    wrong_answers = [wrong for finding in plain for wrong in _wrong_answers(sitting, finding)]
    own = _without(wrong_answers, exam.consequences(interview, wrong_answers))
    mistakes, rest = _recognised(interview, exam.assignment, own)
    groups = []
    # A mistake with fewer cards is left to the exam on hands of that size.
    for mistake in (each for each in mistakes if exam_for(each.assignment).size == exam.size):
        evidence = _evidence_of(mistake, mistake.assignment)
        # Only a mistake's own example is sure to fit its name, but any card shows a spelling.
        shown = evidence if exam.is_about_spelling else evidence[:1]
        # A wider mistake gives a narrower one's wrong answers too, so any left over forbid a name.
        named = Group(list(map(sitting.marking.overridden, shown)), mistake)
        groups.append(Group(shown) if rest else named)
    rest = _without(rest, exam.repetitions(rest)) + [f for f in answered if f not in plain]
    for rule in dict.fromkeys(wrong.rule for wrong in rest):
        groups.append(Group([wrong for wrong in rest if wrong.rule == rule]))
    return groups


def _is_plainly_wrong(finding: Finding) -> bool:
    is_readable = finding.rule.id != "answer-type"
    return is_readable and finding.rule not in UNSTEADY and not finding.test


def _wrong_answers(sitting: CardSitting, finding: Finding) -> Iterator[Finding]:
    """Yield the finding's sample as single findings, for its own function only."""
    exam, tally = sitting.exam, sitting.marking.tally
    # An overriding rule guesses at a cause, so each answer goes back under the rule it breaks.
    is_guess = finding.rule == exam.overriding_rule(finding.expected, finding.actual, tally)
    for call, actual in ({finding.call: finding.actual} | finding.sample).items():
        if call.function == finding.call.function and (case := exam.case(call)):
            rule = exam.rule_broken(case, actual) if is_guess else finding.rule
            yield Finding(rule, call, sitting.marking.explaining.worked_case(call).expected, actual)


def _without(wrong_answers: list[Finding], calls: Collection[Call]) -> list[Finding]:
    return [wrong for wrong in wrong_answers if wrong.call not in calls]


def _recognised(
    interview: Interview, assignment: CourseAssignment, wrong_answers: list[Finding]
) -> tuple[list[Mistake], list[Finding]]:
    """Return the mistakes that the solution shows, the widest first, and the answers left over."""
    explained = {
        mistake: {w.call for w in wrong_answers if _answer(mistake, assignment, w.call) == w.actual}
        for ancestor in assignment.lineage  # An earlier mistake can spoil these answers too.
        for mistake in mistakes_of(ancestor)
    }
    mistakes = []
    for mistake in sorted(explained, key=lambda each: -len(explained[each])):
        rest = _without(wrong_answers, explained[mistake])
        if len(rest) < len(wrong_answers) and _answers_as(interview, mistake):
            mistakes.append(mistake)
            wrong_answers = rest
    return mistakes, wrong_answers


def _answers_as(interview: Interview, mistake: Mistake) -> bool:
    """Return whether it gives the mistake's wrong answers wherever nothing more basic is wrong."""
    exam = exam_for(mistake.assignment)
    example, *others = evidence = _evidence_of(mistake, mistake.assignment)
    interview.ask(Case(wrong.call, wrong.expected) for wrong in evidence)
    fair = _without(others, exam.consequences(interview, others))
    if any(interview.answers[wrong.call] != wrong.actual for wrong in [example, *fair]):
        return False
    # The mistake would also spoil what this assignment leaves open, and the next one decides.
    later = [
        Case(wrong.call, wrong.expected)
        for child in mistake.assignment.children
        if exam.size
        and (exam_for(child).function, exam_for(child).size) == (exam.function, exam.size)
        for wrong in _evidence_of(mistake, child)
        if not exam.case(wrong.call)
    ]
    interview.ask(later)
    right = sum(interview.answers[case.call] == case.expected for case in later)
    return right <= len(later) * MOST_RIGHT_BY_CHANCE


@cache
def _evidence_of(mistake: Mistake, assignment: CourseAssignment) -> list[Finding]:
    """Return the mistake's example, and a fair sample of its other wrong answers that last."""
    exam, example = exam_for(assignment), call_to(mistake.function, mistake.example)
    calls = {*nearby_calls(example), *(case.call for case in islice(exam.probes(), SAMPLE))}
    evidence = []
    for call in [example, *sorted(calls, key=lot)]:
        actual = _answer(mistake, assignment, call)
        if actual and (case := exam.case(call)) and case.is_settled and actual != case.expected:
            evidence.append(Finding(exam.rule_broken(case, actual), call, case.expected, actual))
        if len(evidence) == MOST_EVIDENCE:
            break
    return evidence


def _answer(mistake: Mistake, assignment: CourseAssignment, call: Call) -> str | None:
    if call.name != mistake.function:
        return None
    reply = call.reply_from(partial(mistake.wrong_answer, assignment.worked))
    return answer_in(call.function, reply)
