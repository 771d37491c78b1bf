"""Marks one solution's answers to one exam, and holds all that the run has seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kata.adapter.call import Call
from kata.adapter.connections import Replies
from kata.adapter.failures import Failure, FailureKind, Reply, advice_on_reply
from kata.adapter.functions import FUNCTIONS
from kata.adapter.kinds import Outcome
from kata.checker.exam import Case, Exam, Rule, Tally
from kata.checker.grouping import Findings
from kata.checker.remembering import CaseBatch
from kata.checker.results import Finding, Verdict
from kata.text import _

TIME_OUTS = {FailureKind.NO_REPLY, FailureKind.TOO_SLOW, FailureKind.NEVER_FLUSHES}


@lru_cache(maxsize=1024)
def answer_in(function: str, reply: Reply | None) -> str | None:
    return FUNCTIONS[function].answer.read(reply) if isinstance(reply, str) else None


class Marking:
    def __init__(self, exam: Exam, explaining: Exam | None = None) -> None:
        self._exam = exam
        self._explaining = explaining or exam
        self._findings = Findings()
        self._broken: list[Rule] = []
        self._causes: set[FailureKind] = set()
        self._free_answers: dict[Call, str] = {}
        self._all_as_parent = True
        self.tally: Tally = Counter()
        self.cut_short = False

    def add(self, batch: CaseBatch, replies: Replies) -> None:
        """Few replies differ, so they are compared wholesale, and one by one only if need be."""
        doubtful = set()
        seen = Counter(zip(batch.functions, batch.expected, replies, strict=False))
        for (function, expected, reply), count in seen.items():
            actual = answer_in(function, reply)
            self.tally[expected, actual] += count
            if actual != expected:
                doubtful.add((expected, reply))
        if not doubtful and not self._all_as_parent:
            return
        for case, reply in _answered(batch, replies):
            self._all_as_parent = self._all_as_parent and self._is_as_parent(case, reply)
            if (case.expected, reply) in doubtful and (finding := self.mark(case, reply)):
                self._findings.add(finding)
                if isinstance(reply, Failure):
                    self._causes.add(reply.cause)
                    self.cut_short = reply.is_final

    def mark(self, case: Case, reply: Reply) -> Finding | None:
        if isinstance(reply, Failure):
            refusal = case.expected is Outcome.AN_ERROR and reply.cause is FailureKind.EXCEPTION
            return None if refusal else _unanswered(case, reply)
        call, kind = case.call, case.call.answer_kind
        actual = answer_in(call.function, reply)
        if actual is None:
            rule = Rule("answer-type", kind.requirement)
            return Finding(rule, call, case.expected, reply, advice=advice_on_reply(reply))
        if actual == case.expected:
            return None
        if not self._exam.is_right(case, actual):
            case = case if self._explaining is self._exam else self._explaining.worked_case(call)
            return Finding(self._blame(case, actual), call, case.expected, actual)
        # Of several right answers, a solution must keep to one.
        earlier = self._free_answers.setdefault(call, actual)
        if actual == earlier:
            return None
        test = _("{call}, called twice, should give the same answer").format(call=call)
        return Finding(self._blame(case, actual), call, earlier, actual, test=test)

    def add_joint_mistakes(self) -> None:
        for rule, case, actual, evidence, test in self._exam.joint_mistakes(self._free_answers):
            finding = Finding(rule, case.call, case.expected, actual, remark=evidence, test=test)
            self._findings.add(finding)

    @property
    def findings(self) -> list[Finding]:
        """Unanswered calls first, then the rules that most cases break."""
        regrouped = Findings(map(self.overridden, self._findings))
        return sorted(regrouped, key=lambda finding: (finding.answered, -finding.count))

    @property
    def verdict(self) -> Verdict:
        if FailureKind.NOT_STARTED in self._causes or self._all_as_parent:
            return Verdict.NOT_STARTED
        if self._causes & TIME_OUTS:
            return Verdict.TIMED_OUT
        if self._causes:
            return Verdict.CRASHED
        return Verdict.WRONG if self._findings else Verdict.PASSED

    def overridden(self, finding: Finding) -> Finding:
        rule = self._exam.overriding_rule(finding.expected, finding.actual, self.tally)
        return replace(finding, rule=rule) if rule else finding

    def _is_as_parent(self, case: Case, reply: Reply) -> bool:
        actual = answer_in(case.call.function, reply)
        return actual is not None and actual == self._exam.parents_answer(case)

    def _blame(self, case: Case, actual: str) -> Rule:
        """One mistake spoils many cases, so a rule that is known to be broken comes first."""
        suspects = self._explaining.suspects(case, actual)
        candidates = [*suspects, *self._broken] if self._exam.last_resort in suspects else suspects
        rule = next((rule for rule in candidates if rule in self._broken), suspects[-1])
        if rule not in self._broken:
            self._broken.append(rule)
        return rule


def _answered(batch: CaseBatch, replies: Replies) -> Iterator[tuple[Case, Reply]]:
    pairs = zip(batch.cases, replies, strict=False)
    return ((case, reply) for case, reply in pairs if reply is not None)


def _unanswered(case: Case, failure: Failure) -> Finding:
    return Finding(
        Rule(failure.cause.value, failure.explanation),
        case.call,
        case.expected,
        failure.detail,
        answered=False,
        place=failure.place,
        is_about_loading=failure.is_about_loading,
        advice=failure.advice,
    )
