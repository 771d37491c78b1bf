"""The worker and plain pytest with its JUnit XML give one project the same light and cause."""

import shutil
import subprocess
import sys
from functools import cache

import pytest

from kata.contract import NO_LIMIT
from kata.project import open_project
from kata.testrun.results import EXIT_STATUS, Light
from kata.testrun.runners import PytestProcess
from kata.testrun.suite import ProjectSuite
from tests.support import write

# A module of our name keeps the worker out, as an old Python does.
ROUTES = {"worker": {}, "junit": {"kata.py": ""}}
PASSES = {"test_it.py": "def test_it(): assert len('a') == 1"}

each_route = pytest.mark.parametrize("route", ROUTES)


def run(folder, route, files, environment=None, is_warm=False):
    write(folder, {"kata.toml": "own = true\n", **ROUTES[route], **files})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VIRTUAL_ENV", str(environment or sys.prefix))
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "" if environment else "1")
        suite = ProjectSuite(PytestProcess, NO_LIMIT)
        if is_warm:
            suite.warm_up(open_project(folder))
        return suite.run(open_project(folder), lambda run: None)


RUNS_THAT_FAIL = {
    "a hook": (
        "def pytest_sessionfinish(session):\n print('left a table')\n session.exitstatus = 1",
        "left a table",
    ),
    "a silent hook": ("def pytest_sessionfinish(session): session.exitstatus = 5", "status 5"),
    "an exit": (
        "import pytest\ndef pytest_sessionfinish(): pytest.exit('too slow', 7)",
        "too slow",
    ),
    "tidying up": (
        "def pytest_sessionstart(session):\n"
        " session.config.add_cleanup(lambda: setattr(session, 'exitstatus', 1))",
        "status 1",
    ),
}


@pytest.mark.parametrize(("route", "is_warm"), [("worker", True), ("junit", False)])
@pytest.mark.parametrize(("conftest", "says"), RUNS_THAT_FAIL.values(), ids=RUNS_THAT_FAIL)
def test_a_run_that_fails_though_no_test_does_is_amber(tmp_path, route, is_warm, conftest, says):
    found = run(tmp_path, route, PASSES | {"conftest.py": conftest}, is_warm=is_warm)
    [problem] = found.tests.problems
    assert (found.light, found.tests.passed, problem.name) == (Light.AMBER, 1, EXIT_STATUS)
    assert says in problem.details.en
    assert "passed in" not in problem.details.en


@each_route
def test_a_run_that_is_ended_early_is_amber_even_if_it_claims_success(tmp_path, route):
    ending = {"test_last.py": "import pytest\ndef test_it(): pytest.exit('no database', 0)"}
    problem = run(tmp_path, route, PASSES | ending).tests.first_problem
    assert problem.light is Light.AMBER
    assert "no database" in problem.details.en


@each_route
def test_a_project_with_no_tests_awaits_its_first(tmp_path, route):
    assert run(tmp_path, route, {}).awaits_a_test


def two_tests(first, second):
    return {"test_it.py": f"def test_a(): assert {first}\ndef test_b(): assert {second}\n"}


def check_every_test_runs(folder, route, options, environment=None):
    """Mend one test and break the other, and see that pytest's own data stays as it was."""
    settings = {"pytest.ini": f"[pytest]\naddopts = {options}"}
    kept = {".pytest_cache/v/cache/lastfailed": '{"test_it.py::test_b": true}'}
    run(folder, route, settings | kept | two_tests("1 == 1", "1 == 2"), environment)
    found = run(folder, route, two_tests("1 == 2", "1 == 1"), environment)
    assert (found.light, list(found.tests.outcomes.values())) == (Light.RED, [False, True])
    data = [*folder.glob(".testmon*"), *folder.glob(".pytest_cache/**/*")]
    files = (path for path in data if path.is_file())
    assert {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in files} == kept


@each_route
@pytest.mark.parametrize("options", ["--lf --lfnf none --ff -x", "--sw --cache-clear"])
def test_no_earlier_run_chooses_the_tests(tmp_path, route, options):
    check_every_test_runs(tmp_path, route, options)


HEAD = "import asyncio, unittest, pytest, app\n"
APP = "def pop(): return [].pop()\ndef typo(): return nothing\nclass Full(Exception): pass"
RAISES = "def test_it():\n with pytest.raises(KeyError):\n  "
IN_A_GROUP = """
async def check(): {}
async def main():
    async with asyncio.TaskGroup() as group:
        group.create_task(check())
def test_it(): asyncio.run(main())
"""
FAILURES = {
    "assertion": ("def test_it(): assert 1 == 2", Light.RED, "assert 1 == 2"),
    "exception": ("def test_it(): app.pop()", Light.AMBER, "IndexError"),
    "odd_exception": ("def test_it(): raise app.Full('no room')", Light.AMBER, "no room"),
    "no_import": ("import nowhere", Light.AMBER, "nowhere"),
    "nothing_raised": (RAISES + "pass", Light.RED, "DID NOT RAISE"),
    "another_raised": (RAISES + "app.pop()", Light.RED, "IndexError"),
    "another_in_a_call": ("def test_it(): pytest.raises(KeyError, app.pop)", Light.RED, "IndexE"),
    "another_in_unittest": (
        "class Test(unittest.TestCase):\n def test_it(self):\n"
        "  with self.assertRaises(KeyError): app.pop()",
        Light.RED,
        "IndexError",
    ),
    "after_raises": (RAISES + "{}[1]\n app.pop()", Light.AMBER, "IndexError"),
    "unwritten": (RAISES + "app.push()", Light.AMBER, "AttributeError"),
    "typo": (RAISES + "app.typo()", Light.AMBER, "NameError"),
    "group_assertion": (IN_A_GROUP.format("assert 1 == 2"), Light.RED, "assert 1 == 2"),
    "group_exception": (IN_A_GROUP.format("app.pop()"), Light.AMBER, "IndexError"),
    "doctest_differs": ("def f():\n '''\n >>> 40 + 2\n 3\n '''", Light.RED, "42"),
    "doctest_raises": ("def f():\n '''\n >>> app.pop()\n 3\n '''", Light.AMBER, "IndexError: pop"),
    "strict_xfail": (
        "@pytest.mark.xfail(strict=True, reason='a bug')\ndef test_it(): assert app",
        Light.RED,
        "[XPASS(strict)] a bug",
    ),
}


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    files = {f"test_{name}.py": HEAD + code for name, (code, _, _) in FAILURES.items()}
    files |= {"app.py": APP, "pytest.ini": "[pytest]\naddopts = --doctest-modules"}
    return cache(lambda route: run(tmp_path_factory.mktemp(route), route, files).tests.problems)


@each_route
@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_has_its_name_its_light_and_its_cause(problems, route, name):
    _code, light, says = FAILURES[name]
    problem = next(each for each in problems(route) if f"test_{name}" in each.name)
    assert says in problem.details.en
    assert problem.light is light


@pytest.mark.slow
@each_route
class TestWithRealPlugins:
    """They are installed apart, since each would load in every other run of pytest."""

    PACKAGES = "pytest", "pytest-cov", "pytest-picked", "pytest-testmon", "syrupy", "approvaltests"

    @pytest.fixture(scope="class")
    @classmethod
    def environment(cls, tmp_path_factory):
        home, uv = tmp_path_factory.mktemp("plugins"), [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", sys.executable, home], check=True)
        subprocess.run([*uv, "pip", "install", "--python", home, *cls.PACKAGES], check=True)
        yield home
        shutil.rmtree(home)

    @pytest.mark.parametrize("options", ["--testmon", "--picked"])
    def test_no_plugin_chooses_the_tests(self, tmp_path, route, environment, options):
        check_every_test_runs(tmp_path, route, options, environment)

    def test_too_little_coverage_is_amber(self, tmp_path, route, environment):
        settings = "[pytest]\naddopts = --cov=. --cov-fail-under=100"
        files = PASSES | {"pytest.ini": settings, "app.py": "untested = 1"}
        problem = run(tmp_path, route, files, environment).tests.first_problem
        assert problem.light is Light.AMBER
        assert "Required test coverage of 100% not reached" in problem.gist.en

    def test_an_unused_snapshot_is_amber(self, tmp_path, route, environment, monkeypatch):
        # In what it takes for a worker of xdist's, syrupy does not look for unused snapshots.
        monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
        monkeypatch.delenv("PYTEST_XDIST_WORKER_COUNT", raising=False)
        files = PASSES | {"__snapshots__/test_it.ambr": "# name: test_old\n  1\n# ---\n"}
        problem = run(tmp_path, route, files, environment).tests.first_problem
        assert problem.light is Light.AMBER
        assert "1 snapshot unused" in problem.details.en

    def test_an_approval_that_differs_is_red(self, tmp_path, route, environment):
        test = """
            from approvaltests import Options, verify
            from approvaltests.reporters.report_quietly import ReportQuietly
            def test_it(): verify("new", options=Options().with_reporter(ReportQuietly()))
        """
        files = {"test_it.py": test, "test_it.test_it.approved.txt": "old\n"}
        problem = run(tmp_path, route, files, environment).tests.first_problem
        assert problem.light is Light.RED
        assert "-old\n+new" in problem.details.en
