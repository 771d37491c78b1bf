"""Runs one scenario.

For every step pytest-bdd searches all fixtures and registers new ones, which takes most of a
scenario's time. So where its answer can only be one of our phrases, that is called directly.
"""

from functools import cache
from pathlib import Path

import pytest
import pytest_bdd
from pytest_bdd.parser import Scenario, ScenarioTemplate, Step
from pytest_bdd.steps import StepNamePrefix

from kata.scenarios.steps import PHRASES, Phrase

CURRENT_STEP = pytest.StashKey[tuple[Scenario, Step]]()

_STEP_OR_HOOK = (StepNamePrefix.step_def.value, "pytest_bdd_")
_KNOWN_PLUGINS = ("_pytest.", "pytest_bdd.", "kata.scenarios.")
_REPORT_OPTIONS = ("cucumber_json_path", "gherkin_terminal_reporter")


def run_scenario(
    request: pytest.FixtureRequest, template: ScenarioTemplate, values: dict[str, str]
) -> None:
    scenario = template.render(values)
    all_ours = all(len(_phrases_for(step.name)) == 1 for step in scenario.steps)
    if all_ours and not _is_customised(request.config):
        _call_phrases(request, scenario)
    else:
        path = Path(template.feature.filename)
        bind = pytest_bdd.scenario(path.name, template.name, features_base_dir=str(path.parent))
        test = bind(lambda: None)
        test(request, values)


def _call_phrases(request: pytest.FixtureRequest, scenario: Scenario) -> None:
    given: dict[str, object] = {}
    for step in scenario.steps:
        request.node.stash[CURRENT_STEP] = scenario, step
        (phrase,) = _phrases_for(step.name)
        known = given | (phrase.parse_arguments(step.name) or {})
        arguments = [
            known[name] if name in known else request.getfixturevalue(name)
            for name in phrase.parameters
        ]
        result = phrase.function(*arguments)
        if phrase.gives:
            given[phrase.gives] = result


@cache
def _phrases_for(step: str) -> list[Phrase]:
    return [phrase for phrase in PHRASES if phrase.is_matching(step)]


@cache
def _is_customised(config: pytest.Config) -> bool:
    """Whether a conftest.py or a plugin adds steps or hooks, or a pytest-bdd report is wanted."""
    return any(map(config.getoption, _REPORT_OPTIONS)) or any(
        name.startswith(_STEP_OR_HOOK)
        for plugin in config.pluginmanager.get_plugins()
        if not getattr(plugin, "__name__", "").startswith(_KNOWN_PLUGINS)
        for name in dir(plugin)
    )
