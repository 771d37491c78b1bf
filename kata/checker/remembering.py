"""Puts cases in batches, and remembers them so that a review works them out only once."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import count, islice

from kata.adapter.call import Batch
from kata.exam import Case

# These sizes decide which process, and so which hash seed, gets each case.
BATCH = 500
# The first is small, since the other processes wait for its answers.
FIRST_BATCH = 20


class CaseBatch(Batch):
    """A batch of calls, with their right answers."""

    def __init__(self, cases: Iterable[Case]) -> None:
        super().__init__([])
        self.expected: list[str] = []
        self._also_accepted: list[str | None] = []
        # In one pass, so that each case is freed before the garbage collector meets it.
        for (function, arguments), expected, also_accepted in cases:
            self.functions.append(function)
            self.arguments.append(arguments)
            self.expected.append(expected)
            self._also_accepted.append(also_accepted)

    @cached_property
    def cases(self) -> list[Case]:
        return list(map(Case, self.calls, self.expected, self._also_accepted))


def in_batches(cases: Iterable[Case], first: int = FIRST_BATCH) -> Iterator[CaseBatch]:
    cases, size = iter(cases), first
    while batch := CaseBatch(islice(cases, size)):
        yield batch
        size = BATCH


class Remembered:
    """The batches that have been worked out so far, shared by any number of checks."""

    def __init__(self) -> None:
        self._batches: dict[Hashable, tuple[list[CaseBatch], Iterator[CaseBatch]]] = {}
        self._lock = threading.Lock()

    def batches(
        self, key: Hashable, make: Callable[[], Iterable[CaseBatch]]
    ) -> Iterator[CaseBatch]:
        """Yield each batch, made when first wanted: most exams end at once, as not started."""
        for index in count():
            with self._lock:
                if key not in self._batches:
                    self._batches[key] = [], iter(make())
                made, rest = self._batches[key]
                if index == len(made):
                    made.extend(islice(rest, 1))
                if index == len(made):
                    return
            yield made[index]
