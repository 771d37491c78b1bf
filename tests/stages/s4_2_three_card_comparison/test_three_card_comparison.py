import pytest

from hands import hand
from poker import compare
from showdown import beats


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("2♠ 3♠ 4♠", "A♠ A♥ A♣", id="straight flush over three of a kind"),
        pytest.param("2♠ 2♥ 2♣", "A♠ K♥ Q♣", id="three of a kind over straight"),
        pytest.param("2♠ 3♥ 4♣", "A♦ K♦ J♦", id="straight over flush"),
        pytest.param("2♠ 3♠ 5♠", "A♥ A♣ K♦", id="flush over pair"),
        pytest.param("2♠ 2♥ 3♣", "A♠ K♥ J♣", id="pair over high card"),
    ],
)
def test_the_higher_category_wins_whatever_the_ranks(stronger, weaker):
    assert beats(stronger, weaker)


def test_the_higher_three_of_a_kind_wins():
    assert beats("A♠ A♥ A♣", "K♠ K♥ K♣")


def test_ace_king_queen_is_the_strongest_straight():
    assert beats("A♠ K♥ Q♣", "K♠ Q♥ J♣")


def test_three_two_ace_is_the_weakest_straight():
    assert beats("4♠ 3♥ 2♣", "3♠ 2♥ A♣")


def test_the_pair_decides_before_the_odd_card():
    assert beats("3♠ 3♥ 2♦", "2♠ 2♥ 4♦")


def test_the_odd_card_decides_between_equal_pairs():
    assert beats("9♠ 9♥ 5♦", "9♣ 9♦ 4♠")


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("A♠ 4♥ 2♣", "K♠ Q♥ 10♣", id="highest"),
        pytest.param("K♠ 9♥ 2♣", "K♥ 8♣ 7♦", id="middle"),
        pytest.param("K♠ 9♥ 3♣", "K♥ 9♣ 2♦", id="lowest"),
    ],
)
def test_high_cards_go_card_by_card(stronger, weaker):
    assert beats(stronger, weaker)


def test_equal_ranks_draw_whatever_the_suits():
    assert compare(hand("K♠ 9♠ 2♠"), hand("2♥ K♥ 9♥")) == 0


def test_hands_of_different_sizes_are_refused_by_name():
    with pytest.raises(ValueError, match="cannot compare 2 cards with 3"):
        compare(hand("2♠ 2♥"), hand("3♠ 3♥ 4♣"))
