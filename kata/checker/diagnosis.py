"""Asks a solution more about what it got wrong.

Is the answer always wrong? Is there a simpler example? Which mistake is behind it? The first two
are for the participant, and the third is for a review's agenda. The gallery is the named wrong
solutions that each assignment lists in its `mistakes.py`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from kata.adapter.call import SEPARATE_STRINGS, SHARED_STRINGS, Call
from kata.adapter.client import Solution
from kata.checker.exam import Case, Exam, Rule, exam_for
from kata.checker.marking import ExamRun, Findings, answer_in, lot
from kata.checker.remembering import CaseBatch, in_batches
from kata.checker.results import Cause, Finding, Verdict
from kata.checker.shrinking import complexity, reorderings, simpler_calls
from kata.course import Assignment
from kata.course.mistakes import Mistake, mistakes_of
from kata.text import _

WrongAnswers = dict[Call, Finding]

MOST_DIAGNOSED = 8
# A solution makes a mistake of the gallery if it answers most of this many cases as that does.
# Most and not all, since a second mistake can happen to put an answer right.
WITNESSES = 40
MOSTLY = 0.85

VARIES = Rule(
    "varies-between-runs",
    _(
        "The answer varies between runs, so a test of it passes only sometimes. Does it rely on"
        " the order of a set, on hash() or on chance?"
    ),
)
EARLIER_CALLS = Rule(
    "depends-on-earlier-calls",
    _(
        "The answer depends on earlier calls: in a new process it is right. Is a list or a"
        " variable shared between calls? In a test, make another call first."
    ),
)
IS_FOR_EQUALS = Rule(
    "is-for-equals",
    _(
        "Compare suits and ranks with `==` or `!=`, not with `is`. `is` asks whether two strings"
        " are one object, and equal strings need not be."
    ),
)
# A call is asked this often with each deck, so that chance is not taken for an `is`.
ASKED_WITH_EACH_DECK = 10
ORDER_MATTERS = _("It is right for {input}, but the order of the cards never matters.")


class Interview:
    """Further questions to a solution that has gone wrong, each asked only once."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        # None where the solution has no answer, or none that can be read.
        self.answers: dict[Call, str | None] = {}

    def ask(self, cases: Iterable[Case]) -> None:
        """Ask the new cases one function at a time, since a missing function ends its batch."""
        new = defaultdict(list)
        for case in cases:
            if case.call not in self.answers:
                self.answers[case.call] = None
                new[case.call.function].append(case)
        for function, alike in new.items():
            for batch, replies in self._solution.ask_batches(in_batches(alike)):
                for call, reply in zip(batch.calls, replies, strict=False):
                    self.answers[call] = answer_in(function, reply)

    def is_wrong(self, case: Case) -> bool:
        return self.answers[case.call] not in (None, case.expected, case.also_accepted)


def diagnosed(run: ExamRun) -> tuple[Finding, ...]:
    """Return the run's findings, each with its simplest example and its causes."""
    findings = run.marking.findings
    if run.marking.cut_short or not findings:
        return tuple(findings)
    run.solution.stop()  # So that the next calls are its first.
    first, rest = findings[:MOST_DIAGNOSED], findings[MOST_DIAGNOSED:]
    causes = [_unsteadiness(run, finding) for finding in first]
    causes = [cause or _identity(run, each) for each, cause in zip(first, causes, strict=True)]
    explained = [
        _put_down_to(cause, finding) if cause else _with_order_remark(run, _shrunk(run, finding))
        for finding, cause in zip(first, causes, strict=True)
    ]
    return _with_causes(run, list(Findings([*explained, *rest])))


def _unsteadiness(run: ExamRun, finding: Finding) -> Rule | None:
    """Return the rule broken if a new process gets the answer right, always or sometimes."""
    case = run.exam.case(finding.call)
    if case is None or finding.test or run.exam.is_right(case, finding.actual):
        return None  # It is wrong only beside other answers.
    right = [not wrong for _, wrong in _marked(run, [[case]] * run.solution.processes)]
    return EARLIER_CALLS if all(right) else VARIES if any(right) else None


def _identity(run: ExamRun, finding: Finding) -> Rule | None:
    """Return the rule broken if the answer is right just when equal strings are one object."""
    if (case := run.exam.case(finding.call)) is None:
        return None
    times = ASKED_WITH_EACH_DECK
    cases = [case.dealt_from(SHARED_STRINGS)] * times + [case.dealt_from(SEPARATE_STRINGS)] * times
    right = [not wrong for _, wrong in _marked(run, [cases])]
    return IS_FOR_EQUALS if right == [True] * times + [False] * times else None


def _put_down_to(cause: Rule, finding: Finding) -> Finding:
    """Blame the cause for a wrong answer. An error keeps its rule, which goes with its line."""
    return replace(finding, rule=cause) if finding.answered else replace(finding, remark=cause.text)


def _shrunk(run: ExamRun, finding: Finding) -> Finding:
    """Walk from a sampled case's arbitrary cards to the simplest that break the same rule."""
    while True:
        alike = [
            other
            for _, other in _tried(run, simpler_calls(finding.call))
            if other and (other.rule, other.place) == (finding.rule, finding.place)
        ]
        if not alike:
            return finding
        simplest = min(alike, key=lambda other: complexity(other.call))
        finding = replace(simplest, count=finding.count, sample=finding.sample)


def _with_order_remark(run: ExamRun, finding: Finding) -> Finding:
    right = [call for call, wrong in _tried(run, reorderings(finding.call)) if not wrong]
    return replace(finding, remark=ORDER_MATTERS.format(input=right[0].input)) if right else finding


def _tried(run: ExamRun, calls: Iterable[Call]) -> list[tuple[Call, Finding | None]]:
    cases = list(filter(None, map(run.exam.case, calls)))
    return list(_marked(run, [cases] if cases else []))


def _marked(run: ExamRun, batches: list[list[Case]]) -> Iterator[tuple[Call, Finding | None]]:
    for batch, replies in run.solution.ask_batches(map(CaseBatch, batches)):
        for case, reply in zip(batch.cases, replies, strict=False):
            if reply is not None:
                finding = run.marking.mark(case, reply)
                yield case.call, finding and run.marking.overridden(finding)


def _with_causes(run: ExamRun, findings: list[Finding]) -> tuple[Finding, ...]:
    """Return the findings, the plainly wrong ones with the mistakes behind them."""
    if run.marking.verdict is Verdict.NOT_STARTED:
        return tuple(findings)
    plain = list(filter(_is_plainly_wrong, findings))
    wrong_answers = {
        wrong.call: wrong for finding in plain for wrong in _wrong_answers(run, finding)
    }
    causes = _causes(run, wrong_answers)
    return tuple(
        replace(finding, causes=tuple(c for c in causes if finding.rule in _rules(c.wrong_answers)))
        if finding in plain
        else finding
        for finding in findings
    )


def _is_plainly_wrong(finding: Finding) -> bool:
    is_readable = finding.rule.id != "answer-type"
    is_steady = finding.rule not in (VARIES, EARLIER_CALLS, IS_FOR_EQUALS)
    return finding.answered and is_readable and is_steady and not finding.test


def _wrong_answers(run: ExamRun, finding: Finding) -> list[Finding]:
    """Return the finding's sample as single findings, for its own function only."""
    sampled = [
        Finding(finding.rule, call, case.expected, actual)
        for call, actual in finding.sample.items()
        if call.function == finding.call.function and (case := run.exam.case(call))
    ]
    return [*sampled, replace(finding, sample={})]


def _causes(run: ExamRun, wrong_answers: WrongAnswers) -> list[Cause]:
    """Sort the wrong answers by the gallery's mistakes, and what is left by the rule broken."""
    exam, interview = run.exam, Interview(run.solution)
    own = _without(wrong_answers, exam.consequences(interview, list(wrong_answers.values())))
    known = _recognised(interview, exam.assignment, own)
    rest = _without(own, _calls(known))
    own = _without(own, exam.unnamed_consequences(interview, list(rest.values())))
    known = _whole_mistakes(exam, known, unexplained=_rules(_without(own, _calls(known))))
    rest = _without(own, _calls(known))
    by_rule = [
        Cause({call: wrong for call, wrong in rest.items() if wrong.rule == rule})
        for rule in _rules(rest)
    ]
    return [*known, *by_rule]


def _whole_mistakes(exam: Exam, known: list[Cause], unexplained: list[Rule]) -> list[Cause]:
    """Drop the gallery's mistakes that are only a part of what is wrong with their rules."""
    parts = exam.parts_of_a_wider_mistake([cause.mistake for cause in known if cause.mistake])
    return [
        cause
        for cause in known
        if cause.mistake not in parts and not set(_rules(cause.wrong_answers)) <= set(unexplained)
    ]


def _rules(wrong_answers: WrongAnswers) -> list[Rule]:
    return list(dict.fromkeys(wrong.rule for wrong in wrong_answers.values()))


def _calls(causes: list[Cause]) -> set[Call]:
    return {call for cause in causes for call in cause.wrong_answers}


def _without(wrong_answers: WrongAnswers, calls: Collection[Call]) -> WrongAnswers:
    return {call: wrong for call, wrong in wrong_answers.items() if call not in calls}


def _recognised(
    interview: Interview, assignment: Assignment, wrong_answers: WrongAnswers
) -> list[Cause]:
    """Return the gallery's mistakes that the solution makes, the widest first."""
    explained = {
        mistake: [
            m for m in wrong_answers.values() if _answer(mistake, assignment, m.call) == m.actual
        ]
        for ancestor in assignment.lineage  # An earlier mistake can spoil these answers too.
        for mistake in mistakes_of(ancestor)
    }
    causes: list[Cause] = []
    left = set(wrong_answers)
    while explained:
        mistake = max(explained, key=lambda each: sum(m.call in left for m in explained[each]))
        new = {wrong.call: wrong for wrong in explained.pop(mistake) if wrong.call in left}
        if new and (shown := _confirming_answers(interview, mistake)):
            rules = {wrong.rule for wrong in new.values()}
            causes.append(Cause(new | {m.call: m for m in shown if m.rule in rules}, mistake))
            left -= new.keys()
    return causes


def _confirming_answers(interview: Interview, mistake: Mistake) -> list[Finding]:
    """Return the mistake's wrong answers that the solution gives, or none if it gives too few."""
    witnesses = _witnesses(mistake)
    interview.ask(witnesses)
    touched = exam_for(mistake.assignment).consequences(interview, list(witnesses.values()))
    fair = {case: wrong for case, wrong in witnesses.items() if case.call not in touched}
    alike = [wrong for wrong in fair.values() if interview.answers[wrong.call] == wrong.actual]
    right = [case for case in fair if not interview.is_wrong(case)]
    return alike if len(alike) >= MOSTLY * (len(alike) + len(right)) else []


@cache
def _witnesses(mistake: Mistake) -> dict[Case, Finding]:
    """Return cases near the mistake's example that it gets wrong, and that stay settled."""
    exam, example = exam_for(mistake.assignment), Call(mistake.function, mistake.example)
    witnesses: dict[Case, Finding] = {}
    for call in [example, *sorted(exam.calls_near(example), key=lot)]:
        case, actual = exam.case(call), _answer(mistake, mistake.assignment, call)
        is_settled = case and case.also_accepted in (None, case.expected)
        if case and is_settled and actual and actual != case.expected:
            witnesses[case] = Finding(exam.rule_broken(case, actual), call, case.expected, actual)
        if len(witnesses) == WITNESSES:
            break
    return witnesses


def _answer(mistake: Mistake, assignment: Assignment, call: Call) -> str | None:
    if call.function != mistake.function:
        return None
    reply = call.reply_from(partial(mistake.wrong_answer, assignment.worked))
    return answer_in(call.function, reply)
