"""Asks calls whose right answers nobody knows, and keeps the answers that can be compared."""

from collections.abc import Callable, Iterable, Iterator

from kata.adapter.call import Batch, Call
from kata.adapter.client import Solution
from kata.adapter.failures import Failure, FailureKind, Reply
from kata.adapter.kinds import Outcome

# It is small, since a call that hangs loses the answers before it in its batch.
BATCH = 100
# A coin gives one answer so many times in a row about once in 30,000 tries.
REPEATS = 16
ERRORS = FailureKind.EXCEPTION, FailureKind.ENDLESS_RECURSION


def steady_answers(
    solution: Solution, calls: Iterable[Call], before_each_batch: Callable[[], None] = lambda: None
) -> dict[Call, str]:
    """Return the answers of each function that gives the same ones when it is asked backwards."""
    by_function: dict[str, list[Call]] = {}
    for call in calls:
        by_function.setdefault(call.name, []).append(call)
    steady: dict[Call, str] = {}
    for its_calls in by_function.values():
        first = dict(_answers(solution, its_calls, before_each_batch))
        again = _answers(solution, list(reversed(first)), before_each_batch)
        if all(answer == first[call] for call, answer in again):
            steady |= first
    return steady


def always_gives(solution: Solution, call: Call, answer: str) -> bool:
    """Say whether each of the solution's processes gives this answer, time after time."""
    answered = list(solution.ask_batches([Batch([call] * REPEATS)] * solution.processes))
    return all(_answer_in(call, reply) == answer for _, replies in answered for reply in replies)


def _answers(
    solution: Solution, calls: list[Call], before_each_batch: Callable[[], None]
) -> Iterator[tuple[Call, str]]:
    """Yield the answers that can be read, up to a call after which it is no use asking."""
    for start in range(0, len(calls), BATCH):
        before_each_batch()
        # One batch at a time, so that a single process is started.
        ((batch, replies),) = solution.ask_batches([Batch(calls[start : start + BATCH])])
        for call, reply in zip(batch.calls, replies, strict=False):
            if (answer := _answer_in(call, reply)) is not None:
                yield call, answer
            if isinstance(reply, Failure) and reply.is_final:
                return


def _answer_in(call: Call, reply: Reply | None) -> str | None:
    if isinstance(reply, Failure):
        return Outcome.AN_ERROR if reply.cause in ERRORS and not reply.is_about_loading else None
    return None if reply is None else call.answer_kind.read(reply)
