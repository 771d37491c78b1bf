"""A pair at 2-1, whose tests pass on one long function."""

import json
from pathlib import Path

import pytest

from tests.fake_runners import FakeRunners
from tests.fakes import shorten_sweeps
from tests.support import append, edit, write
from tests.untidy import DO

COPY = "are nearly the same. What differs?"
GONE = "What I pointed out in hand.py is gone"


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def first_green(start, kata):
    test = "from hand import do\n\ndef test_1():\n    assert do([], [], 0)\n"
    folder = write(start("--stage", "2-1"), {"hand.py": DO, "tests/test_mine.py": test})
    append(folder / "adapter.py", "from hand import do\ndef hand(c): return do(c, None, 0)")
    return kata("test").words


@pytest.fixture
def folder(first_green):
    return Path.cwd()


def kinds(kata):
    return [each["kind"] for each in json.loads(kata("test", "--json").out)["design"]]


def test_a_remark_comes_before_a_finding(first_green):
    assert "The code grew by 76 lines" in first_green
    assert COPY not in first_green


def test_only_the_most_useful_finding_is_shown_and_a_second_run_does_not_repeat_it(folder, kata):
    report = kata("test").words
    assert COPY in report
    assert "lines long" not in report
    assert "hand.py" not in kata("test").words


def test_a_finding_is_said_once_and_the_next_waits_for_a_test(folder, kata, runners):
    kata("test")
    append(folder / "hand.py", "# thinking")
    assert "hand.py" not in kata("test").words
    append(folder / "tests/test_mine.py", "def test_pair():\n    assert do([], [], 1)")
    runners.tests["tests/test_mine.py::test_pair"] = True
    report = kata("test").words
    assert COPY not in report
    assert "`do` is 76 lines long" in report


def test_the_coach_says_once_that_a_finding_has_gone_and_then_goes_on(folder, kata):
    kata("test")
    write(folder, {"hand.py": "def do(x, y, m):\n    return x\n"})
    assert GONE in kata("test").words
    report = kata("test").words
    assert GONE not in report
    assert "if `test_1` failed" in report


def test_mending_another_finding_is_acknowledged(folder, kata):
    kata("test")
    edit(folder / "tests/test_mine.py", "test_1", "test_no_cards_are_a_hand")
    report = kata("test").words
    assert "There is less to refactor in tests/test_mine.py" in report
    assert COPY not in report


def test_unused_code_is_pointed_out_only_once_it_has_stayed_unused(start, kata):
    file = start("--stage", "2-1", "--solved") / "poker/hand.py"
    kata("test")
    append(file, "def spare(cards):\n    return len(cards)\n")
    said = []
    for number in range(4):
        append(file, f"# {number}")
        said.append("never uses `spare`" in kata("test").words)
    assert said == [False, False, True, False]


def test_unused_code_is_not_said_to_be_gone_until_it_is_deleted(start, kata):
    folder = start("--stage", "2-1", "--solved")
    spare = "def spare(cards):\n    return len(cards)\n"
    append(folder / "poker/hand.py", spare)
    assert "never uses `spare`" in kata("test").words
    # With this, the coach can no longer follow the names.
    append(folder / "poker/hand.py", "NAMES = list(globals())")
    assert "is gone" not in kata("test").words
    edit(folder / "poker/hand.py", spare, "")
    assert "is gone" in kata("test").words


def test_renaming_the_function_does_not_remove_its_finding(folder, kata):
    kata("test")
    edit(folder / "hand.py", "def do(", "def judge(")
    append(folder / "hand.py", "do = judge")
    assert GONE not in kata("test").words


def test_json_lists_every_finding_but_only_on_green(folder, kata, runners):
    assert kinds(kata) == ["duplication", "long-function", "test-name"]
    runners.tests["tests/test_mine.py::test_it"] = False
    assert kinds(kata) == []


def test_next_lists_what_is_left_and_moves_on(folder, kata):
    result = kata("next")
    assert result.status == 0
    assert all(words in result.words for words in (COPY, "76 lines long", "`test_1`", "2-2"))


@pytest.mark.parametrize(("name", "is_praised"), [("test_pair", True), ("test_1", False)])
def test_well_done_is_said_only_if_no_finding_is_left(
    start, kata, runners, monkeypatch, name, is_praised
):
    shorten_sweeps(monkeypatch)
    test = f"import rules\n\ndef {name}():\n    assert rules.PAIR\n"
    folder = write(start("--stage", "4-2"), {"tests/test_mine.py": test})
    runners.tests = {f"tests/test_mine.py::{name}": False}
    kata("test")
    write(folder, {"rules.py": "PAIR = 1\n"})
    runners.tests = {f"tests/test_mine.py::{name}": True}
    assert ("Well done!" in kata("next").words) is is_praised


def test_without_remarks_there_are_no_findings(folder, kata):
    settings = folder / "kata.toml"
    settings.write_bytes(b"remarks = false\n" + settings.read_bytes())
    assert COPY not in kata("test").words + kata("next").words


@pytest.mark.parametrize(("stage", "has_findings"), [("9-1", False), ("9-2", True)])
def test_supplied_code_has_findings_only_where_the_task_is_to_tidy_it(
    start, kata, stage, has_findings
):
    start("--stage", stage)
    assert ("long-function" in kinds(kata)) is has_findings
