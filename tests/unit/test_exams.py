"""The verdicts that exams give to whole stages."""

import pytest

from cardgames import course
from cardgames.checking.course_check import last_started
from kata.project import Aim
from tests.fakes import CASES, FakeSolution, check, result_of, right_answers
from tests.support import EVERY_ASSIGNMENT

TWO_CARD = right_answers("2-2")
THREE_CARD = right_answers("4-1")


def first_two_cards_only(cards):
    return TWO_CARD.hand(cards[:2])


@EVERY_ASSIGNMENT
@pytest.mark.slow
def test_a_worked_stage_has_started_nothing_later(assignment):
    # No answer tells a tidied solution from its parent.
    expected = assignment.parent if assignment.aim is Aim.TIDY else assignment
    assert last_started(FakeSolution.worked(assignment.id), CASES) == expected


@pytest.mark.slow
def test_the_default_check_tries_what_it_promises():
    checked = check(FakeSolution.worked("4-1"), course.find("4-1"), remembered=CASES)
    tried = {stage.assignment.id: stage.cases for stage in checked.stages}
    assert tried["1-1"] == 52
    assert tried["2-1"] == tried["2-2"] == 52 * 51
    assert tried["3-2"] == 169**2
    assert tried["4-1"] == 52 * 51 * 50


@pytest.mark.slow
def test_refusing_every_larger_hand_is_not_started_and_still_shows_the_error():
    def hand(cards):
        if len(cards) != 2:
            raise ValueError("two cards, please")
        return TWO_CARD.hand(cards)

    found = result_of(FakeSolution(hand=hand), "4-1")
    assert found.verdict == "not_started"
    assert "two cards, please" in found.findings[0].actual


@pytest.mark.slow
def test_ignoring_the_third_card_is_not_started():
    assert result_of(FakeSolution(hand=first_two_cards_only), "4-1").verdict == "not_started"


def test_two_card_code_that_answers_for_any_size_is_not_taken_for_five_cards():
    assert last_started(FakeSolution.worked("2-2", hand=first_two_cards_only), CASES).id == "2-2"


@pytest.mark.slow
def test_later_work_that_breaks_earlier_work_fails_only_the_earlier():
    def hand(cards):
        is_one_rank = len({rank for _, rank in cards}) == 1
        return "three_of_a_kind" if is_one_rank else THREE_CARD.hand(cards)

    assert result_of(FakeSolution(hand=hand), "2-1").verdict == "wrong"
    assert result_of(FakeSolution(hand=hand), "4-1").verdict == "passed"
