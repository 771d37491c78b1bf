"""Code for fewer cards often gives some answer for more, and that is no attempt at them."""

import pytest

from kata import course
from kata.adapter.client import Solution
from kata.checker import check, last_started
from tests.fakes import CASES, FakeSolution, right_answers, shorten_sweeps
from tests.support import append, result, worked

pytestmark = pytest.mark.usefixtures("one_worker")

FIRST_TWO_CARDS = "def hand(cards, right=hand): return right([cards[0], cards[1]])"
ANY_NUMBER_OF_CARDS = """
    def hand(cards, right=hand):
        if len(cards) <= {most}:
            return right(cards)
        ranks = [rank for _, rank in cards]
        if len({{suit for suit, _ in cards}}) == 1:
            return "flush"
        return "pair" if len(set(ranks)) < len(ranks) else "high_card"

    def compare(a, b, right=compare):
        return right(a[:2], b[:2])
"""


def solution(folder, stage, code):
    append(worked(folder, stage) / "adapter.py", code)
    return folder


@pytest.mark.parametrize(
    ("stage", "code"),
    [
        ("2-1", FIRST_TWO_CARDS),
        ("3-2", ANY_NUMBER_OF_CARDS.format(most=2)),
        ("4-1", ANY_NUMBER_OF_CARDS.format(most=3)),
    ],
    ids=["2-1", "3-2", "4-1"],
)
def test_a_solution_is_checked_up_to_where_it_has_got(tmp_path, stage, code):
    with Solution(solution(tmp_path, stage, code)) as running:
        assert last_started(running, CASES).id == stage


def test_five_cards_just_unlocked_are_not_started(tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    folder = solution(tmp_path, "4-2", ANY_NUMBER_OF_CARDS.format(most=3))
    assert result(folder, "5-1").verdict == "not_started"


def test_a_five_card_kata_is_not_judged_on_the_two_cards_that_it_happens_to_answer(monkeypatch):
    shorten_sweeps(monkeypatch)

    def hand(cards):
        return right_answers("5-1").hand(cards) if len(cards) == 5 else "high_card"

    *core, five_cards = check(FakeSolution(hand=hand), course.find("5-1"), remembered=CASES).stages
    assert {stage.verdict for stage in core} == {"not_started"}
    assert five_cards.verdict == "passed"
