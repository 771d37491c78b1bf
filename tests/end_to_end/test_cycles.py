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


def habits(folder):
    seen = debrief(folder)
    return seen.went_well, seen.to_try, seen.is_well_done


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
    assert habits(folder) == (look_back.ALL_TEST_FIRST, None, True)


def test_rules_that_come_with_another_rules_test_are_named_and_not_praised(folder, save):
    rules = "".join(f"if rank == {n}:\n        return 'face {n}'\n    " for n in (11, 12, 13))
    edit(folder / "poker/card.py", "return ''", f"{rules}return rank + suit")
    places = "`poker/card.py:3`, `poker/card.py:5`, `poker/card.py:7`"
    assert save() == ("passing", f"No test runs {places} yet.")
    assert habits(folder) == (None, look_back.ONLY_WHAT_IS_NEEDED, False)


def test_one_branch_that_no_test_ever_takes_draws_no_remark_and_no_praise(folder, save):
    rule = "if rank == 11:\n        return 'J' + suit\n    "
    edit(folder / "poker/card.py", "return ''", f"{rule}return rank + suit")
    assert save() == ("passing", None)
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


@pytest.mark.parametrize(
    ("claim", "is_doubted"),
    [
        ("compare('7♠ 3♥', '9♣ 5♦') > 0", True),
        ("compare('3♥ 7♠', '5♦ 9♣') > 0", True),
        ("compare('9♣ 5♦', '7♠ 3♥') < 0", True),
        ("compare('9♣ 5♦', '7♠ 3♥') > 0", False),
        ("not compare('7♠ 3♥', '9♣ 5♦') > 0", False),
        ("compare('7♠ 3♥', '9♣ 5♦') == 0", True),
        ("hand('7♠ 3♥') > hand('9♣ 5♦')", True),
    ],
)
def test_a_comparison_is_doubted_in_any_order(start, save, claim, is_doubted):
    todo = "# 3-2\n- [ ] 7♠ 3♥ vs 9♣ 5♦ → 2人目の勝ち\n"
    test = f"def test_it():\n    assert {claim}\n"
    write(start("--stage", "3-2"), {"TODO.md": todo, "tests/test_mine.py": test})
    doubt = "TODO.md:2 gives this example another answer."
    assert save() == ("failing-test", doubt if is_doubted else None)


def test_a_test_that_passes_is_doubted_too(start, save):
    todo = "# 3-2\n- [ ] 7♠ 3♥ vs 9♣ 5♦ → 2人目の勝ち\n"
    folder = write(start("--stage", "3-2"), {"TODO.md": todo})
    save()
    fake = "def compare(a, b):\n    return 1\n"
    test = "def test_it():\n    assert compare('7♠ 3♥', '9♣ 5♦') > 0\n"
    write(folder, {"tests/test_mine.py": fake + test})
    assert save() == ("passing-test", "TODO.md:2 gives this example another answer.")


def test_a_test_that_a_supplied_scenario_contradicts_may_be_corrected(folder, save):
    edit(folder / "poker/card.py", "''", "rank + suit")
    save()
    append(folder / "tests/test_mine.py", "def test_ten():\n    assert text('♦', '10') == '♦10'\n")
    assert save()[1].startswith("features/1-1")
    edit(folder / "tests/test_mine.py", "♦10", "10♦")
    assert save() == ("changing-test", None)
    assert debrief(folder).is_well_done


def test_a_method_is_named_with_its_class(folder, save):
    edit(folder / "poker/card.py", "''", "rank + suit")
    append(folder / "poker/card.py", "class Card:\n    pass\n")
    save()
    edit(folder / "poker/card.py", "pass", "def text(self):\n        return sorted(self.parts)")
    assert save() == ("untested-code", "No test runs `Card.text` yet.")


def test_a_check_that_comes_with_its_code_is_remarked_on_once(folder, save):
    edit(folder / "poker/card.py", "''", "rank + suit")
    edit(folder / "tests/test_mine.py", "import text", "import *")
    save()
    said = []
    for n in (5, 6):
        append(folder / "poker/card.py", f"def add_{n}(n):\n    return n + {n}\n")
        edit(folder / "tests/test_mine.py", "():", f"():\n    assert add_{n}(1) == {n + 1}")
        said.append(save())
    assert "never seen to fail" in said[0][1]
    assert said[1] == ("test-with-code", None)


def test_japanese_sentences_are_joined_with_no_space(folder, kata, save):
    edit(folder / "poker/card.py", "''", "rank + suit")
    save()
    edit(folder / "poker/card.py", "rank + suit", "suit + rank")
    assert "。`kata back`" in kata("test", "--lang", "ja").out.replace("\n", "")
