"""Copies of the solution, each with a worker, and with at most one mutant in place."""

import os
import queue
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from kata.adapter.call import Call
from kata.adapter.client import HASH_SEEDS
from kata.audit.mutants import Mutant
from kata.audit.runner import MutantRunner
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
