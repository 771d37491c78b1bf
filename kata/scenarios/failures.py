"""A failing step in four lines, where pytest-bdd prints a page and names no step."""

from pathlib import Path

import pytest
from pytest_bdd.exceptions import StepDefinitionNotFoundError
from pytest_bdd.parser import Scenario, Step

from kata.errors import KataError
from kata.processes.places import describe, place_of_error
from kata.scenarios.adapter import StepFailure
from kata.scenarios.features import ADDED_LINES
from kata.text import Language, Text, verbatim

UNKNOWN_STEP = Text(
    "No step is worded like this. Copy the wording from a supplied feature, or define the step"
    " in features/conftest.py.",
    "この文に対応するステップがありません。用意されたフィーチャの言い回しに合わせるか、"
    "features/conftest.py にステップを定義してください。",
)
MISSING_GIVEN = Text(
    "This step needs an earlier one that gives {name}.",
    "このステップの前に、{name} を用意するステップが必要です。",
)


def explain(file: str, scenario: Scenario, step: Step, error: BaseException, folder: Path) -> str:
    language: Language = "ja" if scenario.feature.language == "ja" else "en"
    place = place_of_error(error.__cause__ or error, folder)
    return "\n  ".join(
        [
            f"{file}:{step.line_number - ADDED_LINES}: {scenario.feature.name}",
            f"{scenario.keyword}: {scenario.name}",
            f"{step.keyword.strip()} {step.name.strip()}",
            _cause(error)[language] + (f" ({place})" if place else ""),
        ]
    )


def _cause(error: BaseException) -> Text:
    if isinstance(error, StepFailure | KataError):
        return error.message
    if isinstance(error, StepDefinitionNotFoundError):
        return UNKNOWN_STEP
    if isinstance(error, pytest.FixtureLookupError):
        return MISSING_GIVEN.format(name=error.argname)
    return verbatim(describe(error))
