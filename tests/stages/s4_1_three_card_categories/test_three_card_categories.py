import pytest

from hands import hand
from poker import Category


def test_three_unrelated_cards_are_a_high_card():
    assert hand("2♠ 5♥ 9♣").category is Category.HIGH_CARD


@pytest.mark.parametrize("cards", ["2♠ 2♥ 3♠", "2♠ 9♥ 9♣", "5♠ 9♥ 5♣"])
def test_any_two_of_one_rank_are_a_pair(cards):
    assert hand(cards).category is Category.PAIR


def test_three_of_one_rank_are_three_of_a_kind():
    assert hand("5♠ 5♥ 5♣").category is Category.THREE_OF_A_KIND


def test_three_of_one_suit_are_a_flush():
    assert hand("2♠ 5♠ 9♠").category is Category.FLUSH


def test_two_of_one_suit_are_no_flush():
    assert hand("2♠ 5♠ 9♥").category is Category.HIGH_CARD


def test_three_ranks_in_a_row_are_a_straight_in_any_order():
    assert hand("6♠ 4♥ 5♣").category is Category.STRAIGHT


def test_two_ranks_in_a_row_are_no_straight():
    assert hand("4♠ 5♥ 7♣").category is Category.HIGH_CARD


@pytest.mark.parametrize("cards", ["A♠ K♥ Q♣", "3♠ 2♥ A♣"])
def test_the_ace_may_end_a_straight_on_either_side(cards):
    assert hand(cards).category is Category.STRAIGHT


def test_a_straight_does_not_wrap_round_the_ace():
    assert hand("2♠ A♥ K♣").category is Category.HIGH_CARD


def test_a_straight_in_one_suit_is_a_straight_flush():
    assert hand("4♠ 5♠ 6♠").category is Category.STRAIGHT_FLUSH
