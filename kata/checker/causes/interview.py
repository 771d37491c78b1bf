"""Further questions to a solution that has gone wrong."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from kata import course
from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.checker.exam import Case, Exam, exam_for
from kata.checker.marking import answer_in
from kata.checker.oracle import exams_by_size
from kata.checker.remembering import in_batches


class Interview:
    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        # None where the solution has no answer, or none that can be read.
        self.answers: dict[Call, str | None] = {}

    def ask(self, cases: Iterable[Case]) -> None:
        """One function at a time, since one that is missing ends its batch."""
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


@lru_cache(maxsize=10_000)
def settled_case(call: Call) -> Case:
    """By the last exam that deals with the call."""
    return _last_exam_of(call.function, size=len(call.arguments[0])).worked_case(call)


@cache
def _last_exam_of(function: str, size: int) -> Exam:
    """An earlier one may leave the answer open, or have rules that were changed since."""
    first = next(each for each in course.ASSIGNMENTS if function in each.functions)
    return exams_by_size(course.ASSIGNMENTS, function).get(size, exam_for(first))
