"""Sorts a solution's wrong answers by the mistake behind them, for a review's agenda."""

from collections.abc import Collection
from dataclasses import replace

from kata.adapter.call import Call
from kata.checker.causes.consequences import from_misordered_ranks, from_more_basic_mistakes
from kata.checker.causes.gallery import matches
from kata.checker.causes.interview import Interview
from kata.checker.exam import Rule
from kata.checker.marking import ExamRun
from kata.checker.results import Cause, Finding, Verdict
from kata.games.poker import mistakes

WrongAnswers = dict[Call, Finding]


def with_causes(
    run: ExamRun, findings: list[Finding], unsteady: Collection[Rule]
) -> tuple[Finding, ...]:
    if run.marking.verdict is Verdict.NOT_STARTED:
        return tuple(findings)
    plain = [f for f in findings if f.rule not in unsteady and _is_plainly_wrong(f)]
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
    return finding.answered and is_readable and not finding.test


def _wrong_answers(run: ExamRun, finding: Finding) -> list[Finding]:
    """Without the games of blackjack that were put down to a wrong score."""
    sampled = [
        Finding(finding.rule, call, case.expected, actual)
        for call, actual in finding.sample.items()
        if call.function == finding.call.function and (case := run.exam.case(call))
    ]
    return [*sampled, replace(finding, sample={})]


def _causes(run: ExamRun, wrong_answers: WrongAnswers) -> list[Cause]:
    interview = Interview(run.solution)
    own = _without(wrong_answers, from_more_basic_mistakes(interview, wrong_answers.values()))
    known = matches(interview, run.exam.assignment, own)
    rest = _without(own, _calls(known))
    own = _without(own, from_misordered_ranks(interview, rest.values()))
    known = _whole_mistakes(known, unexplained=_rules(_without(own, _calls(known))))
    rest = _without(own, _calls(known))
    by_rule = [
        Cause({call: wrong for call, wrong in rest.items() if wrong.rule == rule})
        for rule in _rules(rest)
    ]
    return [*known, *by_rule]


def _whole_mistakes(known: list[Cause], unexplained: list[Rule]) -> list[Cause]:
    """Less those that are a part of something wider, such as a wholly different category order."""
    orders = [c for c in known if c.mistake and mistakes.CATEGORY_ORDER in c.mistake.nudges]
    parts = orders if len(orders) > 1 else []
    return [
        c for c in known if c not in parts and not set(_rules(c.wrong_answers)) <= set(unexplained)
    ]


def _rules(wrong_answers: WrongAnswers) -> list[Rule]:
    return list(dict.fromkeys(wrong.rule for wrong in wrong_answers.values()))


def _calls(causes: list[Cause]) -> set[Call]:
    return {call for cause in causes for call in cause.wrong_answers}


def _without(wrong_answers: WrongAnswers, calls: Collection[Call]) -> WrongAnswers:
    return {call: wrong for call, wrong in wrong_answers.items() if call not in calls}
