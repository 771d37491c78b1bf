"""Tries one mutant: do the tests kill it, and if not, does any input prove it wrong?"""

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
from kata.assignment import Assignment
from kata.audit.mutations import Mutant
from kata.audit.runner import MutantRunner
from kata.checker.probes import Probe
from kata.exam import Case
from kata.process.bytecode import remove_doubtful_bytecode
from kata.process.child import ChildError
from kata.process.source_locations import code_folders
from kata.process.worker import STARTUP_SECONDS, Worker
from kata.project.copies import copy_solution
from kata.testrun.interpreters import Interpreter
from kata.textfiles import python_encoding

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


class Evidence(NamedTuple):
    """A probe that the unchanged solution gets right, and so can prove a mutant wrong."""

    probe: Probe
    original: str
    # Whether nobody knows its right answer, so that it only proves a mutant different.
    is_open: bool = False

    @classmethod
    def of_open_call(cls, assignment: Assignment, call: Call, answer: str) -> "Evidence":
        return cls(Probe(assignment, Case(call, answer)), answer, is_open=True)

    @property
    def call(self) -> Call:
        return self.probe.case.call

    def refutes(self, answer: str) -> bool:
        return answer != self.original and (self.is_open or not self.probe.accepts(answer))


class Fate(Enum):
    """The two ends that a mutant can meet without showing a gap."""

    KILLED = auto()
    NO_DIFFERENCE = auto()


@dataclass(frozen=True)
class Survivor:
    """A mutant that passes the tests, with the first evidence that it is wrong."""

    mutant: Mutant
    proof: Evidence


class MutantWorker:
    """A copy of the solution with at most one mutant in place, and a process that runs it."""

    def __init__(
        self,
        folder: Path,
        original: Path,
        copy: Path,
        environment: Mapping[str, str] | None,
        interpreter: Interpreter | None = None,
    ) -> None:
        self.folder = copy_solution(folder, copy).resolve()
        self._code = code_folders(original)
        self._environment = {**(environment or os.environ), "PYTHONHASHSEED": str(HASH_SEEDS[0])}
        self._evidence: list[Evidence] = []
        self._mutant: Mutant | None = None
        self._unchanged = b""
        self._command = interpreter.worker_command if interpreter else []
        self._start()

    def _start(self) -> None:
        self._worker = Worker(MutantRunner, self.folder, self._environment, self._command)
        self._is_prepared = False

    def close(self) -> None:
        self._worker.stop()

    def expect(self, evidence: list[Evidence]) -> None:
        """Tell the process the original's answers, so that they are not sent for each mutant."""
        self._evidence = evidence
        answers = [(each.call, each.original) for each in evidence]
        self.call(STARTUP_SECONDS, MutantRunner.expect, answers)

    def use(self, mutant: Mutant | None) -> None:
        """Put a mutant in place of the one before, or with None restore the original."""
        if self._mutant:
            (self.folder / self._mutant.file).write_bytes(self._unchanged)
        if mutant:
            path = self.folder / mutant.file
            self._unchanged = path.read_bytes()
            encoding = python_encoding(self._unchanged)
            path.write_bytes(mutant.source.encode(encoding, "backslashreplace"))
        remove_doubtful_bytecode(self.folder)  # A process that a test started may have left some.
        self._mutant = mutant
        self.call(STARTUP_SECONDS, MutantRunner.forget)

    def call(
        self,
        seconds: float,
        method: Callable[Concatenate[MutantRunner, P], R],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> R:
        """Call a method in the process. After a ChildError, the next call gets a new one."""
        try:
            if not self._is_prepared:
                self._is_prepared = True
                self.call(STARTUP_SECONDS, MutantRunner.prepare, self._code)
                self.expect(self._evidence)
            return self._worker.request(method, *arguments, **named).result(seconds)
        except ChildError:
            self._worker.stop()
            self._start()
            raise


class Workers:
    """A pool that gives each job a worker to itself."""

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


@dataclass(frozen=True)
class MutantTrial:
    """The tests and the evidence that every mutant must face, with a time limit for each."""

    # None when there are no tests to run.
    pytest_options: list[str] | None
    test_seconds: float
    evidence: list[Evidence]
    search_seconds: float
    # Whether a written example counts as a test. They come first in the evidence.
    examples_are_tests: bool = False

    def fate_of(self, worker: MutantWorker, mutant: Mutant) -> Fate | Survivor:
        try:
            worker.use(mutant)
            if not self.passes_the_tests(worker, self.test_seconds):
                return Fate.KILLED
            proof = self._first_proof(worker)
        except ChildError:  # It looped, exited or ran out of memory, which anyone would notice.
            return Fate.KILLED
        if proof and self.examples_are_tests and not proof.is_open:
            return Fate.KILLED
        return Survivor(mutant, proof) if proof else Fate.NO_DIFFERENCE

    def wrong_answers(
        self, worker: MutantWorker, mutant: Mutant, evidence: list[Evidence]
    ) -> dict[Evidence, str]:
        """Return the mutant's answer to each piece of `evidence` that it gets wrong."""
        try:
            worker.use(mutant)
            calls = [each.call for each in evidence]
            answers = worker.call(self.search_seconds, MutantRunner.answers, calls)
        except ChildError:
            return {}
        pairs = zip(evidence, answers, strict=True)
        return {each: answer for each, answer in pairs if each.refutes(answer)}

    def passes_the_tests(self, worker: MutantWorker, seconds: float) -> bool:
        if self.pytest_options is None:
            return True
        # The answer is the number of tests that passed, or None if any failed.
        return worker.call(seconds, MutantRunner.test, self.pytest_options) is not None

    def _first_proof(self, worker: MutantWorker) -> Evidence | None:
        start = 0
        while difference := worker.call(self.search_seconds, MutantRunner.next_difference, start):
            index, answer = difference
            if self.evidence[index].refutes(answer):
                return self.evidence[index]
            start = index + 1
        return None


def evidence_from(
    probes: Sequence[Probe], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    """Return the probes that the unchanged solution gets right, each with its answer."""
    answers = unchanged.call(seconds, MutantRunner.answers, [probe.case.call for probe in probes])
    pairs = zip(probes, answers, strict=True)
    return [Evidence(probe, answer) for probe, answer in pairs if probe.accepts(answer)]


def open_evidence_from(
    assignment: Assignment, calls: list[Call], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    """Return the unchanged solution's answer to each of these open calls."""
    pairs = zip(calls, unchanged.call(seconds, MutantRunner.answers, calls), strict=True)
    return [Evidence.of_open_call(assignment, call, answer) for call, answer in pairs]
