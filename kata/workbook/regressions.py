"""Tells a scenario that has been broken from one that has yet to be reached."""

from collections.abc import Set
from functools import cache
from pathlib import PurePosixPath

from kata.course import Assignment
from kata.course.material import feature_file, released_checksums
from kata.testrun.results import Problem, Tally
from kata.text import LANGUAGES


def first_regression(
    scenarios: Tally, passed_before: Set[str], finished: Set[Assignment]
) -> Problem | None:
    broken = (p for p in scenarios.problems if p.key in passed_before or _was_set(p.key, finished))
    return next((problem for problem in broken if not problem.contradicts_rules), None)


def _was_set(key: str, finished: Set[Assignment]) -> bool:
    """What the participant has added to a supplied feature, or changed in it, is a new goal."""
    file, _, scenario = key.partition("::")
    name = PurePosixPath(file).name.removesuffix(".txt")
    return any(name == f"{done.id}.feature" and is_supplied(scenario, done) for done in finished)


def is_supplied(scenario: str, assignment: Assignment) -> bool:
    """By this release, or by the one that made the workspace."""
    checksum = scenario.rpartition("#")[2]
    return scenario in _supplied(assignment) or checksum in released_checksums(assignment)


@cache
def _supplied(assignment: Assignment) -> set[str]:
    from kata.scenarios.features import keys_in  # Late, as it imports pytest.

    return {key for language in LANGUAGES for key in keys_in(feature_file(assignment, language))}
