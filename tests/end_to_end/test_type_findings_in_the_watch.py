"""The watch, with a mypy that reports what each test tells it to."""

import pytest

from kata.coach.saves import Saves
from kata.coach.typecheck import MypyError
from kata.process.source_locations import Place
from tests.fake_runners import FakeRunners
from tests.support import append, write

SWAPPED = MypyError(
    Place("tests/test_mine.py", 2),
    "arg-type",
    """Argument 1 to "Card" has incompatible type "Literal['[b]{3}']"; expected "Literal['♠']\"""",
)
MISSING = MypyError(Place("mine.py", 1), "name-defined", 'Name "later" is not defined')
ON_TYPES = "tests/test_mine.py:2: mypy: argument 1 of `Card` is '[b]{3}'"
ON_DESIGN = "if `test_1` failed"


class FakeMypy:
    def __init__(self):
        self.found, self.has_ended, self.events = [], True, []

    def start(self, folder, cache, names):
        self.events.append("start")
        return self

    def errors(self):
        return self.found

    def close(self):
        self.events.append("close")


@pytest.fixture
def mypy():
    return FakeMypy()


@pytest.fixture
def runners(mypy):
    return FakeRunners(type_check=mypy.start)


@pytest.fixture(autouse=True)
def folder(start):
    files = {"tests/test_mine.py": "def test_1():\n    assert Card()\n", "mine.py": "later\n"}
    return write(start("--solved"), files)


@pytest.fixture
def watch(kata, monkeypatch):
    """Watches until Ctrl-C. Each argument says whether a save has come at that moment."""

    def run(*moments):
        coming = list(moments)

        def wait(saves):
            if not coming:
                raise KeyboardInterrupt
            return coming.pop(0)

        monkeypatch.setattr(Saves, "wait", wait)
        return kata("test", "--watch").words

    return run


def test_one_finding_follows_the_light_and_the_design_finding_waits_its_turn(watch, mypy):
    mypy.found = [MISSING, SWAPPED]
    report = watch(False, False, True, False)
    assert report.index("GREEN") < report.index(ON_TYPES)
    assert report.count("mypy:") == report.count("GREEN") == 2
    assert ON_DESIGN not in report
    mypy.found = []
    assert ON_DESIGN in watch(False)


def test_a_save_stops_mypy_and_is_run_at_once(watch, mypy):
    mypy.found, mypy.has_ended = [SWAPPED], False
    report = watch(False, True, False)
    assert report.count("GREEN") == 2
    assert "mypy:" not in report
    assert mypy.events == ["start", "close", "start", "close"]


def test_on_red_a_wrong_value_is_named_and_a_missing_name_is_not(watch, mypy, runners):
    mypy.found = [MISSING]
    assert "`later` is not defined" in watch(False)
    runners.tests = {"tests/test_mine.py::test_1": False}
    assert "mypy:" not in watch(False)
    mypy.found = [SWAPPED]
    assert ON_TYPES in watch(False)


def test_nothing_is_said_of_a_supplied_file(watch, mypy, folder):
    mypy.found = [SWAPPED._replace(place=Place("poker/card.py", 1))]
    assert "mypy:" not in watch(False)
    append(folder / "poker/card.py", "# mine now")
    assert "poker/card.py:1: mypy:" in watch(False)


def test_one_run_of_the_tests_starts_no_mypy(kata, mypy):
    assert ON_DESIGN in kata("test").words + kata("test").words
    assert mypy.events == []


def test_next_words_the_finding_and_moves_on(kata, mypy):
    mypy.found = [SWAPPED]
    run = kata("next")
    assert run.status == 0
    assert ON_TYPES in run.words
