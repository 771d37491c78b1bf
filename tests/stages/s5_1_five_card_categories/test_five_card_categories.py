import pytest

from hands import hand
from poker import Category


@pytest.mark.parametrize(
    ("cards", "category"),
    [
        ("Q♠ 10♦ 8♥ 5♠ 2♣", Category.HIGH_CARD),
        ("10♠ 10♦ Q♥ 9♠ 7♣", Category.PAIR),
        ("K♠ K♦ 4♥ 4♠ 6♣", Category.TWO_PAIR),
        ("3♠ 3♥ 3♦ 9♣ 5♠", Category.THREE_OF_A_KIND),
        ("6♠ 6♦ 6♥ K♠ K♣", Category.FULL_HOUSE),
        ("5♠ 5♥ 5♦ 5♣ 9♠", Category.FOUR_OF_A_KIND),
    ],
)
def test_the_sizes_of_the_groups_of_one_rank_give_the_category(cards, category):
    assert hand(cards).category is category


def test_groups_count_wherever_their_cards_stand():
    assert hand("K♠ 6♠ K♣ 6♦ 6♥").category is Category.FULL_HOUSE


def test_five_of_one_suit_are_a_flush():
    assert hand("A♠ 10♠ 8♠ 6♠ 4♠").category is Category.FLUSH


def test_four_of_one_suit_are_no_flush():
    assert hand("A♠ 10♠ 8♠ 6♠ 4♥").category is Category.HIGH_CARD


@pytest.mark.parametrize("cards", ["7♠ 6♥ 5♦ 4♣ 3♠", "A♠ K♥ Q♦ J♣ 10♠", "5♠ 4♥ 3♦ 2♣ A♠"])
def test_five_ranks_in_a_row_are_a_straight_with_the_ace_at_either_end(cards):
    assert hand(cards).category is Category.STRAIGHT


def test_a_straight_does_not_wrap_round_the_ace():
    assert hand("3♠ 2♥ A♦ K♣ Q♠").category is Category.HIGH_CARD


def test_a_straight_in_one_suit_is_a_straight_flush():
    assert hand("9♠ 8♠ 7♠ 6♠ 5♠").category is Category.STRAIGHT_FLUSH
