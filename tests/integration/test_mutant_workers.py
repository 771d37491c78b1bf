"""Many mutants share one process and one pytest, and none may change the verdict on another."""

import sys
from contextlib import closing

import pytest

from kata.adapter.call import Call
from kata.audit.mutations import Mutant
from kata.audit.runner import MutantRunner
from kata.audit.search import WITHOUT_PLUGINS
from kata.audit.trials import MutantTrial, MutantWorker, WayToTest
from tests.adding import ADD
from tests.support import write

CODE = "LIMIT = 2\n"
TESTS = """
    import math, pytest, rules

    @pytest.fixture(scope="session")
    def limit():
        return rules.LIMIT

    def test_limit(limit):
        assert math.floor(limit) == 2

    def test_sign(limit):
        assert limit > 0

    def test_last():
        assert rules.LIMIT < 9
"""
IN_ONE_PYTEST = WayToTest(MutantRunner.test_in_one_pytest, WITHOUT_PLUGINS, tests=3, seconds=60)
IN_A_PYTEST_EACH = IN_ONE_PYTEST._replace(method=MutantRunner.test_in_a_pytest_each)


def mutant(source):
    return Mutant("rules.py", 1, CODE, source, source, None)


# All are of one size, which with its time is all that bytecode knows of a source.
WRONG, RIGHT = mutant("LIMIT = 3\n"), mutant("LIMIT=1+1\n")


@pytest.fixture
def worker(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    folder = write(tmp_path / "solution", {"rules.py": CODE, "test_rules.py": TESTS})
    with closing(MutantWorker(folder, folder, tmp_path / "copy", None)) as worker:
        yield worker


def passing(worker, mutants, way=IN_ONE_PYTEST):
    return MutantTrial(way, evidence=[], search_seconds=0).passing(worker, mutants)


def test_neither_bytecode_nor_a_fixture_outlives_its_mutant(worker):
    for way in IN_ONE_PYTEST, IN_A_PYTEST_EACH:
        counts = worker.count_passes(way, [None, WRONG, RIGHT, WRONG, None])
        assert counts == [3, None, 3, None, 3]
    assert list(worker.folder.glob("__pycache__/rules.*.pyc"))


def test_a_process_that_a_test_starts_sees_each_mutant(worker):
    command = [sys.executable, "-c", "import rules; assert rules.LIMIT == 2"]
    test = f"import subprocess\ndef test_it(): subprocess.run({command!r}, check=True)"
    write(worker.folder, {"test_rules.py": test})
    assert worker.count_passes(IN_ONE_PYTEST, [None, WRONG, RIGHT]) == [1, None, 1]


def test_one_pytest_gives_no_verdict_where_a_conftest_could_hold_old_code(worker):
    write(worker.folder, {"tests/conftest.py": "import rules"})
    assert worker.count_passes(IN_ONE_PYTEST, [None, WRONG]) == []


@pytest.mark.parametrize(
    "source",
    [
        "raise ValueError",
        "raise SystemExit",
        "import os; os._exit(0)",
        pytest.param("while True: pass", marks=pytest.mark.slow),
        "import math; math.floor = abs, ; LIMIT = 2",
    ],
    ids=["fails on import", "ends pytest", "ends the process", "hangs", "spoils a library"],
)
def test_a_wild_mutant_is_caught_and_changes_no_other_verdict(worker, source):
    way = IN_ONE_PYTEST._replace(seconds=2)
    assert passing(worker, [RIGHT, mutant(source), RIGHT, WRONG], way) == [RIGHT, RIGHT]
    worker.use(None)
    assert (worker.folder / "rules.py").read_text(encoding="utf-8") == CODE


def test_a_mutant_that_is_resumed_is_not_imported_again_and_keeps_its_own_modules(worker):
    adapter = """
        calls = []

        def add(a, b):
            import rules

            calls.append((a, b))
            return 10 * rules.LIMIT + len(calls)
    """
    write(worker.folder, {"adapter.py": adapter})

    def answer_after(change, mutant):
        change(mutant)
        return worker.answers([Call(ADD, (0, 0))], seconds=60)[0]

    turns = [None, WRONG, None, WRONG]
    assert [answer_after(worker.resume, each) for each in turns] == ["21", "31", "22", "32"]
    assert answer_after(worker.use, WRONG) == "31"
    assert answer_after(worker.resume, None) == "21"


def test_a_test_that_skips_itself_fails_no_mutant(worker):
    write(worker.folder, {"test_later.py": "import pytest\ndef test_it(): pytest.skip('later')"})
    assert worker.count_passes(IN_ONE_PYTEST, [None, WRONG, RIGHT]) == [3, None, 3]
