"""Makes pytest collect and run .feature files: `-p kata.scenarios.plugin`.

Each scenario, and each row of an outline, is a test. A failing step is reported in four lines,
where pytest-bdd prints a page and names no step.

PYTEST_DONT_REWRITE
"""

import contextlib
import difflib
import json
from collections.abc import Callable, Generator, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest
import pytest_bdd
from pytest_bdd.exceptions import StepDefinitionNotFoundError
from pytest_bdd.parser import Scenario, ScenarioTemplate, Step
from pytest_bdd.steps import StepNamePrefix

from cardgames.advice import advice_for
from cardgames.functions import call_to
from kata.contract import DEFAULT_TIMEOUT
from kata.errors import KataError
from kata.process.source_locations import describe, place_of_error
from kata.project.settings import read_settings
from kata.scenarios.features import ADDED_LINES, FeatureError, Row, read_feature, rows
from kata.scenarios.steps import (
    NOT_GIVEN,
    STEP_MODULES,
    Adapter,
    NotConnected,
    ProgramAdapter,
    StepFailure,
    all_phrases,
    phrases_for,
)
from kata.testrun.plugin import ADVISER, ANSWER, HOLDS_SCENARIOS, IS_UNCONNECTED, KEY, is_scenario
from kata.text import LANGUAGES, Language, Text, _, verbatim

pytest_plugins = ["kata.testrun.plugin"]

ADAPTER = pytest.StashKey[Adapter]()
CURRENT_STEP = pytest.StashKey[tuple[Scenario, Step]]()

_STEP_OR_HOOK = (StepNamePrefix.step_def.value, "pytest_bdd_")
_KNOWN_PLUGINS = ("_pytest.", "pytest_bdd.", "kata.scenarios.", "cardgames.")
_REPORT_OPTIONS = ("cucumber_json_path", "gherkin_terminal_reporter")

UNKNOWN_STEP = _("No step is worded like this. `kata show --steps` lists the wordings.")
CLOSEST = _("{unknown}\n  The closest is: {wording}")
DEFINE = _("{unknown}\n  Or define it in features/conftest.py:\n{snippet}")
SNIPPET = """\
    from pytest_bdd import {keyword}
    @{keyword}({wording})
    def _(kata_adapter):
        raise NotImplementedError"""
SHADOWED = _(
    "Your own step for '{step}' replaces kata's, and does not give {name}. Reword yours, or add"
    ' target_fixture="{name}" to it and return the value.'
)
NO_FIXTURE = _(
    "This step's function asks for '{name}', and there is no such fixture. kata's are: {names}."
)


class FeatureFile(pytest.Module):
    """Collects a test for each row of a feature.

    It is a module, so that fixtures of every scope work as under pytest-bdd's `scenarios()`.
    Rows are tests of their own, as VS Code cannot list a parametrized test outside a .py file.
    """

    def collect(self) -> Iterator[pytest.Item]:
        try:
            feature = read_feature(self.path)
        except FeatureError as error:
            raise self.CollectError(f"{self.nodeid}:{error}") from None
        self.obj = ModuleType(self.path.stem)
        hooks, file = self.ihook, self.nodeid
        for row in rows(feature):
            test = self._test_of(row)
            setattr(self.obj, row.name, test)
            line_from_0 = row.template.line_number - ADDED_LINES - 1
            for item in hooks.pytest_pycollect_makeitem(collector=self, name=row.name, obj=test):
                item.location = file, line_from_0, item.name
                item.stash[KEY] = f"{file}::{row.key}"
                yield item

    def _test_of(self, row: Row) -> Callable[[pytest.FixtureRequest], None]:
        def test(request: pytest.FixtureRequest) -> None:
            _run_scenario(request, row.template, row.values)

        # Collected whatever `python_functions` says that a test is called.
        vars(test)["__test__"] = True
        for tag in row.tags:
            self.config.addinivalue_line("markers", tag)
            self.config.hook.pytest_bdd_apply_tag(tag=tag, function=test)
        return test


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    # For each name in `pytest_plugins`, pytest would search all the installed packages.
    for name in STEP_MODULES:
        if not pluginmanager.has_plugin(name):
            pluginmanager.register(import_module(name), name)
    about = "Seconds that an adapter in another language may take to reply."
    parser.addini("kata_timeout", about, default=str(DEFAULT_TIMEOUT))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> FeatureFile | None:
    # Notepad adds .txt, and Explorer hides that it did.
    if not file_path.name.lower().endswith((".feature", ".feature.txt")):
        return None
    file = FeatureFile.from_parent(parent, path=file_path)
    file.stash[HOLDS_SCENARIOS] = True
    return file


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # The participant's own tests come first: they are the short cycle.
    items.sort(key=is_scenario)


def pytest_collection_finish(session: pytest.Session) -> None:
    # VS Code lists nothing if a test with a `callspec` is not in a .py file. A scenario has one
    # only under a participant's parametrized fixture, and needs it only to run.
    if session.config.getoption("collectonly"):
        for item in filter(is_scenario, session.items):
            vars(item).pop("callspec", None)


def pytest_sessionstart(session: pytest.Session) -> None:
    folder = session.config.rootpath
    try:
        command = read_settings(folder).command
    except KataError as error:
        raise pytest.UsageError(str(error)) from error
    timeout = float(session.config.getini("kata_timeout"))
    adapter = ProgramAdapter(folder, command, timeout) if command else Adapter()
    session.config.stash[ADAPTER] = adapter
    session.config.stash[ADVISER] = advice_for
    session.config.add_cleanup(adapter.stop)
    if isinstance(adapter, ProgramAdapter):
        # Start it now, so that a slow start counts against no scenario. If the program is
        # missing, each scenario says so.
        with contextlib.suppress(KataError):
            adapter.solution.starts(call_to("notation", ("♠", "A")))


@pytest.fixture(scope="session")
def kata_adapter(pytestconfig: pytest.Config) -> Adapter:
    return pytestconfig.stash[ADAPTER]


def pytest_bdd_before_step(request: pytest.FixtureRequest, scenario: Scenario, step: Step) -> None:
    request.node.stash[CURRENT_STEP] = scenario, step


def pytest_bdd_step_func_lookup_error(
    request: pytest.FixtureRequest, scenario: Scenario, step: Step
) -> None:
    request.node.stash[CURRENT_STEP] = scenario, step


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    adapter, file = item.config.stash[ADAPTER], item.nodeid.partition("::")[0]
    if adapter.last_answer:
        item.stash[ANSWER], adapter.last_answer = f"{file} {adapter.last_answer}", None
    if call.excinfo and call.excinfo.errisinstance(NotConnected):
        item.stash[IS_UNCONNECTED] = True
    if call.excinfo is None or CURRENT_STEP not in item.stash:
        return (yield)
    # pytest would spend most of a red run on a traceback that is replaced below.
    item.repr_failure = lambda excinfo: ""  # type: ignore[method-assign, assignment, misc]
    report = yield
    if report.failed:
        scenario, step = item.stash[CURRENT_STEP]
        report.longrepr = _explain(file, scenario, step, call.excinfo.value, item.config.rootpath)
    return report


def _run_scenario(
    request: pytest.FixtureRequest, template: ScenarioTemplate, values: dict[str, str]
) -> None:
    """Run a scenario: directly if all its steps are kata's own, and else through pytest-bdd.

    For every step pytest-bdd searches all fixtures, which takes most of a scenario's time.
    """
    scenario = template.render(values)
    all_ours = all(len(phrases_for(step.name)) == 1 for step in scenario.steps)
    if all_ours and not _is_customised(request.config):
        _take_steps(request, scenario)
    else:
        path = Path(template.feature.filename)
        bind = pytest_bdd.scenario(path.name, template.name, features_base_dir=str(path.parent))
        test = bind(lambda: None)
        test(request, values)


def _take_steps(request: pytest.FixtureRequest, scenario: Scenario) -> None:
    given: dict[str, object] = {}
    for step in scenario.steps:
        request.node.stash[CURRENT_STEP] = scenario, step
        (phrase,) = phrases_for(step.name)
        phrase.take(step.name, given, request.getfixturevalue)


@cache
def _is_customised(config: pytest.Config) -> bool:
    """Return whether anyone else adds steps or hooks, or a pytest-bdd report is wanted."""
    return any(map(config.getoption, _REPORT_OPTIONS)) or any(
        name.startswith(_STEP_OR_HOOK)
        for plugin in config.pluginmanager.get_plugins()
        if not getattr(plugin, "__name__", "").startswith(_KNOWN_PLUGINS)
        for name in dir(plugin)
    )


def _explain(file: str, scenario: Scenario, step: Step, error: BaseException, folder: Path) -> str:
    """Return the place, the scenario, the step and the cause, in the feature's language."""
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
    wordings = [phrase.wording[language] for phrase in all_phrases() for language in LANGUAGES]
    closest = difflib.get_close_matches(step.name, wordings, n=1, cutoff=0.4)
    unknown = CLOSEST.format(unknown=UNKNOWN_STEP, wording=closest[0]) if closest else UNKNOWN_STEP
    snippet = SNIPPET.format(keyword=step.type, wording=json.dumps(step.name, ensure_ascii=False))
    return DEFINE.format(unknown=unknown, snippet=snippet)


def _missing_fixture(name: str, earlier: list[Step]) -> Text:
    givers = [phrase for phrase in all_phrases() if phrase.gives == name]
    if not givers:
        ours = sorted({"kata_adapter", *(phrase.gives for phrase in all_phrases() if phrase.gives)})
        return NO_FIXTURE.format(name=name, names=", ".join(ours))
    # Had our step run for that line, the fixture would be there.
    if shadowed := [step for step in earlier if any(p.is_matching(step.name) for p in givers)]:
        return SHADOWED.format(step=shadowed[0].name, name=name)
    return NOT_GIVEN.format(name=name)
