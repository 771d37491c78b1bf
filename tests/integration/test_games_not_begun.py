"""Code for fewer cards often gives some answer for more, and that is no attempt at them."""

import json

import pytest

from cardgames import course
from cardgames.checking.course_check import last_started
from kata.adapter.client import Solution
from tests.fakes import CASES, FakeSolution, check, right_answers, shorten_sweeps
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


KNOWS_ONLY_PAIRS = """
    def hand(cards):
        return "pair" if len({rank for _, rank in cards}) < len(cards) else "high_card"
"""


def test_an_adapter_for_five_cards_alone_is_judged_on_five_cards(kata, tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    team = tmp_path / "room" / "team"
    team.mkdir(parents=True)
    kata("adapter", "python", team, "--only", "5-1")
    append(team / "adapter.py", KNOWS_ONLY_PAIRS)
    checked = json.loads(kata("check", team, "--json").out)
    (reviewed,) = json.loads(kata("review", team.parent, "--json").out)["teams"]
    for found in (checked, reviewed):
        assert [(stage["id"], stage["verdict"]) for stage in found["stages"]] == [("5-1", "wrong")]


def test_an_assignment_that_is_answered_but_not_checked_is_named(kata, tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    in_two_card_order = "def compare(a, b, right=compare): return right(a[:2], b[:2])"
    team = solution(tmp_path / "room" / "team", "4-1", in_two_card_order)
    note = "4-2 was not checked. If it is written, check it with `--stage 4-2`."
    assert note in kata("check", team).words
    assert json.loads(kata("check", team, "--json").out)["unchecked"] == "4-2"
    assert note in kata("review", team.parent, "--html", tmp_path / "page.html").words
    (row,) = json.loads(kata("review", team.parent, "--json", "--csv", "table.csv").out)["teams"]
    assert row["unchecked"] == "4-2"
    assert note in (tmp_path / "table.csv").read_text("utf-8")
    assert "4-2 was not checked." in (tmp_path / "page.html").read_text("utf-8")
    assert "not checked" not in kata("check", team, "--stage", "4-1").words


@pytest.mark.parametrize("stage", ["1-1", "2-1", "3-1", "4-1", "9-1"])
def test_an_assignment_that_is_not_begun_is_not_named(stage, monkeypatch):
    shorten_sweeps(monkeypatch)
    result = check(FakeSolution.worked(stage), None, remembered=CASES)
    assert (result.target.id, result.unchecked) == (stage, None)
