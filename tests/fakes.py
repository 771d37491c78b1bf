"""Stand-ins that need no process: a solution made of plain functions, and a silent mypy."""

from functools import cache, partial
from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch

from cardgames import course
from cardgames.checking import course_check
from cardgames.functions import FUNCTIONS
from kata.adapter.client import HASH_SEEDS, Solution
from kata.adapter.failures import NOT_STARTED, Failure, failure_from
from kata.checker import Options
from kata.checker.marking import answer_in
from kata.checker.remembering import Remembered
from kata.process.source_locations import describe

# Working out an exam's cases costs more than answering them, so all the tests share them.
CASES = Remembered()

# What the fixture `one_worker` does, for a function that a whole module's tests share.
using_one_worker = patch("kata.adapter.client.HASH_SEEDS", HASH_SEEDS[:1])


@cache
def right_answers(stage):
    """Return the assignment's worked adapter, which works each answer out only once."""
    adapter = vars(course.find(stage).worked)
    functions = {name: _cached(adapter[name]) for name in FUNCTIONS if name in adapter}
    return SimpleNamespace(**functions)


def _cached(function):
    once = cache(function)
    return lambda *given: once(*[tuple(a) if isinstance(a, list) else a for a in given])


class FakeSolution:
    """Stands in for `kata.adapter.client.Solution`."""

    processes = 1
    command = None

    def __init__(self, **functions):
        self._functions = functions
        self._replier = cache(lambda function: function.replier(functions[function.name]))

    @classmethod
    def worked(cls, stage, **replacements):
        """Return the assignment's worked solution, but for the functions that are given."""
        return cls(**(vars(right_answers(stage)) | replacements))

    @classmethod
    def making(cls, mistake):
        stage = mistake.assignment.id
        wrong = partial(mistake.wrong_answer, right_answers(stage))
        return cls.worked(stage, **{mistake.function: wrong})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        pass

    stop_first_process = stop

    def starts(self, call):
        return True

    def ask(self, call):
        return self._reply(*call)

    def _reply(self, function, arguments):
        if function.name not in self._functions:
            return failure_from(NOT_STARTED, None)
        try:
            return self._replier(function)(*arguments)
        except NotImplementedError:
            return failure_from(NOT_STARTED, None)
        except Exception as error:
            return failure_from(describe(error), None)

    def ask_batches(self, batches):
        """Answer in order, up to the first failure that is final."""
        for batch in batches:
            replies = []
            for reply in map(self._reply, batch.functions, batch.arguments):
                replies.append(reply)
                if isinstance(reply, Failure) and reply.is_final:
                    yield batch, replies
                    return
            yield batch, replies


class StoppingWhenCaught(FakeSolution):
    """Answers no more of a sweep once it has been wrong, which saves most of an exam."""

    # With fewer answers, the checker may not see that the assignment has been begun.
    AT_LEAST = 500

    def ask_batches(self, batches):
        right = []
        for batch, replies in super().ask_batches(batches):
            yield batch, replies
            right += map(_is_right, batch.cases, replies)
            if len(right) >= self.AT_LEAST and not all(right):
                return


def _is_right(case, reply):
    return answer_in(case.call.function, reply) in (case.expected, case.also_accepted)


def shorten_sweeps(monkeypatch):
    """Ask only the first four batches of each sweep: 1,520 cases, and a batch for each process."""
    for kind in (Solution, FakeSolution):

        def ask_batches(solution, batches, ask=kind.ask_batches):
            return ask(solution, islice(batches, 4))

        monkeypatch.setattr(kind, "ask_batches", ask_batches)


def check(solution, target, **options):
    return course_check.check(solution, target, Options(**options))


def result_of(solution, stage):
    """Return the result of one assignment's exam, without its ancestors'."""
    (found,) = check(solution, course.find(stage), ancestors=False, remembered=CASES).stages
    return found


def rules_broken(solution, stage):
    return [finding.rule.id for finding in result_of(solution, stage).findings]


class FakeTypeCheck:
    """Stands in for `kata.coach.typecheck.TypeCheck`, and finds nothing."""

    has_ended = True

    def __init__(self, folder, cache, names):
        pass

    def errors(self):
        return []

    def close(self):
        pass
