"""A check is doubted only if its words show that it asks what an example on the list does."""

import pytest

from cardgames.workspace import doubts, open_workspace, progress
from kata.coach.edits import Edit
from tests.support import write

HANDS = "a = Hand('7♠ 3♥')", "b = Hand('9♣ 5♦')"


def workspace_listing(folder, stage, example):
    progress.start_workspace(folder, stage, "en", solved=False, frame=None)
    return open_workspace(write(folder, {"TODO.md": f"# {stage}\n- [ ] {example}\n"}))


@pytest.fixture(scope="module")
def listed_comparison(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparison")
    return workspace_listing(folder, "3-2", "7♠ 3♥ vs 9♣ 5♦ → 2人目の勝ち")


@pytest.fixture(scope="module")
def listed_category(tmp_path_factory):
    folder = tmp_path_factory.mktemp("category")
    return workspace_listing(folder, "2-2", "3♠ 4♠ → ストレートフラッシュ")


def place_against(workspace, *lines):
    test = "\n    ".join(["def test_it():", *lines])
    check = Edit({}, {"tests/test_mine.py": test.encode()}).checks.new_example
    return doubts.place_against(workspace, check)


@pytest.mark.parametrize(
    "claim",
    ["a > b", "b < a", "a.compare(b) == 0", "b.compare(a) < 0", "strength(a) > strength(b)"],
)
def test_a_comparison_that_the_list_contradicts_is_doubted(listed_comparison, claim):
    assert place_against(listed_comparison, *HANDS, f"assert {claim}") == "TODO.md:2"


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
def test_a_comparison_that_agrees_or_may_be_about_something_else_is_not(listed_comparison, claim):
    assert place_against(listed_comparison, *HANDS, f"assert {claim}") is None


@pytest.mark.parametrize(
    ("claim", "place"), [("category() == 'flush'", "TODO.md:2"), ("includes('flush')", None)]
)
def test_a_category_is_doubted_only_in_an_equation(listed_category, claim, place):
    lines = "cards = [Card('♠', '3'), Card('♠', '4')]", "hand = Hand(cards)", f"assert hand.{claim}"
    assert place_against(listed_category, *lines) == place


@pytest.mark.parametrize(("operator", "place"), [("==", "TODO.md:2"), ("!=", None)])
def test_a_row_of_a_table_is_read_with_its_assertion(listed_category, operator, place):
    test = f"ROWS = [\n%s]\ndef test_it(cards, name):\n    assert judge(cards) {operator} name\n"
    before, after = ({"test_it.py": (test % row).encode()} for row in ("", "('3♠ 4♠', 'flush'),\n"))
    check = Edit(before, after).checks.new_example
    assert doubts.place_against(listed_category, check) == place
