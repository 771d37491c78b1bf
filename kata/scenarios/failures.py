"""A failing step in four lines, where pytest-bdd prints a page and names no step."""

import difflib
import json
from pathlib import Path

import pytest
from pytest_bdd.exceptions import StepDefinitionNotFoundError
from pytest_bdd.parser import Scenario, Step

from kata.adapter.advice import advice_for
from kata.adapter.fixture import StepFailure
from kata.errors import KataError
from kata.process.source_locations import describe, place_of_error
from kata.scenarios.features import ADDED_LINES
from kata.scenarios.steps import PHRASES
from kata.text import LANGUAGES, Language, Text, _, verbatim

UNKNOWN_STEP = _("No step is worded like this. `kata show --steps` lists the wordings.")
CLOSEST = _("{unknown}\n  The closest is: {wording}")
DEFINE = _("{unknown}\n  Or define it in features/conftest.py:\n{snippet}")
SNIPPET = """\
    from pytest_bdd import {keyword}
    @{keyword}({wording})
    def _(kata_adapter):
        raise NotImplementedError"""
NOT_GIVEN = _(
    "No earlier step gives this one its cards ({name}). Check how the lines above it begin."
)
SHADOWED = _(
    "Your own step for '{step}' replaces kata's, and does not give {name}. Reword yours, or add"
    ' target_fixture="{name}" to it and return the value.'
)
NO_FIXTURE = _(
    "This step's function asks for '{name}', and there is no such fixture. kata's are: {names}."
)


def explain(file: str, scenario: Scenario, step: Step, error: BaseException, folder: Path) -> str:
    language: Language = "ja" if scenario.feature.language == "ja" else "en"
    place = place_of_error(error.__cause__ or error, folder)
    advice = advice_for(error, folder)
    return "\n  ".join(
        [
            f"{file}:{step.line_number - ADDED_LINES}: {scenario.feature.name}",
            f"{scenario.keyword}: {scenario.name}",
            f"{step.keyword.strip()} {step.name.strip()}",
            _cause(error, scenario, step)[language] + (f" ({place})" if place else ""),
            *([advice[language]] if advice else []),
        ]
    )


def _cause(error: BaseException, scenario: Scenario, step: Step) -> Text:
    if isinstance(error, StepFailure | KataError):
        return error.message
    if isinstance(error, StepDefinitionNotFoundError):
        return _undefined(step)
    if isinstance(error, pytest.FixtureLookupError):
        return _missing_fixture(str(error.argname), scenario.steps[: scenario.steps.index(step)])
    return verbatim(describe(error))


def _undefined(step: Step) -> Text:
    wordings = [phrase.wording[language] for phrase in PHRASES for language in LANGUAGES]
    closest = difflib.get_close_matches(step.name, wordings, n=1, cutoff=0.4)
    unknown = CLOSEST.format(unknown=UNKNOWN_STEP, wording=closest[0]) if closest else UNKNOWN_STEP
    snippet = SNIPPET.format(keyword=step.type, wording=json.dumps(step.name, ensure_ascii=False))
    return DEFINE.format(unknown=unknown, snippet=snippet)


def _missing_fixture(name: str, earlier: list[Step]) -> Text:
    givers = [phrase for phrase in PHRASES if phrase.gives == name]
    if not givers:
        ours = sorted({"kata_adapter", *(phrase.gives for phrase in PHRASES if phrase.gives)})
        return NO_FIXTURE.format(name=name, names=", ".join(ours))
    # Had our step run for that line, the fixture would be there.
    if shadowed := [step for step in earlier if any(p.is_matching(step.name) for p in givers)]:
        return SHADOWED.format(step=shadowed[0].name, name=name)
    return NOT_GIVEN.format(name=name)
