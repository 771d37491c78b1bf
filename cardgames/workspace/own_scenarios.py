"""Finds the scenarios that a participant has written, and what the rules say about them."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from cardgames.course import CourseAssignment
from cardgames.workspace.example_results import Example, Rehearsed
from cardgames.workspace.supplied import is_supplied_feature, supplied_features
from kata.goals import CONTRADICTION
from kata.scenarios import is_feature
from kata.testrun.results import Light, Problem, Tally

PLACES = ("*.feature*", "features/**/*", "tests/**/*")


def changed_features(
    folder: Path, stage: CourseAssignment
) -> Iterator[tuple[Path, list[Rehearsed]]]:
    """Yield each feature file that is not just as it was supplied, with all its scenarios."""
    for path in sorted(path for place in PLACES for path in folder.glob(place)):
        if is_feature(path):
            with contextlib.suppress(OSError):  # An editor is replacing it. pytest names any other.
                saved, file = path.read_bytes(), path.relative_to(folder).as_posix()
                if not is_supplied_feature(file, saved):
                    yield path, _rehearsed(path, file, saved, stage)


def own_scenarios(folder: Path, stage: CourseAssignment) -> Iterator[Rehearsed]:
    """Yield the scenarios that ask something which no supplied one asks, however it is worded."""
    for path, scenarios in changed_features(folder, stage):
        supplied: Counter[object] = Counter()
        for original in supplied_features(path.name):
            theirs = _rehearsed(original, original.name, original.read_bytes(), stage)
            supplied |= Counter(scenario.questions for scenario in theirs)
        for scenario in scenarios:
            if supplied[scenario.questions] and not scenario.is_faulty:
                supplied[scenario.questions] -= 1
            else:
                yield scenario


def supplied_examples(folder: Path, stage: CourseAssignment) -> Iterator[Example]:
    """Yield the right examples in this assignment's own feature file."""
    for path in sorted(filter(is_feature, folder.glob(f"features/{stage.id}*"))):
        file = path.relative_to(folder).as_posix()
        for scenario in _rehearsed(path, file, path.read_bytes(), stage):
            yield from (each for each in scenario.examples if not each.contradiction)


@lru_cache(maxsize=64)
def _rehearsed(path: Path, file: str, saved: bytes, stage: CourseAssignment) -> list[Rehearsed]:
    """Rehearse a feature once for each `saved` content, since the watch asks after every save."""
    from cardgames.workspace.rehearsal import rehearse  # Slow to import.

    return rehearse(path, file, stage)


def name_contradictions(scenarios: Tally, own: list[Rehearsed]) -> None:
    """Mark each scenario that contradicts the rules, so that it is not taken for a goal."""
    for scenario, example in ((each, example) for each in own for example in each.examples):
        if not example.contradiction:
            continue
        why = example.contradiction.explanation
        flaw = CONTRADICTION.at(example.file, example.line, call=example.call, explanation=why)
        named = Problem(flaw.place, flaw.message, Light.AMBER, scenario.key, contradicts_rules=True)
        if scenarios.outcomes.get(scenario.key) is False:
            scenarios.problems = [named if p.key == named.key else p for p in scenarios.problems]
        else:
            scenarios.flaws.append(flaw)
