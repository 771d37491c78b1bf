import pytest

from hands import hand
from poker import compare
from showdown import beats


def test_the_higher_pair_wins():
    assert beats("3♠ 3♥", "2♠ 2♥")


def test_aces_are_the_highest_pair():
    assert beats("A♠ A♥", "K♠ K♥")


def test_the_higher_card_decides_first():
    assert beats("2♠ 9♥", "8♣ 6♦")


def test_the_lower_card_decides_when_the_higher_cards_are_equal():
    assert beats("9♠ 5♠", "9♥ 4♥")


def test_the_ace_is_high_outside_a_straight():
    assert beats("A♠ 3♥", "K♣ J♦")


def test_ace_king_is_the_strongest_straight():
    assert beats("A♠ K♥", "K♣ Q♦")


def test_two_ace_is_the_weakest_straight():
    assert beats("2♠ 3♥", "2♣ A♦")


@pytest.mark.parametrize(("first", "second"), [("9♠ 9♥", "9♣ 9♦"), ("9♠ 5♠", "5♥ 9♥")])
def test_equal_ranks_draw_whatever_the_suits(first, second):
    assert compare(hand(first), hand(second)) == 0


@pytest.mark.parametrize(("first", "second"), [("A♠ 2♥", "2♣ A♦"), ("A♠ K♥", "K♣ A♦")])
def test_the_ace_may_come_first_or_last(first, second):
    assert compare(hand(first), hand(second)) == 0
