"""Puts one exam's cases to a solution, marks its answers, and groups the wrong ones by rule."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from zlib import crc32

from cardgames.course import Assignment
from kata.adapter.call import FUNCTIONS, SEPARATE_STRINGS, Call
from kata.adapter.client import Solution
from kata.adapter.connections import Replies
from kata.adapter.failures import Failure, FailureKind, Reply, advice_on_reply
from kata.adapter.kinds import Outcome
from kata.checker.exam import Case, Exam, Rule, Sweep, Tally, exam_for
from kata.checker.remembering import BATCH, CaseBatch, Remembered, in_batches
from kata.checker.results import Finding, Tried, Verdict
from kata.checker.shrinking import Complexity, complexity
from kata.text import _

# How many of its wrong answers a finding keeps.
SAMPLED = 120
TIME_OUTS = {FailureKind.NO_REPLY, FailureKind.TOO_SLOW, FailureKind.NEVER_FLUSHES}


def lot(call: Call) -> int:
    """Return the call's place in sampling. It is fixed, so that two solutions' samples overlap."""
    return crc32(repr(call.arguments).encode())


class Findings:
    """One finding for each rule and line: its simplest case, with the count and a sample of all."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._simplest: dict[object, tuple[Complexity, Finding]] = {}
        self._counts: Counter[object] = Counter()
        self._samples: dict[object, dict[Call, str]] = defaultdict(dict)
        for finding in findings:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        group, measure = (finding.rule, finding.place), complexity(finding.call)
        self._counts[group] += finding.count
        known = self._simplest.get(group)
        if known is None or measure < known[0]:
            self._simplest[group] = measure, finding
        if finding.answered:
            self._samples[group] |= finding.sample or {finding.call: finding.actual}
            if len(self._samples[group]) > 10 * SAMPLED:  # A full check can have millions.
                self._samples[group] = _thinned(self._samples[group])

    def __len__(self) -> int:
        return len(self._simplest)

    def __iter__(self) -> Iterator[Finding]:
        for group, (_measure, finding) in self._simplest.items():
            yield replace(finding, count=self._counts[group], sample=_thinned(self._samples[group]))


def _thinned(sample: dict[Call, str]) -> dict[Call, str]:
    return {call: sample[call] for call in sorted(sample, key=lot)[:SAMPLED]}


@lru_cache(maxsize=1024)
def answer_in(function: str, reply: Reply | None) -> str | None:
    """Return the answer in a reply, or None if it holds none that can be read."""
    return FUNCTIONS[function].answer.read(reply) if isinstance(reply, str) else None


class Marking:
    """The marks of one solution in one exam, so far."""

    def __init__(self, exam: Exam, explaining: Exam | None = None) -> None:
        self._exam = exam
        self.explaining = explaining or exam
        self._findings = Findings()
        self._broken: list[Rule] = []
        self._failures: set[FailureKind] = set()
        self._free_answers: dict[Call, str] = {}
        self._all_as_parent = True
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
        if not doubtful and not self._all_as_parent:
            return
        for case, reply in _answered(batch, replies):
            self._all_as_parent = self._all_as_parent and self._is_as_parent(case, reply)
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
            case = case if self.explaining is self._exam else self.explaining.worked_case(call)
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
        """Return the unanswered calls first, and then the rules that most cases break."""
        regrouped = Findings(map(self.overridden, self._findings))
        return sorted(regrouped, key=lambda finding: (finding.answered, -finding.count))

    @property
    def verdict(self) -> Verdict:
        if FailureKind.NOT_STARTED in self._failures or self._all_as_parent:
            return Verdict.NOT_STARTED
        if self._failures & TIME_OUTS:
            return Verdict.TIMED_OUT
        if self._failures:
            return Verdict.CRASHED
        return Verdict.WRONG if self._findings else Verdict.PASSED

    def overridden(self, finding: Finding) -> Finding:
        """Return the finding under the one rule that explains most answers, if there is one."""
        rule = self._exam.overriding_rule(finding.expected, finding.actual, self.tally)
        return replace(finding, rule=rule) if rule else finding

    def _is_as_parent(self, case: Case, reply: Reply) -> bool:
        actual = answer_in(case.call.function, reply)
        return actual is not None and actual == self._exam.parents_answer(case)

    def _blame(self, case: Case, actual: str) -> Rule:
        """Choose the rule to name. One mistake spoils many cases, so a broken rule comes first."""
        suspects = self.explaining.suspects(case, actual)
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


class ExamRun:
    """One solution's sitting of one exam."""

    def __init__(
        self, assignment: Assignment, solution: Solution, remembered: Remembered | None = None
    ) -> None:
        self.exam = exam_for(assignment)
        self.solution = solution
        self.marking = Marking(self.exam, exam_for(self.exam.explains_with(self._answer_to)))
        self.tried: list[Tried] = []
        self._remembered = remembered

    def sweep(self, full: bool, progress: Callable[[float], None]) -> None:
        """Ask the cases of every sweep, until a failure cuts the run short."""
        sweeps = self.exam.sweeps(full)
        total = sum(sweep.estimated_size for sweep in sweeps)
        for sweep in sweeps:
            if not self.marking.cut_short:
                self._sweep(sweep, lambda: progress(self.marking.tally.total() / total))
        self.marking.add_joint_mistakes()

    def repeat(self) -> None:
        """Ask some cases again, forwards and backwards and in every process.

        This time no two cards share a string, which shows up an `is` written for `==`.
        """

        def batches() -> Iterable[CaseBatch]:
            cases = (case.dealt_from(SEPARATE_STRINGS) for case in self.exam.repeats())
            once = in_batches(cases, first=BATCH)
            return [CaseBatch([*batch.cases, *reversed(batch.cases)]) for batch in once]

        twice = list(self._kept("repeats", batches))
        self._mark(islice(cycle(twice), max(len(twice), self.solution.processes)))

    def shows_a_start(self) -> bool:
        """Return whether the answers to the probes show an attempt at the assignment."""
        hallmark = self.exam.hallmark()
        if hallmark and self._answer_to(hallmark.call) != hallmark.expected:
            return False
        return self._attempts_the_probes()

    def _attempts_the_probes(self) -> bool:
        self._mark(self._kept("sample", lambda: in_batches(self.exam.probes())))
        return self.verdict() is not Verdict.NOT_STARTED

    def verdict(self) -> Verdict:
        marking, smaller = self.marking, self.exam.smaller_call
        if smaller is None or marking.cut_short or self.exam.is_begun(marking.tally):
            return marking.verdict
        handles_fewer_cards = not isinstance(self.solution.ask(smaller), Failure)
        return Verdict.NOT_STARTED if handles_fewer_cards else marking.verdict

    def may_be_begun(self) -> bool:
        """Return whether the answers would show an attempt, but for a wrong one to the hallmark."""
        hallmark = self.exam.hallmark()
        if hallmark is None or self._answer_to(hallmark.call) in (None, hallmark.expected):
            return False
        return self._attempts_the_probes()

    def _sweep(self, sweep: Sweep, on_batch: Callable[[], None]) -> None:
        before = self.marking.tally.total()
        self._mark(self._kept(sweep.description, lambda: in_batches(sweep.cases())), on_batch)
        cases = self.marking.tally.total() - before
        self.tried.append(Tried(sweep.description, cases, finished=not self.marking.cut_short))

    def _mark(
        self, batches: Iterable[CaseBatch], on_batch: Callable[[], None] = lambda: None
    ) -> None:
        with closing(self.solution.ask_batches(batches)) as answered:
            for batch, replies in answered:
                self.marking.add(batch, replies)
                on_batch()

    def _kept(self, key: Hashable, make: Callable[[], Iterable[CaseBatch]]) -> Iterable[CaseBatch]:
        if self._remembered is None:
            return make()
        return self._remembered.batches((self.exam.assignment.id, key), make)

    def _answer_to(self, call: Call) -> str | None:
        return answer_in(call.function, self.solution.ask(call))
