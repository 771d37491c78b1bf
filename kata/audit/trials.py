"""Tries one mutant: do the tests kill it, and if not, does any input prove it wrong?"""

from dataclasses import dataclass
from enum import Enum, auto

from kata.audit.evidence import Evidence
from kata.audit.mutants import Mutant
from kata.audit.runner import MutantRunner, Way
from kata.audit.workers import MutantWorker
from kata.process.child import ChildError


class Fate(Enum):
    KILLED = auto()
    NO_DIFFERENCE = auto()


@dataclass(frozen=True)
class Survivor:
    mutant: Mutant
    proof: Evidence


@dataclass(frozen=True)
class MutantTrial:
    # None when there are no tests to run.
    way: Way | None
    test_seconds: float
    evidence: list[Evidence]
    search_seconds: float
    # No guard raises its error for the evidence before this index.
    first_error: int

    def of(self, worker: MutantWorker, mutant: Mutant) -> Fate | Survivor:
        try:
            worker.use(mutant)
            if not self._passes_the_tests(worker):
                return Fate.KILLED
            proof = self._first_proof(worker, self.first_error if mutant.drops_a_guard else 0)
        except ChildError:  # It looped, exited or ran out of memory, which anyone would notice.
            return Fate.KILLED
        return Survivor(mutant, proof) if proof else Fate.NO_DIFFERENCE

    def wrong_answers(
        self, worker: MutantWorker, mutant: Mutant, evidence: list[Evidence]
    ) -> dict[Evidence, str]:
        try:
            worker.use(mutant)
            calls = [each.call for each in evidence]
            answers = worker.call(self.search_seconds, MutantRunner.answers, calls)
        except ChildError:
            return {}
        pairs = zip(evidence, answers, strict=True)
        return {each: answer for each, answer in pairs if each.convicts(answer)}

    def _passes_the_tests(self, worker: MutantWorker) -> bool:
        if self.way is None:
            return True
        return worker.call(self.test_seconds, MutantRunner.test, self.way) is not None

    def _first_proof(self, worker: MutantWorker, start: int) -> Evidence | None:
        while difference := worker.call(self.search_seconds, MutantRunner.next_difference, start):
            index, answer = difference
            if self.evidence[index].convicts(answer):
                return self.evidence[index]
            start = index + 1
        return None
