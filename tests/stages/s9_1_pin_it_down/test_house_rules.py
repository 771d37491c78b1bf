"""What the code does where the house rules say what it should do."""

from poker import judge
from showdown import beats, draws


def test_three_of_a_kind_beats_a_straight_flush():
    assert beats("2♠ 2♥ 2♣", "Q♦ K♦ A♦")


def test_a_straight_flush_beats_a_flush():
    assert beats("10♠ J♠ Q♠", "A♥ K♥ 9♥")


def test_a_flush_beats_a_straight():
    assert beats("2♠ 3♠ 5♠", "Q♥ K♥ A♣")


def test_a_straight_beats_a_pair():
    assert beats("2♠ 3♥ 4♥", "A♠ A♥ K♣")


def test_a_pair_beats_a_high_card():
    assert beats("2♠ 2♥ 3♣", "A♠ K♥ J♣")


def test_one_card_short_of_a_straight_or_a_flush_is_a_high_card():
    assert judge("K♠ 2♥ 3♥") == "high card"
    assert judge("A♠ 2♠ 4♣") == "high card"


def test_between_threes_of_a_kind_the_higher_rank_wins():
    assert beats("A♠ A♥ A♣", "K♠ K♥ K♣")


def test_straights_run_from_three_two_ace_up_to_ace_king_queen():
    assert beats("A♠ K♥ Q♣", "K♠ Q♥ J♣")
    assert beats("4♠ 3♥ 2♣", "3♠ 2♥ A♣")


def test_between_pairs_the_rank_of_the_pair_decides_first():
    assert beats("9♠ 9♥ 8♦", "2♠ 2♥ 10♦")


def test_between_high_cards_the_highest_card_that_differs_decides():
    assert beats("A♠ 4♥ 2♣", "K♠ Q♥ 10♣")
    assert beats("K♠ 10♥ 2♣", "K♥ 9♣ 8♦")
    assert beats("K♠ 9♥ 3♣", "K♥ 9♣ 2♦")


def test_equal_ranks_draw_whatever_the_suits():
    assert draws("A♠ K♠ J♠", "J♥ A♥ K♥")
    assert draws("Q♠ Q♥ 5♦", "5♠ Q♣ Q♦")
    assert draws("3♠ 2♥ A♣", "A♦ 2♣ 3♥")
