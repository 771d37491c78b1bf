"""Reads a feature file so that every scenario in it runs, or the reason is given."""

import re
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pytest_bdd.exceptions import GherkinParseError
from pytest_bdd.feature import get_feature
from pytest_bdd.parser import Feature, ScenarioTemplate

from kata.errors import KataError
from kata.scenarios.normalize import Tidied, tidy
from kata.text import Text, _
from kata.textfiles import read_text

# The tidied copy begins with a `# language:` line of its own.
ADDED_LINES = 1

NO_SCENARIO = _("This file has no scenario.")
NOT_GHERKIN = _(
    "This line does not fit here. A file has one `Feature:`; a scenario begins with `Scenario:`"
    " and its first step with Given, When or Then. Check the spelling and the colon."
)
RAGGED = _("This row has another number of columns than the one above.")
OUTSIDE = _(
    "This step is in no scenario. Check the spelling and the colon of the `Scenario:` above it."
)
COLUMN_TWICE = _("Two columns are called {name}.")
NO_COLUMN = _("No `Examples:` table has a column for <{name}>.")


class FeatureError(Exception):
    """Its message is the line number, the line, and the cause."""

    def __init__(self, tidied: Tidied, line: int, cause: Text) -> None:
        line = min(max(line, 1), len(tidied.lines))
        self.line, self.cause = line, cause
        super().__init__(f"{line}: {tidied.lines[line - 1]}\n  {cause[tidied.language]}")


def read_feature(path: Path) -> Feature:
    try:
        return _parsed(path.name, read_text(path))
    except KataError as error:
        raise FeatureError(Tidied("en", [""], []), 1, error.message) from error


@cache
def _parsed(name: str, text: str) -> Feature:
    with tempfile.TemporaryDirectory() as scratch:
        return _parse(tidy(text), Path(scratch, name))


def _parse(tidied: Tidied, copy: Path) -> Feature:
    """pytest-bdd reads only files, so it is given a tidied copy."""
    if not any(tidied.lines):
        raise FeatureError(tidied, 1, NO_SCENARIO)
    copy.write_text("\n".join([f"# language: {tidied.language}", *tidied.lines]), encoding="utf-8")
    try:
        feature = get_feature(str(copy.parent), copy.name)
    except GherkinParseError as error:
        cause = RAGGED if "inconsistent cell count" in str(error.message) else NOT_GHERKIN
        raise FeatureError(tidied, error.line - ADDED_LINES, cause) from error
    if flaw := next(_flaws(feature, tidied), None):
        line, cause = flaw
        raise FeatureError(tidied, line - ADDED_LINES, cause)
    return feature


def _flaws(feature: Feature, tidied: Tidied) -> Iterator[tuple[int, Text]]:
    """What Gherkin accepts, but would not run as it was meant."""
    scenarios = feature.scenarios.values()
    parsed = {step.line_number for scenario in scenarios for step in scenario.steps}
    for line in sorted({line + ADDED_LINES for line in tidied.step_lines} - parsed):
        yield line, OUTSIDE
    if not scenarios:
        yield feature.line_number, NO_SCENARIO
    for scenario in scenarios:
        yield from _flaws_of(scenario)


def _flaws_of(scenario: ScenarioTemplate) -> Iterator[tuple[int, Text]]:
    if scenario.steps == scenario.all_background_steps:
        yield scenario.line_number, _("This scenario has no steps.")
    if not any(step.type == "then" for step in scenario.steps):
        yield scenario.line_number, _("This scenario has no Then, so it checks nothing.")
    for table in scenario.examples:
        line, columns = table.line_number or scenario.line_number, table.example_params
        if not table.examples:
            yield line, _("This table has no rows under its headings.")
        yield from ((line, COLUMN_TWICE.format(name=c)) for c in columns if columns.count(c) > 1)
    tables = [table.example_params for table in scenario.examples] or [[]]
    for step in scenario.steps:
        for name in re.findall(r"<([^<>]+)>", step.name):
            if any(name not in columns for columns in tables):
                yield step.line_number, NO_COLUMN.format(name=name)
