"""Makes pytest collect .feature files: `-p kata.scenarios.plugin`. PYTEST_DONT_REWRITE"""

import contextlib
from collections.abc import Generator
from importlib import import_module
from pathlib import Path

import pytest
from pytest_bdd.parser import Scenario, Step

from kata.adapter.advice import advice_for
from kata.adapter.fixture import Adapter, NotConnected, ProgramAdapter
from kata.contract import DEFAULT_TIMEOUT
from kata.errors import KataError
from kata.project.settings import read_settings
from kata.scenarios.collecting import FeatureFile
from kata.scenarios.failures import explain
from kata.scenarios.running import CURRENT_STEP
from kata.scenarios.wordings import STEP_MODULES
from kata.testrun.plugin import ADVISER, HOLDS_SCENARIOS, IS_UNCONNECTED, is_scenario

pytest_plugins = ["kata.testrun.plugin"]

ADAPTER = pytest.StashKey[Adapter]()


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
        # Now, so that a slow start counts against no scenario. They will report any failure.
        with contextlib.suppress(KataError):
            adapter.solution.starts()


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
    if call.excinfo and call.excinfo.errisinstance(NotConnected):
        item.stash[IS_UNCONNECTED] = True
    if call.excinfo is None or CURRENT_STEP not in item.stash:
        return (yield)
    # pytest would spend most of a red run on a traceback that is replaced below.
    item.repr_failure = lambda excinfo: ""  # type: ignore[method-assign, assignment, misc]
    report = yield
    if report.failed:
        file = item.nodeid.partition("::")[0]
        scenario, step = item.stash[CURRENT_STEP]
        report.longrepr = explain(file, scenario, step, call.excinfo.value, item.config.rootpath)
    return report
