"""Copies of the solution, each with a worker, and with at most one mutant in place."""

import os
import queue
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from kata.adapter.call import Call
from kata.adapter.client import HASH_SEEDS
from kata.audit.mutations import Mutant
from kata.audit.runner import MutantRunner, Way
from kata.checker.oracle import Probe
from kata.process.child import ChildError
from kata.process.source_locations import code_folders
from kata.process.worker import STARTUP_SECONDS, Worker
from kata.project.copies import copy_solution
from kata.textfiles import python_encoding

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


class MutantWorker:
    """After a ChildError, the next call gets a new process."""

    def __init__(self, original: Path, copy: Path, environment: Mapping[str, str] | None) -> None:
        self.folder = copy_solution(original, copy).resolve()
        self._code = code_folders(original)
        self._environment = {**(environment or os.environ), "PYTHONHASHSEED": str(HASH_SEEDS[0])}
        self._baseline: list[tuple[Call, str]] = []
        self._mutant: Mutant | None = None
        self._unchanged = b""
        self._worker = Worker(MutantRunner, self.folder, self._environment)
        self._is_prepared = False

    def stop(self) -> None:
        self._worker.stop()

    def keep(self, baseline: list[tuple[Call, str]]) -> None:
        self._baseline = baseline
        self.call(STARTUP_SECONDS, MutantRunner.keep, baseline)

    def use(self, mutant: Mutant | None) -> None:
        """Takes back the mutant before."""
        if self._mutant:
            (self.folder / self._mutant.file).write_bytes(self._unchanged)
        if mutant:
            path = self.folder / mutant.file
            self._unchanged = path.read_bytes()
            encoding = python_encoding(self._unchanged)
            path.write_bytes(mutant.source.encode(encoding, "backslashreplace"))
        self._mutant = mutant
        self.call(STARTUP_SECONDS, MutantRunner.forget)

    def call(
        self,
        seconds: float,
        method: Callable[Concatenate[MutantRunner, P], R],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> R:
        try:
            if not self._is_prepared:
                self._is_prepared = True
                self.call(STARTUP_SECONDS, MutantRunner.prepare, self._code)
                self.keep(self._baseline)
            return self._worker.request(method, *arguments, **named).result(seconds)
        except ChildError:
            self._worker.stop()
            self._worker = Worker(MutantRunner, self.folder, self._environment)
            self._is_prepared = False
            raise


class Workers:
    """Shares jobs among several workers."""

    def __init__(self, workers: list[MutantWorker], pool: Executor) -> None:
        self._pool = pool
        self._free: queue.SimpleQueue[MutantWorker] = queue.SimpleQueue()
        for worker in workers:
            self._free.put(worker)

    def map(self, job: Callable[[MutantWorker, T], R], items: Iterable[T]) -> Iterable[R]:
        def on_a_free_worker(item: T) -> R:
            worker = self._free.get()
            try:
                return job(worker, item)
            finally:
                self._free.put(worker)

        return self._pool.map(on_a_free_worker, items)


# JOINED:
# The inputs that can prove a mutant wrong: the probes that the original gets right.


class Evidence(NamedTuple):
    probe: Probe
    original: str

    @property
    def call(self) -> Call:
        return self.probe.case.call

    def convicts(self, answer: str) -> bool:
        return answer != self.original and not self.probe.accepts(answer)


def evidence_from(
    probes: Sequence[Probe], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    answers = unchanged.call(seconds, MutantRunner.answers, [probe.case.call for probe in probes])
    pairs = zip(probes, answers, strict=True)
    return [Evidence(probe, answer) for probe, answer in pairs if probe.accepts(answer)]


# JOINED:
# Tries one mutant: do the tests kill it, and if not, does any input prove it wrong?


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
