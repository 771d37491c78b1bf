"""What the code does that no rule mentions. These tests say that it is so, not that it is right."""

from poker import judge
from showdown import beats


def test_two_ace_king_is_a_straight():
    assert judge("2♠ A♥ K♣") == "straight"


def test_two_ace_king_is_below_three_two_ace():
    assert beats("3♠ 2♠ A♠", "2♥ A♥ K♥")


def test_between_equal_pairs_the_lower_odd_card_wins():
    assert beats("9♠ 9♥ 4♦", "9♣ 9♦ 5♠")
    assert beats("9♠ 9♥ Q♦", "9♣ 9♦ K♠")
