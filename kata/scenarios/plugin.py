"""Makes pytest collect .feature files, and pytest-bdd run them: `-p kata.scenarios.plugin`.

Each scenario, and each row of an outline, is a test. A failing step is reported in a few lines,
where pytest-bdd prints a page and names no step.

PYTEST_DONT_REWRITE
"""

import contextlib
import tempfile
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
import pytest_bdd
from pytest_bdd import parsers
from pytest_bdd.exceptions import StepDefinitionNotFoundError
from pytest_bdd.parser import Scenario, Step

from kata.cli.exercises import exercise_of, the_course
from kata.contract import DEFAULT_TIMEOUT
from kata.errors import KataError
from kata.goals.adapter import Adapter, NotConnected, cause_of
from kata.goals.program import connect
from kata.project import Project
from kata.project.settings import read_settings
from kata.scenarios import is_feature
from kata.scenarios.features import ADDED_LINES, FeatureError, Row, normalize, read_feature, rows
from kata.scenarios.outlines import title_of, written_out
from kata.scenarios.rewording import advice_on_wording, explain_unknown
from kata.scenarios.steps import Phrase, Steps
from kata.testrun.plugin import ADVISER, ANSWER, HOLDS_SCENARIOS, IS_UNCONNECTED, KEY, is_scenario
from kata.text import Text, _
from kata.textfiles import read_text

pytest_plugins = ["kata.testrun.plugin"]

# Loaded with the plugin, which the watch's spare worker does before the save.
COURSE_STEPS = the_course().steps()

STEPS = pytest.StashKey[Steps]()
COMMAND = pytest.StashKey[tuple[str, ...] | None]()
ADAPTER = pytest.StashKey[Adapter]()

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
    """

    def collect(self) -> Iterator[pytest.Item]:
        try:
            its_rows = list(rows(read_feature(self.path)))
        except FeatureError as error:
            raise self.CollectError(f"{self.nodeid}:{error}") from None
        self.obj = ModuleType(self.path.stem)
        # pytest-bdd reads only files, so it is given a copy that it can read.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            lines = written_out(normalize(read_text(self.path)).gherkin, its_rows)
            Path(scratch, self.path.name).write_text("\n".join(lines), encoding="utf-8")
            for row in its_rows:
                yield from self._tests_of(row, self._bind(row, scratch))

    def _bind(self, row: Row, folder: str) -> Callable[..., None]:
        """Return pytest-bdd's test function for a row of the copy in the folder."""
        for tag in row.tags:
            self.config.addinivalue_line("markers", tag)
        bind = pytest_bdd.scenario(self.path.name, title_of(row), features_base_dir=folder)
        test = bind(lambda: None)
        # Collected whatever `python_functions` says that a test is called.
        vars(test)["__test__"] = True
        setattr(self.obj, row.name, test)
        return test

    def _tests_of(self, row: Row, test: Callable[..., None]) -> Iterator["ScenarioTest"]:
        """Yield the row's test, or one for each value of a participant's parametrized fixture."""
        # VS Code lists nothing if a test with a `callspec` is not in a .py file, and only a test
        # that is to run needs one.
        will_run = not self.config.getoption("collectonly")
        for item in self.ihook.pytest_pycollect_makeitem(collector=self, name=row.name, obj=test):
            callspec = getattr(item, "callspec", None) if will_run else None
            yield ScenarioTest.from_parent(
                self, name=item.name, originalname=row.name, callspec=callspec, row=row
            )


class ScenarioTest(pytest.Function):
    """pytest-bdd's test of one row, placed in its feature file and with a short failure."""

    def __init__(self, row: Row, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.row, self.file = row, self.nodeid.partition("::")[0]
        self.stash[KEY] = f"{self.file}::{row.key}"
        # How many of the row's steps have begun.
        self.steps_begun = 0

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.row.template.line_number - ADDED_LINES - 1, self.name

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if not self.steps_begun:
            return super().repr_failure(excinfo)
        error, steps, folder = excinfo.value, self.config.stash[STEPS], self.config.rootpath
        *earlier, step = self.row.steps[: self.steps_begun]
        if isinstance(error, StepDefinitionNotFoundError):
            cause = explain_unknown(steps, self.row, step, folder)
        elif isinstance(error, pytest.FixtureLookupError):
            cause = _missing_fixture(str(error.argname), earlier, steps)
        else:
            cause = cause_of(error, folder)
        advice = steps.advice_for(error, folder)
        if isinstance(error, KataError) and not advice:
            advice = advice_on_wording(steps, self.row, step, folder)
        return self.row.failure(self.file, step, error, cause, advice)


class PhraseParser(parsers.StepParser):
    """Lets pytest-bdd match a step against one of the exercise's phrases."""

    def __init__(self, phrase: Phrase[..., Any]) -> None:
        super().__init__(phrase.pattern.en)
        self._phrase = phrase

    def parse_arguments(self, name: str) -> dict[str, str] | None:
        return self._phrase.arguments_in(name)

    def is_matching(self, name: str) -> bool:
        return self._phrase.is_matching(name)


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "Seconds that an adapter in another language may take to reply."
    parser.addini("kata_timeout", about, default=str(DEFAULT_TIMEOUT))


def pytest_configure(config: pytest.Config) -> None:
    try:
        project = Project(config.rootpath, read_settings(config.rootpath))
        # An own project that names this plugin has no steps but the course's to mean.
        steps = exercise_of(project).steps() or COURSE_STEPS
    except KataError as error:
        raise pytest.UsageError(str(error)) from error
    assert steps is not None, "the course has steps"
    config.stash[STEPS], config.stash[COMMAND] = steps, project.settings.command
    config.stash[ADVISER] = steps.advice_for
    config.pluginmanager.register(_definitions_of(steps))


def _definitions_of(steps: Steps) -> type:
    # pytest-bdd defines a step as a fixture of the module or the class in which it is called.
    class StepDefinitions:
        for each in steps.phrases:
            pytest_bdd.step(PhraseParser(each), target_fixture=each.gives)(each.function)

    return StepDefinitions


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """Connect the adapter. Any earlier, the watch's spare worker would start an old program."""
    config = session.config
    interface, timeout = config.stash[STEPS].interface, float(config.getini("kata_timeout"))
    running = contextlib.ExitStack()
    config.add_cleanup(running.close)
    adapter = connect(interface, config.rootpath, config.stash[COMMAND], timeout)
    config.stash[ADAPTER] = running.enter_context(adapter)


@pytest.fixture(scope="session")
def kata_adapter(pytestconfig: pytest.Config) -> Adapter:
    return pytestconfig.stash[ADAPTER]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> FeatureFile | None:
    if not is_feature(file_path):
        return None
    file = FeatureFile.from_parent(parent, path=file_path)
    file.stash[HOLDS_SCENARIOS] = True
    return file


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # The participant's own tests come first: they are the short cycle.
    items.sort(key=is_scenario)


def pytest_bdd_before_step(request: pytest.FixtureRequest, scenario: Scenario, step: Step) -> None:
    # A participant's own `scenarios()` makes tests that are not ours.
    if isinstance(request.node, ScenarioTest):
        request.node.steps_begun = scenario.steps.index(step) + 1


def pytest_bdd_step_func_lookup_error(
    request: pytest.FixtureRequest, scenario: Scenario, step: Step
) -> None:
    pytest_bdd_before_step(request, scenario, step)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Tell kata's reporter what the adapter answered, and whether it is connected."""
    adapter, file = item.config.stash[ADAPTER], item.nodeid.partition("::")[0]
    if adapter.last_answer:
        item.stash[ANSWER], adapter.last_answer = f"{file} {adapter.last_answer}", None
    if call.excinfo and call.excinfo.errisinstance(NotConnected):
        item.stash[IS_UNCONNECTED] = True
    report = yield
    # pytest asks the test to explain only its call, and a step that yields can fail later.
    if call.when == "teardown" and call.excinfo and report.failed and is_scenario(item):
        report.longrepr = item.repr_failure(call.excinfo)
    return report


def _missing_fixture(name: str, earlier: list[Step], steps: Steps) -> Text:
    givers = [phrase for phrase in steps.phrases if phrase.gives == name]
    if not givers:
        ours = sorted({"kata_adapter", *(phrase.gives for phrase in steps.phrases if phrase.gives)})
        return NO_FIXTURE.format(name=name, names=", ".join(ours))
    # Had our step run for that line, the fixture would be there.
    if shadowed := [step for step in earlier if any(p.is_matching(step.name) for p in givers)]:
        return SHADOWED.format(step=shadowed[0].name, name=name)
    return steps.not_given(name)
