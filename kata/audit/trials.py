"""Tries one mutant: do the tests kill it, and if not, does any input prove it wrong?"""

import contextlib
import os
import queue
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from kata.adapter.call import Batch, Call
from kata.adapter.client import HASH_SEEDS
from kata.assignment import Assignment
from kata.audit.mutations import Mutant
from kata.audit.runner import FileVersion, MutantRunner
from kata.checker.probes import Probe
from kata.exam import Case
from kata.process.child import ChildError
from kata.process.import_path import code_folders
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


class WayToTest(NamedTuple):
    """How a worker runs the tests, and how many of them pass on the unchanged solution."""

    method: Callable[[MutantRunner, list[str], list[FileVersion | None]], None]
    options: list[str]
    tests: int
    # The time limit for each mutant.
    seconds: float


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
        self._unchanged: dict[str, bytes] = {}
        self._command = interpreter.worker_command if interpreter else []
        self._start()

    def _start(self) -> None:
        self._worker = Worker(MutantRunner, self.folder, self._environment, self._command)
        self._is_prepared = False
        self._evidence: list[Evidence] | None = None

    def close(self) -> None:
        self._worker.stop()

    def unchanged(self, file: str) -> bytes:
        if file not in self._unchanged:
            self._unchanged[file] = (self.folder / file).read_bytes()
        return self._unchanged[file]

    def use(self, mutant: Mutant | None) -> None:
        """Put a mutant in place, or with None the original, and have it imported afresh."""
        self.call(STARTUP_SECONDS, MutantRunner.use, self._version(mutant))

    def resume(self, mutant: Mutant | None) -> None:
        """Put a mutant in place, with the modules that it has imported since the last `use`."""
        self.call(STARTUP_SECONDS, MutantRunner.resume, self._version(mutant))

    def answers(self, calls: list[Call], seconds: float) -> list[str]:
        return self.call(seconds, MutantRunner.answers, Batch(calls))

    def differences(
        self, evidence: list[Evidence], seconds: float
    ) -> Iterator[tuple[Evidence, str]]:
        """Yield each piece of evidence whose answer has changed, with the new answer."""
        if evidence is not self._evidence:  # It is long, so each process is sent it only once.
            calls = Batch(each.call for each in evidence)
            originals = [each.original for each in evidence]
            self.call(STARTUP_SECONDS, MutantRunner.expect, calls, originals)
            self._evidence = evidence
        index = -1
        while difference := self.call(seconds, MutantRunner.next_difference, index + 1):
            index, answer = difference
            yield evidence[index], answer

    def count_passes(self, way: WayToTest, mutants: Sequence[Mutant | None]) -> list[int | None]:
        """Return how many tests pass on each mutant, or None where any fails.

        The list ends before a mutant that hangs, or that ends pytest or the process.
        """
        counts: list[int | None] = []
        with contextlib.suppress(ChildError), self._process() as process:
            process.request(way.method, way.options, list(map(self._version, mutants)))
            while True:
                is_result, count = process.receive(way.seconds)
                if is_result:
                    break
                counts.append(count)
        return counts

    def call(
        self,
        seconds: float,
        method: Callable[Concatenate[MutantRunner, P], R],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> R:
        with self._process() as process:
            return process.request(method, *arguments, **named).result(seconds)

    def restart(self) -> None:
        """Start a new process, on the unchanged solution."""
        self._worker.stop()
        for file, content in self._unchanged.items():
            FileVersion(file, content).write_in(self.folder)
        self._start()

    @contextlib.contextmanager
    def _process(self) -> Iterator[Worker[MutantRunner]]:
        """Provide the process. After a ChildError, the next caller gets a new one."""
        try:
            if not self._is_prepared:
                self._is_prepared = True
                self.call(STARTUP_SECONDS, MutantRunner.prepare, self._code)
            yield self._worker
        except ChildError:
            self.restart()
            raise

    def _version(self, mutant: Mutant | None) -> FileVersion | None:
        if mutant is None:
            return None
        encoding = python_encoding(self.unchanged(mutant.file))
        return FileVersion(mutant.file, mutant.source.encode(encoding, "backslashreplace"))


class Workers:
    """A pool that gives each job a worker to itself."""

    def __init__(self, workers: list[MutantWorker], pool: Executor) -> None:
        self._pool = pool
        self._free: queue.SimpleQueue[MutantWorker] = queue.SimpleQueue()
        for worker in workers:
            self._free.put(worker)

    def submit(self, job: Callable[[MutantWorker], R]) -> Future[R]:
        def on_a_free_worker() -> R:
            worker = self._free.get()
            try:
                return job(worker)
            finally:
                self._free.put(worker)

        return self._pool.submit(on_a_free_worker)

    def map(self, job: Callable[[MutantWorker, T], R], items: Iterable[T]) -> Iterable[R]:
        """Submit a job for each item now, and return their results in order, as they come."""

        def submitted(item: T) -> Future[R]:
            return self.submit(lambda worker: job(worker, item))

        return (future.result() for future in list(map(submitted, items)))


@dataclass(frozen=True)
class MutantTrial:
    """The tests and the evidence that every mutant must face, with a time limit for each."""

    # None when there are no tests to run.
    way: WayToTest | None
    evidence: list[Evidence]
    search_seconds: float
    # Whether a written example counts as a test. They come first in the evidence.
    examples_are_tests: bool = False

    def passing(self, worker: MutantWorker, mutants: list[Mutant]) -> list[Mutant]:
        """Return the mutants that pass the tests."""
        if self.way is None or not mutants:
            return mutants
        # The unchanged solution comes last, and shows whether the process is still sound.
        counts = worker.count_passes(self.way, [*mutants, None])
        if counts[len(mutants) :] != [self.way.tests]:
            worker.restart()
            if (stop := len(counts)) < len(mutants):  # That mutant hung or exited, so it is caught.
                before, after = mutants[:stop], mutants[stop + 1 :]
                return self.passing(worker, before) + self.passing(worker, after)
            if half := len(mutants) // 2:  # One of them has spoilt the tests of those after it.
                return self.passing(worker, mutants[:half]) + self.passing(worker, mutants[half:])
        return [each for each, count in zip(mutants, counts, strict=False) if count is not None]

    def fate_of(self, worker: MutantWorker, mutant: Mutant) -> Fate | Survivor:
        """Put the evidence to a mutant that has passed the tests."""
        try:
            worker.use(mutant)
            differences = worker.differences(self.evidence, self.search_seconds)
            proof = next((each for each, answer in differences if each.refutes(answer)), None)
        except ChildError:  # It looped, exited or ran out of memory, which anyone would notice.
            return Fate.KILLED
        if proof and self.examples_are_tests and not proof.is_open:
            return Fate.KILLED
        return Survivor(mutant, proof) if proof else Fate.NO_DIFFERENCE

    def wrong_answers(
        self,
        worker: MutantWorker,
        mutant: Mutant | None,
        evidence: list[Evidence],
        resumes: bool = False,
    ) -> dict[Evidence, str]:
        """Return the answer of a mutant, or with None the original, to the evidence it gets wrong.

        It is imported afresh, unless it `resumes` with the modules of its earlier turns.
        """
        try:
            (worker.resume if resumes else worker.use)(mutant)
            answers = worker.answers([each.call for each in evidence], self.search_seconds)
        except ChildError:
            return {}
        pairs = zip(evidence, answers, strict=True)
        return {each: answer for each, answer in pairs if each.refutes(answer)}


def evidence_from(
    probes: Sequence[Probe], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    """Return the probes that the unchanged solution gets right, each with its answer."""
    answers = unchanged.answers([probe.case.call for probe in probes], seconds)
    pairs = zip(probes, answers, strict=True)
    return [Evidence(probe, answer) for probe, answer in pairs if probe.accepts(answer)]


def open_evidence_from(
    assignment: Assignment, calls: list[Call], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    """Return the unchanged solution's answer to each of these open calls."""
    pairs = zip(calls, unchanged.answers(calls, seconds), strict=True)
    return [Evidence.of_open_call(assignment, call, answer) for call, answer in pairs]
