"""Follows the participant's own tests from run to run, for remarks on the rhythm."""

from dataclasses import dataclass
from functools import cache

from kata.coach.memory import Rhythm
from kata.course import Assignment
from kata.course.material import worked_tests
from kata.testrun.results import Tally

SEVERAL = 2
LONG_RED_SECONDS = 5 * 60


@dataclass(frozen=True)
class GrewWithoutRed:
    pass


@dataclass(frozen=True)
class SeveralFailed:
    count: int


@dataclass(frozen=True)
class LongRed:
    minutes: int


Remark = GrewWithoutRed | SeveralFailed | LongRed


def follow(rhythm: Rhythm, tests: Tally, stage: Assignment, now: float) -> Remark | None:
    """Notes a run of the tests. Cases of one parametrized test are one test."""
    new_failures = [
        case
        for case, passed in tests.outcomes.items()
        if not passed and function_of(case) not in rhythm.first_seen
    ]
    for case, passed in tests.outcomes.items():
        name = function_of(case)
        # A test that could not be imported a moment ago was failing then.
        was_broken = name not in rhythm.first_seen and name.split("::")[0] in rhythm.broken_files
        rhythm.first_seen.setdefault(name, stage.id)
        if (was_broken or not passed) and name not in rhythm.tests_failed:
            rhythm.tests_failed.append(name)
    rhythm.broken_files = [problem.name for problem in tests.problems if "::" not in problem.name]
    if tests.first_problem is None:
        rhythm.red_before_this_green = bool(rhythm.red_since)
        rhythm.red_since, rhythm.told_of_long_red = 0.0, False
        return None
    rhythm.red_since = rhythm.red_since or now
    if len(new_failures) >= SEVERAL:
        return SeveralFailed(len(new_failures))
    return long_red(rhythm, now)


def long_red(rhythm: Rhythm, now: float) -> LongRed | None:
    """Said once for each stretch."""
    if not rhythm.red_since or rhythm.told_of_long_red or now - rhythm.red_since < LONG_RED_SECONDS:
        return None
    rhythm.told_of_long_red = True
    return LongRed(minutes=int(now - rhythm.red_since) // 60)


def own_tests(rhythm: Rhythm, tests: Tally, stage: Assignment) -> list[str]:
    """Those of this run that the participant added in this assignment."""
    names = dict.fromkeys(map(function_of, tests.outcomes))
    return [n for n in names if rhythm.first_seen.get(n) == stage.id and not is_supplied(n, stage)]


def is_supplied(test: str, stage: Assignment) -> bool:
    file, *_classes, function = test.split("::")
    return f"def {function}(" in _supplied_tests(stage).get(file, "")


def function_of(case: str) -> str:
    file, _colons, name = case.partition("::")
    return f"{file}::{name.partition('[')[0]}"


@cache
def _supplied_tests(stage: Assignment) -> dict[str, str]:
    return worked_tests(stage, retired_by=stage)
