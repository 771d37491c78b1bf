"""Asks more about what went wrong: is it always so, and is there a simpler example?"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kata.adapter.call import Call
from kata.checker.causes import with_causes
from kata.checker.exam import Case, Rule
from kata.checker.marking import ExamRun, Findings
from kata.checker.remembering import CaseBatch
from kata.checker.results import Finding
from kata.checker.shrinking import complexity, reorderings, simpler_calls
from kata.text import _

MOST_DIAGNOSED = 8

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
ORDER_MATTERS = _("It is right for {input}, but the order of the cards never matters.")


def diagnosed(run: ExamRun) -> tuple[Finding, ...]:
    findings = run.marking.findings
    if run.marking.cut_short or not findings:
        return tuple(findings)
    run.solution.stop()  # So that the next calls are its first.
    first, rest = findings[:MOST_DIAGNOSED], findings[MOST_DIAGNOSED:]
    causes = [_unsteadiness(run, finding) for finding in first]
    explained = [
        _put_down_to(cause, finding) if cause else _with_order_remark(run, _shrunk(run, finding))
        for finding, cause in zip(first, causes, strict=True)
    ]
    return with_causes(run, list(Findings([*explained, *rest])), unsteady=(VARIES, EARLIER_CALLS))


def _unsteadiness(run: ExamRun, finding: Finding) -> Rule | None:
    case = run.exam.case(finding.call)
    if case is None or finding.test or run.exam.is_right(case, finding.actual):
        return None  # It is wrong only beside other answers.
    right = [not wrong for _, wrong in _marked(run, [[case]] * run.solution.processes)]
    return EARLIER_CALLS if all(right) else VARIES if any(right) else None


def _put_down_to(cause: Rule, finding: Finding) -> Finding:
    """An error keeps its own rule, which goes with its line."""
    return replace(finding, rule=cause) if finding.answered else replace(finding, remark=cause.text)


def _shrunk(run: ExamRun, finding: Finding) -> Finding:
    """A sampled case has arbitrary cards: walk to simpler ones that break the same rule."""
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
