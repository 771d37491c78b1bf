"""Stand-ins for pytest, the adapter and mypy, so that a command starts no process."""

from dataclasses import dataclass, field

import pytest

from cardgames import course
from kata.coach.runners import Runners
from kata.testrun.results import Light, Problem, Run, Tally
from kata.text import verbatim
from tests.fakes import FakeSolution, FakeTypeCheck


def tally_of(outcomes):
    """What pytest reports when each test passes or fails as `outcomes` says."""
    failed = [key for key, passed in outcomes.items() if not passed]
    problems = [Problem(key, verbatim("assert False"), Light.RED, key) for key in failed]
    return Tally(passed=len(outcomes) - len(failed), problems=problems, outcomes=dict(outcomes))


class FakePytest:
    def __init__(self, runners):
        self._runners = runners

    def run(self, timeout, arguments, chosen):
        return Run(tests=tally_of(self._runners.tests))

    def park(self, arguments, chosen=(), instead=None):
        pass

    def begin(self, arguments, instead):
        pass

    def outcome(self, timeout):
        return Run(scenarios=tally_of(self._runners.scenarios))

    def stop(self):
        pass


@dataclass
class FakeRunners:
    """Stands in for `Runners`. All passes, until a test says otherwise by changing a field."""

    tests: dict = field(default_factory=lambda: {"tests/test_mine.py::test_it": True})
    scenarios: dict = field(default_factory=lambda: {"features/mine.feature::it": True})
    # The adapter functions that differ from those of the worked solution.
    functions: dict = field(default_factory=dict)
    type_check: type = FakeTypeCheck
    can_overlap: bool = True

    def pytest(self, folder, interpreter=None):
        return FakePytest(self)

    def solution(self, folder, command, timeout):
        return FakeSolution.worked(course.named_in(folder).id, **self.functions)


# For a test that is about what the real pytest or adapter does.
with_real_runners = pytest.mark.parametrize(
    "runners", [Runners(type_check=FakeTypeCheck)], ids=["real"]
)
