"""Puts one exam's cases to a solution, and then asks it more about what it got wrong.

Is the answer always wrong? Is there a simpler case that breaks the same rule?
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice

from kata.adapter.call import Call, complexity, simpler_calls
from kata.adapter.client import Solution
from kata.adapter.connections import Replies
from kata.assignment import Assignment
from kata.checker.marking import Findings, Marking, answered
from kata.checker.remembering import BATCH, CaseBatch, Remembered, in_batches
from kata.checker.results import Finding, StageResult, Tried, Verdict
from kata.exam import Case, Rule, Sweep
from kata.text import Text, _

# One solution's replies to each shared sweep that it has finished, by the sweep's description.
SharedReplies = dict[Text, list[tuple[CaseBatch, Replies]]]

MOST_DIAGNOSED = 8
# How often each process is asked a case that went wrong, to see whether it always does.
ASKED_AGAIN = 4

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


class Sitting:
    """One solution's sitting of one exam. A game that can say more about a fault extends it."""

    def __init__(
        self, assignment: Assignment, solution: Solution, remembered: Remembered | None = None
    ) -> None:
        self.assignment, self.exam, self.solution = assignment, assignment.exam, solution
        self.marking = Marking(self.exam)
        self.tried: list[Tried] = []
        self._remembered = remembered

    def sweep(self, full: bool, progress: Callable[[float], None], shared: SharedReplies) -> None:
        """Ask the cases of every sweep, until a failure cuts the sitting short."""
        sweeps = self.exam.sweeps(full)
        total = sum(sweep.estimated_size for sweep in sweeps)
        for sweep in sweeps:
            if not self.marking.cut_short:
                self._sweep(sweep, shared, lambda: progress(self.marking.tally.total() / total))

    def repeat(self) -> None:
        """Ask some cases again, forwards and backwards and in every process."""

        def batches() -> Iterable[CaseBatch]:
            once = in_batches(self._cases_to_repeat(), first=BATCH)
            return [CaseBatch([*batch.cases, *reversed(batch.cases)]) for batch in once]

        twice = list(self._kept("repeats", batches))
        self._mark(islice(cycle(twice), max(len(twice), self.solution.processes)))

    def shows_a_start(self) -> bool:
        """Return whether the answers to the probes show an attempt at the assignment."""
        self._mark(self._kept("sample", lambda: in_batches(self.exam.probes())))
        return self.verdict() is not Verdict.NOT_STARTED

    def verdict(self) -> Verdict:
        return self.marking.verdict

    def result(self, verdict: Verdict) -> StageResult:
        return StageResult(self.assignment, verdict, tuple(self.tried), self._diagnosed())

    def _cases_to_repeat(self) -> Iterable[Case]:
        return self.exam.probes()

    def _sweep(self, sweep: Sweep, shared: SharedReplies, on_batch: Callable[[], None]) -> None:
        """Mark the replies to a sweep: those that an earlier exam got, or else new ones."""
        before, kept = self.marking.tally.total(), []
        batches = self._kept(sweep.description, lambda: in_batches(sweep.cases()))
        with closing(self.solution.ask_batches(batches)) as asked:
            for batch, replies in shared.get(sweep.description, asked):
                self.marking.add(batch, replies)
                on_batch()
                if sweep.is_shared:
                    kept.append((batch, replies))
        if kept and not self.marking.cut_short:
            shared[sweep.description] = kept
        cases = self.marking.tally.total() - before
        self.tried.append(Tried(sweep.description, cases, finished=not self.marking.cut_short))

    def _mark(self, batches: Iterable[CaseBatch]) -> None:
        with closing(self.solution.ask_batches(batches)) as replied:
            for batch, replies in replied:
                self.marking.add(batch, replies)

    def _kept(self, key: Hashable, make: Callable[[], Iterable[CaseBatch]]) -> Iterable[CaseBatch]:
        if self._remembered is None:
            return make()
        return self._remembered.batches((self.assignment, key), make)

    def _diagnosed(self) -> tuple[Finding, ...]:
        """Return the findings, each with its simplest case."""
        findings = self.marking.findings
        if self.marking.cut_short or not findings:
            return tuple(findings)
        first, rest = findings[:MOST_DIAGNOSED], findings[MOST_DIAGNOSED:]
        explained = [
            _put_down_to(cause, finding) if cause else self._simplest(finding)
            for finding, cause in zip(first, self._hidden_causes(first), strict=True)
        ]
        return tuple(Findings([*explained, *rest]))

    def _hidden_causes(self, findings: list[Finding]) -> list[Rule | None]:
        """Return for each finding what is wrong with the way the code is written, if anything."""
        cases = list(map(self._case_wrong_by_itself, findings))
        # Most mistakes are steady, and a process is slow to start. So at first only one is new.
        self.solution.stop_first_process()
        batch = list(filter(None, cases)) * ASKED_AGAIN
        if not batch or all(wrong for _, wrong in self._marked([batch] * self.solution.processes)):
            return [None] * len(findings)
        self.solution.stop()  # So that the next calls are the first in every process.
        return [self._unsteadiness(case) if case else None for case in cases]

    def _case_wrong_by_itself(self, finding: Finding) -> Case | None:
        """Return the finding's case, unless its answer is wrong only beside other answers."""
        case = self.exam.case(finding.call)
        if case is None or finding.test or self.exam.is_right(case, finding.actual):
            return None
        return case

    def _unsteadiness(self, case: Case) -> Rule | None:
        """Return the rule broken if a new process gets the answer right, always or sometimes."""
        right = [not wrong for _, wrong in self._marked([[case]] * self.solution.processes)]
        return EARLIER_CALLS if all(right) else VARIES if any(right) else None

    def _simplest(self, finding: Finding) -> Finding:
        """Walk from a sampled case to the simplest one that breaks the same rule."""
        while True:
            alike = [
                other
                for _, other in self._tried(simpler_calls(finding.call))
                if other and (other.rule, other.place) == (finding.rule, finding.place)
            ]
            if not alike:
                return finding
            simplest = min(alike, key=lambda other: complexity(other.call))
            finding = replace(simplest, count=finding.count, sample=finding.sample)

    def _tried(self, calls: Iterable[Call]) -> list[tuple[Call, Finding | None]]:
        cases = list(filter(None, map(self.exam.case, calls)))
        return list(self._marked([cases] if cases else []))

    def _marked(self, batches: list[list[Case]]) -> Iterator[tuple[Call, Finding | None]]:
        for batch, replies in self.solution.ask_batches(map(CaseBatch, batches)):
            for case, reply in answered(batch, replies):
                yield case.call, self.marking.mark(case, reply)


def _put_down_to(cause: Rule, finding: Finding) -> Finding:
    """Blame the cause for a wrong answer. An error keeps its rule, which goes with its line."""
    return replace(finding, rule=cause) if finding.answered else replace(finding, remark=cause.text)
