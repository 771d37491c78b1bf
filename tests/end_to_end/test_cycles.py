"""The log and the look back judge the cycle, and praise only what was seen."""

import json

import pytest

from kata import history
from kata.coach import look_back
from tests.support import append, edit, write

TEST = 'from poker.card import text\ndef test_text():\n    assert text("♠", "3") == "3♠"\n'
CARD = """
class Card:
    def __init__(self, suit, rank):
        self.parts = [rank, suit]
    def __str__(self):
        return "".join(self.parts)
"""


@pytest.fixture
def save(kata):
    def run():
        report = json.loads(kata("test", "--json").out)
        return report["move"], report["remark"] and report["remark"]["message"]

    return run


@pytest.fixture
def folder(start, save):
    """A workspace whose one test is red."""
    code = "def text(suit, rank):\n    return ''\n"
    folder = write(start(), {"tests/test_mine.py": TEST, "poker/card.py": code})
    save()
    return folder


def debrief(folder):
    return look_back.look_back(history.read(folder), "1-1")


def test_code_that_the_next_green_uses_was_a_refactoring(folder, kata, save):
    edit(folder / "poker/card.py", "''", "rank + suit")
    save()
    append(folder / "poker/card.py", CARD)
    assert save() == ("untested-code", "No test runs `Card` yet.")
    assert debrief(folder).went_well is None
    edit(folder / "poker/card.py", "rank + suit", "str(Card(suit, rank))")
    save()
    (stage,) = json.loads(kata("log", "--json").out)["stages"]
    assert [run["move"] for run in stage["runs"]][2:] == ["refactoring", "refactoring"]
    assert debrief(folder) == look_back.LookBack(look_back.ALL_TEST_FIRST, None, True)


def test_rules_that_come_with_another_rules_test_are_named_and_not_praised(folder, save):
    rules = "".join(f"if rank == {n}:\n        return 'face {n}'\n    " for n in (11, 12, 13))
    edit(folder / "poker/card.py", "return ''", f"{rules}return rank + suit")
    assert save() == ("passing", "No test runs `poker/card.py:3` yet.")
    assert debrief(folder).went_well is None


def test_the_look_back_remembers_a_test_that_was_set_aside(folder, save):
    edit(folder / "tests/test_mine.py", "def test", "import pytest\n@pytest.mark.skip\ndef test")
    assert save()[0] == "setting-aside"
    assert "set a failing test aside" in debrief(folder).to_try.en


def test_no_work_is_no_praise(start, save):
    folder = start("--solved")
    save()
    assert debrief(folder) == look_back.LookBack(None, None, False)


@pytest.mark.parametrize(
    ("claim", "is_doubted"),
    [("is Category.STRAIGHT", True), ("== 'high_card'", False), ("!= 'straight'", False)],
)
def test_a_test_that_the_list_contradicts_is_doubted(start, save, claim, is_doubted):
    folder = start("--stage", "2-2")
    test = f"from poker import *\ndef test_it():\n    assert hand('K♣ 2♦') {claim}\n"
    write(folder, {"TODO.md": "# 2-2\n- [ ] K♠ 2♥ → ハイカード\n", "tests/test_mine.py": test})
    doubt = "TODO.md:2 gives this example another answer."
    assert save() == ("failing-test", doubt if is_doubted else None)
