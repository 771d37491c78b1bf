"""An own project's tests run as a plain `python -m pytest` would run them."""

import os
import time
import venv
from pathlib import Path

import pytest

from kata.contract import NO_LIMIT
from kata.process import child
from kata.project import open_project
from kata.testrun.line_coverage import MOST_MODULES
from kata.testrun.results import Light
from kata.testrun.runners import PytestProcess
from kata.testrun.suite import MOST_FLAWS, ProjectSuite
from tests.support import link, write

PYTEST = ["pytest", "_pytest", "pluggy*", "iniconfig", "packaging", "pygments", "py.py"]
CODE = "def size():\n    return 0\n"
TEST = "from stack import size\n\ndef test_size():\n    assert size() == 0\n"


def make_environment(home, packages=PYTEST):
    """Make a virtual environment that has these of our packages, and nothing else."""
    venv.create(home, symlinks=os.name != "nt")
    (site,) = home.glob("**/site-packages")
    ours = Path(pytest.__file__).parents[1]
    for package in (path for pattern in packages for path in ours.glob(pattern)):
        link(site / package.name, package)
    return home


@pytest.fixture(scope="module")
def bare_environment(tmp_path_factory):
    return make_environment(tmp_path_factory.mktemp("activated"))


@pytest.fixture
def run(tmp_path, bare_environment, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", str(bare_environment))

    def run(files):
        write(tmp_path, {"kata.toml": "own = true\n", **files})
        return ProjectSuite(PytestProcess, NO_LIMIT).run(open_project(tmp_path), lambda run: None)

    return run


def counts(run):
    return run.light, run.tests.passed, len(run.tests.problems), run.tests.skipped


def test_the_settings_say_where_the_code_and_the_tests_are(run):
    settings = "[pytest]\npythonpath = src\ntestpaths = checks\naddopts = --import-mode=importlib\n"
    tests = {"checks/a/test_it.py": TEST, "checks/b/test_it.py": TEST, "test_old.py": "broken("}
    result = run({"pytest.ini": settings, "src/stack.py": CODE, **tests})
    assert counts(result) == (Light.GREEN, 2, 0, 0)
    assert result.lines_run["src/stack.py"] == {1, 2}


def test_lines_are_not_measured_when_the_tests_load_very_many_modules(run):
    modules = {f"part_{n}.py": "" for n in range(MOST_MODULES)}
    imports = "".join(f"import part_{n}\n" for n in range(MOST_MODULES))
    result = run({**modules, "stack.py": CODE, "test_it.py": imports + TEST})
    assert (result.light, result.lines_run) == (Light.GREEN, None)


def test_a_failing_doctest_is_red(run):
    settings = "[pytest]\naddopts = --doctest-modules\n"
    result = run({"pytest.ini": settings, "sums.py": '"""\n>>> 1 + 1\n3\n"""'})
    assert counts(result) == (Light.RED, 0, 1, 0)
    assert "Got: '2" in result.tests.first_problem.details.en


EVERY_OUTCOME = """
import sys, unittest, pytest

class TestOld(unittest.TestCase):
    def test_passing_subtests(self):
        for n in range(3):
            with self.subTest(n):
                self.assertLess(n, 3)

def test_failing_subtest(subtests):
    with subtests.test():
        assert 1 == 2

@pytest.mark.parametrize("data", [b"bytes"])
def test_real_output(data):
    assert sys.stdout.fileno()

@pytest.mark.xfail
def test_expected():
    assert 1 == 2

@pytest.mark.skip
def test_skipped(): ...

def test_deselected(): ...
"""


def test_the_counts_are_those_of_plain_pytest(run):
    result = run({"pytest.ini": "[pytest]\naddopts = -k 'not desel'", "test_it.py": EVERY_OUTCOME})
    # pytest counts the failed subtest, and the test that holds it.
    assert counts(result) == (Light.RED, 2, 2, 2)


def test_a_failure_shows_what_the_test_printed(run):
    result = run({"test_it.py": "def test_it():\n    print('seen')\n    assert 1 == 2\n"})
    assert result.tests.first_problem.details.en.endswith("> seen")


def test_the_folders_environment_comes_first_and_gets_none_of_our_libraries(run, tmp_path):
    make_environment(tmp_path / ".venv")
    test = """
import sys, importlib.util

def test_it(pytestconfig):
    assert sys.prefix.endswith(".venv")
    assert importlib.util.find_spec("click") is None
    assert not pytestconfig.pluginmanager.hasplugin("pytest-bdd")
"""
    assert counts(run({"test_it.py": test})) == (Light.GREEN, 1, 0, 0)


def test_an_environment_without_pytest_is_told_how_to_get_it(run, tmp_path):
    make_environment(tmp_path / "venv", packages=[])
    result = run({"stack.py": CODE, "test_it.py": TEST})
    assert result.light is Light.AMBER
    assert "-m pip install pytest" in result.tests.first_problem.details.en


def test_a_package_called_kata_is_the_projects_own(run):
    result = run({"kata/__init__.py": CODE, "test_it.py": TEST.replace("stack", "kata")})
    assert counts(result) == (Light.GREEN, 1, 0, 0)


def test_under_plain_pytest_too_an_exception_is_amber_and_a_failed_assertion_red(run):
    tests = "def test_a():\n    missing()\n\ndef test_b():\n    assert 1 == 2\n"
    problems = run({"kata.py": "", "test_it.py": tests}).tests.problems
    assert [problem.light for problem in problems] == [Light.AMBER, Light.RED]


def test_flaws_only_warn_and_are_few(run):
    hollow = "".join(f"def test_{n}():\n    assert 'yes'\n" for n in range(10))
    result = run({"test_it.py": hollow})
    assert (result.light, len(result.tests.flaws)) == (Light.GREEN, MOST_FLAWS)


def test_a_file_that_the_settings_leave_out_is_named_once_with_what_they_say(run):
    files = {"tests/a_test.py": TEST, "tests/a_unittest.py": TEST + TEST.replace("_size", "_too")}
    [flaw] = run(
        {"pytest.ini": "[pytest]\npython_files = *_test.py", "stack.py": CODE, **files}
    ).tests.flaws
    assert flaw.file == "tests/a_unittest.py"
    assert flaw.message.en.endswith("only in files named *_test.py.")
    assert run({}).tests.flaws == []


def test_a_test_may_print_much_and_hold_much_memory(run, monkeypatch):
    monkeypatch.setattr(child, "MEMORY_LIMIT", 100_000_000)
    test = """
import time

def test_it():
    held = "x" * 150_000_000
    for _ in range(3):
        print(held[:4_000_000])
        time.sleep(0.1)
"""
    assert counts(run({"test_it.py": test})) == (Light.GREEN, 1, 0, 0)


def test_a_save_of_the_same_size_in_the_same_second_is_run(run, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run({"stack.py": CODE, "test_it.py": TEST})
    saved = (tmp_path / "stack.py").stat()
    (tmp_path / "stack.py").write_text(CODE.replace("0", "1"), encoding="utf-8")
    os.utime(tmp_path / "stack.py", ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert run({}).light is Light.RED
    assert not (tmp_path / "__pycache__").exists()


def test_a_compilers_warning_still_fails_once_warnings_are_errors(run, tmp_path):
    run({"stack.py": CODE + "SAME = id is 1", "test_it.py": TEST})
    for compiled in tmp_path.glob(".kata/**/*.pyc"):  # As if it was written well after its source.
        os.utime(compiled, (time.time() + 60,) * 2)
    assert run({"pytest.ini": "[pytest]\nfilterwarnings = error"}).light is Light.AMBER


def test_the_projects_own_features_are_left_to_its_pytest_bdd(run, monkeypatch):
    monkeypatch.delenv("VIRTUAL_ENV")
    feature = "Feature: Stack\n  Scenario: New\n    Then it is empty\n"
    steps = """
from pytest_bdd import scenarios, then

scenarios("features")

@then("it is empty")
def is_empty():
    assert [1] == []
"""
    result = run({"features/stack.feature": feature, "test_it.py": steps})
    assert (counts(result), result.scenarios.ran) == ((Light.RED, 0, 1, 0), 0)
