from itertools import pairwise

import pytest

from hands import hand
from poker import Category

IN_A_ROW = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(IN_A_ROW)))
def test_neighbouring_ranks_are_a_straight(lower, higher):
    assert hand(f"{lower}♠ {higher}♥").category is Category.STRAIGHT


def test_a_straight_may_come_highest_card_first():
    assert hand("4♠ 3♥").category is Category.STRAIGHT


@pytest.mark.parametrize("cards", ["A♠ K♥", "2♠ A♥"])
def test_the_ace_neighbours_both_the_king_and_the_two(cards):
    assert hand(cards).category is Category.STRAIGHT


@pytest.mark.parametrize("cards", ["3♠ 5♥", "K♠ 2♥", "A♠ Q♥", "A♠ 3♥"])
def test_ranks_with_a_gap_are_no_straight(cards):
    assert hand(cards).category is Category.HIGH_CARD


def test_a_straight_in_one_suit_is_a_straight_flush():
    assert hand("3♠ 4♠").category is Category.STRAIGHT_FLUSH
