import pytest

from hands import hand
from poker import Category


def test_two_cards_of_one_rank_are_a_pair():
    assert hand("3♠ 3♥").category is Category.PAIR


def test_two_cards_of_one_suit_are_a_flush():
    assert hand("3♠ 7♠").category is Category.FLUSH


def test_two_unrelated_cards_are_a_high_card():
    assert hand("3♠ 7♥").category is Category.HIGH_CARD


@pytest.mark.parametrize(("cards", "count"), [("3♠", 1), ("3♠ 5♠ 7♠ 9♠", 4)])
def test_a_wrong_number_of_cards_is_refused_by_name(cards, count):
    with pytest.raises(ValueError, match=f"cards, not {count}"):
        hand(cards)


def test_a_card_held_twice_is_refused_by_name():
    with pytest.raises(ValueError, match="3♠ is in the hand twice"):
        hand("3♠ 3♠")
