"""What follows `kata test --`, and what the tests print."""

import pytest

from kata.errors import KataError
from kata.scenarios import WITHOUT_SCENARIOS
from kata.testrun.results import Light
from kata.testrun.runners import PytestProcess, refuse_debugger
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


@pytest.fixture
def run_with(tmp_path):
    write(tmp_path, FILES)
    return lambda *arguments: PytestProcess(tmp_path).run(60, WITHOUT_SCENARIOS, arguments)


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
    assert run_with().files_read == set(FILES)
