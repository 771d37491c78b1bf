"""A worker that is parked before the save gives the light of the files as they are after it."""

import os
import time
from types import SimpleNamespace

import pytest

from cardgames import course
from cardgames.goals import CourseGoals
from kata.goals.suite import GoalSuite
from kata.project import Project
from kata.project.settings import Settings
from kata.testrun.interpreters import interpreter_of
from kata.testrun.pytest_worker import OUR_PLUGIN
from kata.testrun.results import Light, Run
from kata.testrun.runners import ON_FIRST_FAILURE, PytestProcess
from tests.support import write

# The plugin of an installed library. It marks each place at which a worker may be about to park,
# and notes each worker that loads it.
LIBRARY = """
import os, pathlib, pytest
here = pathlib.Path(__file__).parent / "marks"
(here / f"worker-{os.getpid()}").touch()
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests():
    pathlib.Path("choice.txt").exists() and os.environ.update(X=open("choice.txt").read())
    (here / "early").touch()
    return (yield)
def pytest_sessionstart(): (here / "late").touch()
"""
PROJECT = {
    "pytest.ini": "[pytest]",
    "card.py": "RANK = 1",
    "tests/test_a.py": "import card\ndef test_a(): assert card.RANK == 1",
    "check_b.py": "def test_b(): assert 1 == 2",
}
COLLECT_B = "[pytest]\npython_files = test_*.py check_*.py"
FAILS_ALL = "def pytest_runtest_call(): assert 1 == 2"


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = write(tmp_path / "site-packages", {"library.py": LIBRARY, "marks/.keep": ""})
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("PYTEST_PLUGINS", "library")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    return site


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "project", PROJECT)


def parked(folder, site, mark="late", interpreter=None):
    """Return a process whose worker has got as far as the mark."""
    for old in (site / "marks").iterdir():
        old.unlink()
    process = PytestProcess(folder, interpreter=interpreter)
    process.park(OUR_PLUGIN)
    deadline = time.monotonic() + 60
    while not (site / "marks" / mark).exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return process


def workers(site):
    return len(list(site.glob("marks/worker-*")))


def test_saved_code_and_tests_are_run_by_the_parked_worker(folder, site):
    process = parked(folder, site)
    write(folder, {"card.py": "RANK = 2", "tests/test_new.py": "def test_new(): assert (1, 2)"})
    tests = process.run(60).tests
    assert tests.outcomes == {"tests/test_a.py::test_a": False, "tests/test_new.py::test_new": True}
    assert [flaw.file for flaw in tests.hollow] == ["tests/test_new.py"]
    assert workers(site) == 1


CHANGES = {
    "edited settings": ({}, {"pytest.ini": COLLECT_B}),
    "new settings": ({}, {"pytest.toml": '[pytest]\npython_files = ["test_*.py", "check_*.py"]'}),
    "a new conftest": ({}, {"conftest.py": FAILS_ALL}),
    "a new conftest among the tests": ({}, {"tests/conftest.py": FAILS_ALL}),
    "a file that a plugin read": (
        {
            "choice.txt": "1",
            "tests/test_x.py": "import os\ndef test(): assert os.getenv('X') == '1'",
        },
        {"choice.txt": "2"},
    ),
    "a plugin of the project's": (
        {"pytest.ini": "[pytest]\naddopts = -p tests.mine", "tests/mine.py": ""},
        {"tests/mine.py": FAILS_ALL},
    ),
    "a new folder of code": (
        {"test_x.py": "import importlib.util as u\ndef test(): assert not u.find_spec('b')"},
        {"src/b.py": ""},
    ),
}


@pytest.mark.parametrize(("before", "saved"), CHANGES.values(), ids=CHANGES)
def test_a_change_to_what_it_has_read_replaces_it(folder, site, before, saved):
    process = parked(write(folder, before), site)
    write(folder, saved)
    assert process.run(60).light is Light.RED
    assert workers(site) == 2


def test_settings_above_the_project_replace_it(folder, site):
    (folder / "pytest.ini").unlink()
    process = parked(folder, site)
    write(folder.parent, {"pytest.ini": COLLECT_B})
    assert process.run(60).light is Light.RED


def test_a_newly_installed_library_replaces_it(folder, site):
    process = parked(folder, site)
    write(site, {"new-1.dist-info/METADATA": "Name: new\nVersion: 1"})
    assert process.run(60).light is Light.GREEN
    assert workers(site) == 2


def test_other_arguments_replace_it(folder, site):
    run = parked(folder, site).run(60, [*OUR_PLUGIN, "-o", "python_files=test_*.py check_*.py"])
    assert run.light is Light.RED


def test_a_run_that_failed_before_the_save_is_not_the_light(folder, site):
    write(folder, {"pytest.ini": "[pytest]\naddopts = --no-such-option"})
    process = parked(folder, site, "early")
    write(folder, PROJECT)
    assert process.run(60).light is Light.GREEN


def test_a_conftest_is_loaded_only_after_the_save(folder, site):
    process = parked(write(folder, {"tests/conftest.py": "open('too-soon', 'w')"}), site, "early")
    write(folder, {"tests/conftest.py": FAILS_ALL})
    assert process.run(60).light is Light.RED
    assert not (folder / "too-soon").exists()
    assert workers(site) == 1


def test_kept_bytecode_hides_no_save_no_warning_and_no_file(folder, site):
    write(folder, {"tests/test_c.py": "import warns", "warns.py": "SAME = id is 1"})
    # Both of its saves have this time and one size, so Python cannot tell them apart.
    same_time = (time.time() + 60,) * 2
    os.utime(folder / "card.py", same_time)
    first = parked(folder, site).run(60)
    assert list(folder.glob(".kata/**/test_a.*.pyc")) != []
    for path in folder.glob(".kata/**/*.pyc"):  # As if it was written well after its source.
        os.utime(path, (time.time() + 10,) * 2)

    process = parked(folder, site)
    write(folder, {"card.py": "RANK = 2"})
    os.utime(folder / "card.py", same_time)
    second = process.run(60)
    assert (first.light, second.light) == (Light.GREEN, Light.RED)
    assert [flaw.file for flaw in second.tests.flaws if flaw.kind == "pytest"] == ["warns.py"]
    assert second.files_read == first.files_read


def test_an_own_projects_bytecode_is_judged_after_the_save(folder, site):
    own = interpreter_of(folder)
    parked(folder, site, "early", own).run(60)
    (compiled,), card = folder.glob(".kata/**/card.*.pyc"), folder / "card.py"
    os.utime(compiled, (time.time() + 60,) * 2)  # As if it was written well after its source.
    process, before = parked(folder, site, "early", own), card.stat()
    # As `cp -p` does with a file of the same size and time. The bytecode is older than that.
    write(folder, {"card.py": "RANK = 2"})
    for path in card, compiled:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert process.run(60).light is Light.RED


@pytest.mark.parametrize("own_steps", [{}, {"features/conftest.py": ""}], ids=["direct", "bdd"])
def test_parked_goals_are_read_again_after_the_save(tmp_path, own_steps):
    feature = "Feature: a\nScenario: b\nGiven the hand 3s 3h\nThen its category is {}\n"
    project = Project(tmp_path, Settings())
    tests = SimpleNamespace(warm_up=lambda _: None, run=lambda *_, **__: Run(), stop=lambda: None)
    write(tmp_path, own_steps | {"features/a.feature": feature.format("flush"), "adapter.py": ""})
    goals = CourseGoals(course.FIRST, set())
    suite = GoalSuite(tests, PytestProcess(tmp_path), lambda _: goals, 60)
    suite.warm_up(project)
    time.sleep(1)  # For the worker to read the old files. A slower one passes too.
    saved = {"adapter.py": "def hand(cards): return 'pair'"}
    write(tmp_path, saved | {"features/a.feature": feature.format("pair")})
    scenarios = suite.run(project, lambda run: None).scenarios
    assert (scenarios.passed, scenarios.problems) == (1, [])


def test_the_first_failure_is_told_before_the_next_test_has_ended(folder, site):
    tests = """
        import os, time
        def test_1(): assert 1 == 2
        def test_2():
            while not os.path.exists("told"): time.sleep(0.01)
            assert 1 == 3
    """
    told = []

    def tell(run):
        told.append([problem.name for problem in run.tests.problems])
        (folder / "told").touch()

    token = ON_FIRST_FAILURE.set(tell)
    run = PytestProcess(write(folder, {"tests/test_a.py": tests})).run(30)
    ON_FIRST_FAILURE.reset(token)
    assert told == [["tests/test_a.py::test_1"]]
    assert [problem.light for problem in run.tests.problems] == [Light.RED, Light.RED]
