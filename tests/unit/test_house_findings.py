"""The exams on the inherited game catch any changed answer, and name a rule that is true."""

import pytest

from cardgames import course
from cardgames.checking.course_check import last_started
from cardgames.checking.exam import exam_for
from cardgames.course.mistakes import hands
from cardgames.functions import call_to
from kata.checker.probes import probes_for
from tests.fakes import CASES, FakeSolution, result_of, right_answers, rules_broken

INHERITED = right_answers("9-1")


def rule_for(stage, typed, claimed):
    cards = hands(typed)
    exam = exam_for(course.find(stage))
    case = exam.case(call_to("house_compare" if len(cards) == 2 else "house_hand", cards))
    return exam.rule_broken(case, claimed)


@pytest.mark.parametrize(
    ("stage", "typed", "rule"),
    [
        ("9-1", "2♠ A♥ K♣", "wraps-round"),
        ("9-1", "2♠ A♠ K♠", "wraps-round"),
        ("9-1", "2♠ A♥ K♣ vs 3♠ 2♥ A♣", "wraps-round"),
        ("9-1", "3♠ 2♥ A♣ vs 4♠ 3♥ 2♣", "ace-low-is-weakest"),
        ("9-1", "2♠ 2♥ 2♣ vs A♠ K♠ Q♠", "category-order"),
        ("9-1", "7♠ 7♥ 2♣ vs 8♠ 8♥ 2♦", "pair-rank"),
        ("9-1", "9♠ 7♥ 2♣ vs 9♥ 6♥ 2♦", "next-card"),
        ("9-3", "7♠ 7♥ 2♣ vs 8♠ 8♥ 2♦", "lucky-sevens"),
        ("9-3", "7♠ 7♥ 7♣ vs A♠ A♥ A♦", "lucky-sevens"),
        ("9-3", "6♠ 6♥ 7♣ vs 8♠ 8♥ 2♦", "pair-rank"),
        ("9-3", "7♠ 7♥ 2♣ vs 7♦ 7♣ 3♦", "kicker"),
    ],
)
def test_a_wrong_answer_is_put_down_to_the_rule_that_decides(stage, typed, rule):
    assert rule_for(stage, typed, "high_card").id == rule


@pytest.mark.parametrize(("stage", "word"), [("9-2", "lower"), ("9-3", "higher")])
def test_the_rule_of_the_odd_card_is_the_assignments_own(stage, word):
    assert word in rule_for(stage, "5♠ 5♥ 2♣ vs 5♦ 5♣ 3♦", "draw").text.en


def test_the_probes_of_the_last_assignment_accept_no_answer_that_it_changed():
    assert {probe.assignment.id for probe in probes_for(course.find("9-3"))} == {"9-3"}


@pytest.mark.slow
def test_making_the_change_too_early_is_wrong():
    assert rules_broken(FakeSolution.worked("9-3"), "9-1") == [
        "kicker",
        "pair-rank",
        "three-of-a-kind-rank",
    ]


@pytest.mark.slow
def test_a_refactoring_that_changes_one_matchup_of_ranks_is_caught():
    def house_compare(a, b):
        ranks = [sorted(rank for _, rank in hand) for hand in (a, b)]
        is_changed = ranks == [["2", "5", "9"], ["4", "J", "K"]]
        return 0 if is_changed else INHERITED.house_compare(a, b)

    found = result_of(FakeSolution.worked("9-2", house_compare=house_compare), "9-2")
    assert found.verdict == "wrong"


@pytest.mark.slow
def test_inherited_code_has_not_started_the_change():
    assert result_of(FakeSolution.worked("9-2"), "9-3").verdict == "not_started"
    assert last_started(FakeSolution.worked("9-2"), CASES).id == "9-1"
