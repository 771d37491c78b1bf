"""What follows `kata test --`, and what the tests print."""

from functools import cache, partial

import pytest

from kata.errors import KataError
from kata.testrun.results import Light
from kata.testrun.runners import refuse_debugger
from tests.real_pytest import run_pytest
from tests.support import write

FILES = {
    "tests/test_hand.py": """
        def test_pair():
            print(*range(30), sep="\\n")
            assert len("ab") == 2

        def test_flush():
            assert len("ab") == 3
    """,
    "tests/test_other.py": "def test_other(): assert len('ab') == 4",
}


@pytest.fixture(scope="module")
def run_with(tmp_path_factory):
    return cache(partial(run_pytest, write(tmp_path_factory.mktemp("arguments"), FILES)))


@pytest.mark.parametrize(
    ("arguments", "first_printed"),
    [(["-k", "pair"], 20), (["-xs", "tests/test_hand.py::test_pair"], 0)],
)
def test_tests_that_are_not_chosen_raise_no_alarm(run_with, arguments, first_printed):
    run = run_with(*arguments)
    assert run.tests.outcomes == {"tests/test_hand.py::test_pair": True}
    assert run.tests.flaws == []
    assert run.printed == [str(number) for number in range(first_printed, 30)]


def test_choosing_no_test_is_amber(run_with):
    problem = run_with("-k", "piar").tests.first_problem
    assert problem.light is Light.AMBER
    assert "-k piar" in problem.details.en


@pytest.mark.parametrize("argument", ["--nonsense", "tests/test_hand.py::test_nonsense"])
def test_a_wrong_argument_is_named(run_with, argument):
    with pytest.raises(KataError, match=f"does not accept.*{argument}"):
        run_with(argument)


def test_the_debugger_is_left_to_pytest_itself():
    with pytest.raises(KataError, match="pytest --pdb"):
        refuse_debugger(["-x", "--pdb"])


def test_bytecode_is_not_among_the_files_that_a_run_read(run_with):
    assert run_with("-k", "pair").files_read == set(FILES)


@pytest.mark.parametrize(
    "settings",
    [
        "addopts = -p xdist.plugin -n 2",
        "addopts = --lf --lfnf none --ff --nf --cache-clear",
        "addopts = --sw --sw-skip -x --pdb",
        "addopts = --collect-only",
        "addopts = --strict-config -p no:cacheprovider\nfaulthandler_timeout = 60",
    ],
)
def test_every_test_runs_whatever_the_settings_say(tmp_path, settings):
    run = run_pytest(write(tmp_path, FILES | {"pytest.ini": f"[pytest]\n{settings}"}))
    assert (run.light, run.tests.passed, len(run.tests.problems)) == (Light.RED, 1, 2)
    assert run.tests.flaws == []


def test_a_test_can_use_the_cache_and_the_project_gains_no_file(tmp_path):
    test = "def test_a(cache):\n cache.set('a/b', 1)\n assert cache.get('a/b', 0) == 1"
    assert run_pytest(write(tmp_path, {"test_a.py": test})).light is Light.GREEN
    assert [path.name for path in tmp_path.iterdir()] == ["test_a.py"]
