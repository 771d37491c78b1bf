"""A check is doubted only if its words show that it asks what an example on the list does."""

import pytest

from cardgames.workspace import doubts, open_workspace, progress
from kata.coach.edits import Edit
from tests.support import write

COMPARISON = "3-2", "7♠ 3♥ vs 9♣ 5♦ → 2人目の勝ち"
CATEGORY = "2-2", "3♠ 4♠ → ストレートフラッシュ"
HANDS = "a = Hand('7♠ 3♥')", "b = Hand('9♣ 5♦')"


def place_against(folder, stage, example, *lines):
    progress.start_workspace(folder, stage, "en", solved=False, frame=None)
    write(folder, {"TODO.md": f"# {stage}\n- [ ] {example}\n"})
    test = "\n    ".join(["def test_it():", *lines])
    check = Edit({}, {"tests/test_mine.py": test.encode()}).checks.new_example
    return doubts.place_against(open_workspace(folder), check)


@pytest.mark.parametrize(
    "claim",
    ["a > b", "b < a", "a.compare(b) == 0", "b.compare(a) < 0", "strength(a) > strength(b)"],
)
def test_a_comparison_that_the_list_contradicts_is_doubted(tmp_path, claim):
    assert place_against(tmp_path, *COMPARISON, *HANDS, f"assert {claim}") == "TODO.md:2"


@pytest.mark.parametrize(
    "claim",
    [
        "b > a",
        "b.compare(a) > 0",
        "a.compare(b) == -1",
        "not a > b",
        "a >= b",
        "a.lowest > b.lowest",
        "winner(a, b) == 0",
        "shared_colours(a, b) > 0",
    ],
)
def test_a_comparison_that_agrees_or_may_be_about_something_else_is_not(tmp_path, claim):
    assert place_against(tmp_path, *COMPARISON, *HANDS, f"assert {claim}") is None


@pytest.mark.parametrize(
    ("claim", "place"), [("category() == 'flush'", "TODO.md:2"), ("includes('flush')", None)]
)
def test_a_category_is_doubted_only_in_an_equation(tmp_path, claim, place):
    lines = "cards = [Card('♠', '3'), Card('♠', '4')]", "hand = Hand(cards)", f"assert hand.{claim}"
    assert place_against(tmp_path, *CATEGORY, *lines) == place


@pytest.mark.parametrize(("operator", "place"), [("==", "TODO.md:2"), ("!=", None)])
def test_a_row_of_a_table_is_read_with_its_assertion(tmp_path, operator, place):
    progress.start_workspace(tmp_path, "2-2", "en", solved=False, frame=None)
    write(tmp_path, {"TODO.md": f"# 2-2\n- [ ] {CATEGORY[1]}\n"})
    test = f"ROWS = [\n%s]\ndef test_it(cards, name):\n    assert judge(cards) {operator} name\n"
    before, after = ({"test_it.py": (test % row).encode()} for row in ("", "('3♠ 4♠', 'flush'),\n"))
    check = Edit(before, after).checks.new_example
    assert doubts.place_against(open_workspace(tmp_path), check) == place
