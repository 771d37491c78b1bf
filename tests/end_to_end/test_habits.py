"""A pair whose tests really run: each bad habit draws exactly one remark, and a good one none."""

import json

import pytest

from tests.fake_runners import with_real_runners
from tests.support import append, edit, write

pytestmark = pytest.mark.slow

SAME_SUIT = """
    from poker import Card

    def test_spades_share_a_suit():
        assert Card("♠", "3").has_same_suit(Card("♠", "A"))
"""
CONNECTION = "def same_suit(a, b): return Card(*a).has_same_suit(Card(*b))"
WRONG_TEST = """
    from showdown import winner

    def test_the_ace_makes_the_better_straight():
        assert winner("A♠ 2♥", "3♣ 2♦") == "first"
"""


@pytest.fixture
def save(kata):
    """Runs the tests, and returns the light, the move and the kind of any remark."""

    def run():
        report = json.loads(kata("test", "--json").out)
        return report["light"], report["move"], report["remark"] and report["remark"]["kind"]

    return run


def add_method(folder, name, *lines):
    body = "".join(f"        {line}\n" for line in lines)
    with (folder / "poker/card.py").open("a", encoding="utf-8") as file:
        file.write(f"\n    def {name}(self, other):\n{body}")


@pytest.mark.parametrize("connection", [CONNECTION, ""], ids=["connected", "not connected"])
def test_a_stub_its_fake_and_the_real_code_draw_no_remark(start, save, connection):
    folder = write(start("--stage", "1-2"), {"tests/test_mine.py": SAME_SUIT})
    append(folder / "adapter.py", connection)
    add_method(folder, "has_same_suit", "return False")
    assert save() == ("red", "failing-test", None)
    edit(folder / "poker/card.py", "return False", "return True")
    assert save() == ("green", "passing", None)
    edit(folder / "poker/card.py", "return True", "return self.suit == other.suit")
    assert save() == ("green", "generalising", None)
    edit(folder / "poker/card.py", "self.suit == other.suit", "True")
    assert save()[0] == ("red" if connection else "green")  # Now a scenario had been reached.


@with_real_runners
def test_code_before_its_test_draws_one_remark_however_long_it_goes_on(start, save):
    folder = start("--stage", "1-2")
    add_method(folder, "has_same_suit", "return self.suit == other.suit")
    assert save() == ("green", "untested-code", "untested-code")
    add_method(folder, "has_same_rank", "return self.rank == other.rank")
    assert save() == ("green", "untested-code", None)


def test_a_workspace_with_no_test_shows_no_light_and_records_none(start, kata, save):
    folder = start()
    run = kata("test")
    assert (run.status, run.words.startswith("-- Your tests: none yet")) == (1, True)
    write(folder, {"poker/card.py": "def notation(suit, rank):\n    return rank + suit"})
    assert [save(), save()] == [
        ("red", "untested-code", "untested-code"),
        ("red", "untested-code", None),
    ]
    assert json.loads(kata("log", "--json").out)["stages"] == []


def test_eighty_lines_for_one_test_draw_one_remark(start, save):
    folder = write(start("--stage", "1-2"), {"tests/test_mine.py": SAME_SUIT})
    save()
    add_method(folder, "has_same_suit", *(f"step{n} = {n}" for n in range(80)), "return True")
    assert [save(), save()] == [("green", "passing", "large-step"), ("green", "other", None)]


def test_deleting_passing_tests_draws_one_remark_and_is_logged(start, kata, save):
    folder = start("--stage", "1-2", "--solved")
    save()
    (folder / "tests/test_same_suit_same_rank.py").unlink()
    assert [save()[1:], save()[1:]] == [("removing-tests", "tests-removed"), ("other", None)]
    assert "GREEN #2 removing tests" in kata("log").words
    (stage,) = json.loads(kata("log", "--json").out)["stages"]
    assert [run["move"] for run in stage["runs"]] == ["other", "removing-tests", "other"]


def test_a_wrong_test_on_finished_code_is_doubted_once_and_may_go(start, kata, save):
    folder = write(start("--stage", "3-2", "--solved"), {"tests/test_mine.py": WRONG_TEST})
    report = kata("test").words
    assert "Unless this test is about something new" in report
    assert "write the least code" not in report
    assert save() == ("red", "other", None)
    (folder / "tests/test_mine.py").unlink()
    assert save() == ("green", "other", None)


def test_a_wrong_test_is_doubted_when_the_code_is_made_right(start, kata, save):
    folder = start("--stage", "3-2", "--solved")
    (folder / "tests/test_two_card_comparison.py").unlink()
    write(folder, {"tests/test_mine.py": WRONG_TEST})
    right = (folder / "poker/hand.py").read_text(encoding="utf-8")
    append(
        folder / "poker/hand.py",
        """
        rightly = compare
        def compare(a, b):
            ranks = {card.rank for card in a.cards}
            return 1 if ranks == {"A", "2"} and a.category == b.category else rightly(a, b)
        """,
    )
    assert save()[0] == "green"
    write(folder, {"poker/hand.py": right})
    report = kata("test").words
    assert "right on every input that I tried. Check this test" in report
    assert "kata back" not in report + kata("test").words


def test_a_new_assignment_begins_with_the_list_and_says_so_once(start, kata):
    start("--stage", "2-1")
    assert "Next: complete the list in TODO.md" in kata("test").words
    assert "Next:" not in kata("test").words


@with_real_runners
def test_a_name_that_an_enum_lacks_is_shown_with_its_line(start, kata):
    write(start("--stage", "2-2"), {"tests/test_mine.py": "import poker\npoker.Category.TRIPS"})
    assert "tests/test_mine.py:2: poker.Category.TRIPS" in kata("test").words
