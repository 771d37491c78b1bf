"""Asks a solution more about what it got wrong.

Is the answer always wrong? Is there a simpler example? Which mistake is behind it? The first two
are for the participant, and the third is for a review's agenda. The gallery is the named wrong
solutions that each assignment lists in its `mistakes.py`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from cardgames.course import Assignment
from cardgames.course.mistakes import Mistake, mistakes_of
from kata.adapter.call import SEPARATE_STRINGS, SHARED_STRINGS, Call
from kata.adapter.client import Solution
from kata.checker.exam import SAMPLE, Case, Rule, exam_for
from kata.checker.marking import ExamRun, Findings, answer_in, lot
from kata.checker.remembering import CaseBatch, in_batches
from kata.checker.results import Cause, Finding
from kata.checker.shrinking import complexity, nearby_calls, reorderings, simpler_calls
from kata.text import _

MOST_DIAGNOSED = 8
# A solution makes a mistake of the gallery only if it gives all of this many of its wrong answers.
WITNESSES = 120
# Where a solution has yet to decide, it may give one answer throughout, and be right half the time.
MOST_RIGHT_BY_CHANCE = 0.75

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
# These are about how the code is written, and so are the same in every game.
UNSTEADY = (VARIES, EARLIER_CALLS, IS_FOR_EQUALS)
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
    """Return the run's findings, each with its simplest example."""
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
    return tuple(Findings([*explained, *rest]))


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


def causes_of(run: ExamRun, findings: Iterable[Finding]) -> tuple[Cause, ...]:
    """Sort the wrong answers by the gallery's mistakes, and what is left by the rule broken."""
    exam, interview = run.exam, Interview(run.solution)
    answered = [finding for finding in findings if finding.answered]
    plain = [] if run.marking.cut_short else list(filter(_is_plainly_wrong, answered))
    wrong_answers = [wrong for finding in plain for wrong in _wrong_answers(run, finding)]
    own = _without(wrong_answers, exam.consequences(interview, wrong_answers))
    mistakes, rest = _recognised(interview, exam.assignment, own)
    causes = []
    # A mistake of a smaller game has been shown there.
    for mistake in (each for each in mistakes if exam_for(each.assignment).size == exam.size):
        witnesses = _witnesses(mistake, mistake.assignment)
        # Only a mistake's own example is sure to fit its name, but any card shows a spelling.
        shown = witnesses if exam.is_about_spelling else witnesses[:1]
        # A wider mistake gives a narrower one's wrong answers too, so any left over forbid a name.
        named = Cause(list(map(run.marking.overridden, shown)), mistake)
        causes.append(Cause(shown) if rest else named)
    rest = _without(rest, exam.repetitions(rest)) + [f for f in answered if f not in plain]
    for rule in dict.fromkeys(wrong.rule for wrong in rest):
        causes.append(Cause([wrong for wrong in rest if wrong.rule == rule]))
    return tuple(causes)


def _is_plainly_wrong(finding: Finding) -> bool:
    is_readable = finding.rule.id != "answer-type"
    return is_readable and finding.rule not in UNSTEADY and not finding.test


def _wrong_answers(run: ExamRun, finding: Finding) -> Iterator[Finding]:
    """Yield the finding's sample as single findings, for its own function only."""
    exam, tally = run.exam, run.marking.tally
    # An overriding rule guesses at a cause, so each answer goes back under the rule it breaks.
    is_guess = finding.rule == exam.overriding_rule(finding.expected, finding.actual, tally)
    for call, actual in ({finding.call: finding.actual} | finding.sample).items():
        if call.function == finding.call.function and (case := exam.case(call)):
            rule = exam.rule_broken(case, actual) if is_guess else finding.rule
            yield Finding(rule, call, run.marking.explaining.worked_case(call).expected, actual)


def _without(wrong_answers: list[Finding], calls: Collection[Call]) -> list[Finding]:
    return [wrong for wrong in wrong_answers if wrong.call not in calls]


def _recognised(
    interview: Interview, assignment: Assignment, wrong_answers: list[Finding]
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
    example, *others = witnesses = _witnesses(mistake, mistake.assignment)
    interview.ask(Case(wrong.call, wrong.expected) for wrong in witnesses)
    fair = _without(others, exam.consequences(interview, others))
    if any(interview.answers[wrong.call] != wrong.actual for wrong in [example, *fair]):
        return False
    # The mistake would also spoil what this assignment leaves open, and the next one decides.
    later = [
        Case(wrong.call, wrong.expected)
        for child in mistake.assignment.children
        if exam.size
        and (exam_for(child).function, exam_for(child).size) == (exam.function, exam.size)
        for wrong in _witnesses(mistake, child)
        if not exam.case(wrong.call)
    ]
    interview.ask(later)
    right = sum(interview.answers[case.call] == case.expected for case in later)
    return right <= len(later) * MOST_RIGHT_BY_CHANCE


@cache
def _witnesses(mistake: Mistake, assignment: Assignment) -> list[Finding]:
    """Return the mistake's example, and a fair sample of its other wrong answers that last."""
    exam, example = exam_for(assignment), Call(mistake.function, mistake.example)
    calls = {*nearby_calls(example), *(case.call for case in islice(exam.probes(), SAMPLE))}
    witnesses = []
    for call in [example, *sorted(calls, key=lot)]:
        actual = _answer(mistake, assignment, call)
        if actual and (case := exam.case(call)) and case.is_settled and actual != case.expected:
            witnesses.append(Finding(exam.rule_broken(case, actual), call, case.expected, actual))
        if len(witnesses) == WITNESSES:
            break
    return witnesses


def _answer(mistake: Mistake, assignment: Assignment, call: Call) -> str | None:
    if call.function != mistake.function:
        return None
    reply = call.reply_from(partial(mistake.wrong_answer, assignment.worked))
    return answer_in(call.function, reply)
