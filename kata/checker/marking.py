"""Marks a solution's answers to one exam, and groups the wrong ones by rule."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from zlib import crc32

from kata.adapter.call import Call, Complexity, Function, complexity
from kata.adapter.connections import Replies
from kata.adapter.failures import Failure, FailureKind, Reply, advice_on_reply
from kata.adapter.kinds import Outcome
from kata.checker.remembering import CaseBatch
from kata.checker.results import Finding, Verdict
from kata.exam import Case, Exam, Rule
from kata.text import _

# How often each expected answer met each actual one. None is a call that was not answered.
Tally = Counter[tuple[str, str | None]]

# How many of its wrong answers a finding keeps.
SAMPLED = 120
TIME_OUTS = {FailureKind.NO_REPLY, FailureKind.TOO_SLOW, FailureKind.NEVER_FLUSHES}


def lot(call: Call) -> int:
    """Return the call's place in sampling. It is fixed, so that two solutions' samples overlap."""
    return crc32(repr(call.arguments).encode())


@dataclass
class _Alike:
    """Sums up the findings so far that have one rule and one line."""

    simplest: Finding
    complexity: Complexity
    count: int = 0
    sample: dict[Call, str] = field(default_factory=dict)


class Findings:
    """One finding for each rule and line: its simplest case, with the count and a sample of all."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._groups: dict[object, _Alike] = {}
        for finding in findings:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        key, measure = (finding.rule, finding.place), complexity(finding.call)
        if (alike := self._groups.get(key)) is None:
            alike = self._groups[key] = _Alike(finding, measure)
        alike.count += finding.count
        if measure < alike.complexity:
            alike.simplest, alike.complexity = finding, measure
        if finding.answered:
            alike.sample |= finding.sample or {finding.call: finding.actual}
            if len(alike.sample) > 10 * SAMPLED:  # A full check can have millions.
                alike.sample = _thinned(alike.sample)

    def __len__(self) -> int:
        return len(self._groups)

    def __iter__(self) -> Iterator[Finding]:
        for alike in self._groups.values():
            yield replace(alike.simplest, count=alike.count, sample=_thinned(alike.sample))


def _thinned(sample: dict[Call, str]) -> dict[Call, str]:
    return {call: sample[call] for call in sorted(sample, key=lot)[:SAMPLED]}


@lru_cache(maxsize=1024)
def answer_in(function: Function, reply: Reply | None) -> str | None:
    """Return the answer in a reply, or None if it holds none that can be read."""
    return function.answer.read(reply) if isinstance(reply, str) else None


class Marking:
    """The marks of one solution in one exam, so far."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._findings = Findings()
        self._failures: set[FailureKind] = set()
        # The first answer to each call that has several right ones.
        self._free_answers: dict[Call, str] = {}
        self.tally: Tally = Counter()
        self.cut_short = False

    def add(self, batch: CaseBatch, replies: Replies) -> None:
        """Mark a batch. Few replies differ, so they are counted first, and looked at if wrong."""
        doubtful = set()
        seen = Counter(zip(batch.functions, batch.expected, replies, strict=False))
        for (function, expected, reply), count in seen.items():
            actual = answer_in(function, reply)
            self.tally[expected, actual] += count
            if actual != expected:
                doubtful.add((expected, reply))
        for case, reply in answered(batch, replies) if doubtful else ():
            if (case.expected, reply) in doubtful and (finding := self.mark(case, reply)):
                self._findings.add(finding)
                if isinstance(reply, Failure):
                    self._failures.add(reply.cause)
                    self.cut_short = reply.is_final

    def mark(self, case: Case, reply: Reply) -> Finding | None:
        """Return what is wrong with a reply, or None if it is right."""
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
            return self.wrong_answer(case, actual)
        # Of several right answers, a solution must keep to one.
        earlier = self._free_answers.setdefault(call, actual)
        if actual == earlier:
            return None
        test = _("{call}, called twice, should give the same answer").format(call=call)
        return replace(self.wrong_answer(case, actual), expected=earlier, test=test)

    @property
    def findings(self) -> list[Finding]:
        """Return the unanswered calls first, and then the rules that most cases break."""
        return sorted(self._findings, key=lambda finding: (finding.answered, -finding.count))

    @property
    def verdict(self) -> Verdict:
        if FailureKind.NOT_STARTED in self._failures:
            return Verdict.NOT_STARTED
        if self._failures & TIME_OUTS:
            return Verdict.TIMED_OUT
        if self._failures:
            return Verdict.CRASHED
        return Verdict.WRONG if self._findings else Verdict.PASSED

    def wrong_answer(self, case: Case, actual: str) -> Finding:
        """Return the finding for an answer that can be read, and is wrong."""
        return Finding(self._exam.rule_broken(case, actual), case.call, case.expected, actual)


def answered(batch: CaseBatch, replies: Replies) -> Iterator[tuple[Case, Reply]]:
    """Return each case with its reply, less those that were lost with their process."""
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
