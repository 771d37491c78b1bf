"""Asks a solution about calls from outside the exam that it is sitting."""

from collections import defaultdict
from collections.abc import Iterable

from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.checker.marking import answer_in
from kata.checker.remembering import in_batches
from kata.exam import Case


class Interview:
    """Further questions to a solution that has gone wrong, each asked only once."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        # None where the solution has no answer, or none that can be read.
        self.answers: dict[Call, str | None] = {}

    def ask(self, cases: Iterable[Case]) -> None:
        """Ask the new cases one function at a time, since a missing function ends its batch."""
        new = defaultdict(list)
        for case in cases:
            if case.call not in self.answers:
                self.answers[case.call] = None
                new[case.call.function].append(case)
        for function, alike in new.items():
            for batch, replies in self._solution.ask_batches(in_batches(alike)):
                for call, reply in zip(batch.calls, replies, strict=False):
                    self.answers[call] = answer_in(function, reply)

    def is_wrong(self, case: Case) -> bool:
        return self.answers[case.call] not in (None, case.expected, case.also_accepted)
