import pytest

from hands import hand
from poker import Category


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("2♠ 4♥ 5♠ 9♣ J♥", Category.HIGH_CARD),
        ("4♠ 4♥ 5♦ 9♣ K♣", Category.PAIR),
        ("5♥ 5♦ 7♠ J♥ J♣", Category.TWO_PAIR),
        ("A♠ 3♠ 3♦ 3♣ 5♥", Category.THREE_OF_A_KIND),
        ("2♠ 2♦ 2♣ 10♥ 10♣", Category.FULL_HOUSE),
        ("4♠ 4♥ 4♦ 4♣ K♦", Category.FOUR_OF_A_KIND),
    ],
)
def test_groups_of_one_rank_name_the_category(text, category):
    assert hand(text).category == category


def test_five_cards_of_one_suit_are_a_flush():
    assert hand("A♦ 5♦ 7♦ J♦ Q♦").category == Category.FLUSH


def test_four_cards_of_one_suit_are_not_a_flush():
    assert hand("A♦ 5♦ 7♦ J♦ Q♥").category == Category.HIGH_CARD


@pytest.mark.parametrize("text", ["7♥ 4♠ 8♥ 6♠ 5♦", "A♠ 2♦ 3♠ 4♥ 5♥", "9♠ 10♦ J♠ Q♥ K♥"])
def test_five_ranks_in_a_row_are_a_straight(text):
    assert hand(text).category == Category.STRAIGHT


def test_a_straight_has_no_gap():
    assert hand("4♠ 5♦ 6♠ 7♥ 9♥").category == Category.HIGH_CARD


def test_a_straight_repeats_no_rank():
    assert hand("4♠ 5♦ 5♠ 7♥ 8♥").category == Category.PAIR


@pytest.mark.parametrize("text", ["10♠ J♦ Q♠ K♥ A♥", "J♠ Q♦ K♠ A♥ 2♥"])
def test_the_ace_does_not_follow_the_king(text):
    assert hand(text).category == Category.HIGH_CARD


@pytest.mark.parametrize("text", ["7♦ 8♦ 9♦ 10♦ J♦", "9♦ 10♦ J♦ Q♦ K♦"])
def test_a_straight_in_one_suit_is_a_straight_flush(text):
    assert hand(text).category == Category.STRAIGHT_FLUSH


def test_ten_to_king_and_the_ace_in_one_suit_are_a_royal_flush():
    assert hand("A♣ 10♣ J♣ Q♣ K♣").category == Category.ROYAL_FLUSH


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("joker 2♠ 5♦ 9♥ K♣", Category.PAIR),
        ("joker A♠ A♦ 5♥ 9♣", Category.THREE_OF_A_KIND),
        ("joker A♠ A♦ 9♥ 9♣", Category.FULL_HOUSE),
        ("joker A♠ A♦ A♣ 9♣", Category.FOUR_OF_A_KIND),
        ("J♠ J♥ J♦ J♣ joker", Category.FIVE_OF_A_KIND),
    ],
)
def test_the_joker_joins_the_largest_group(text, category):
    assert hand(text).category == category


@pytest.mark.parametrize("text", ["4♠ 5♦ joker 7♥ 8♥", "4♠ 5♦ 6♠ 7♥ joker", "joker 10♠ J♦ Q♠ K♥"])
def test_the_joker_fills_a_gap_or_an_end_of_a_straight(text):
    assert hand(text).category == Category.STRAIGHT


@pytest.mark.parametrize("text", ["4♠ 5♦ joker 7♥ 9♥", "joker J♦ Q♠ K♥ A♥"])
def test_the_joker_neither_fills_two_gaps_nor_joins_the_king_to_the_ace(text):
    assert hand(text).category == Category.PAIR


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("A♦ 5♦ 7♦ J♦ joker", Category.FLUSH),
        ("7♦ 8♦ joker 10♦ J♦", Category.STRAIGHT_FLUSH),
        ("A♣ 10♣ joker Q♣ K♣", Category.ROYAL_FLUSH),
    ],
)
def test_the_joker_takes_the_suit_of_the_other_four(text, category):
    assert hand(text).category == category


def test_the_joker_prefers_a_royal_flush_to_a_straight_flush():
    assert hand("10♣ J♣ Q♣ K♣ joker").category == Category.ROYAL_FLUSH


@pytest.mark.parametrize(("text", "count"), [("2♠ 4♥ 5♠ 9♣", 4), ("2♠ 4♥ 5♠ 9♣ J♥ joker", 6)])
def test_a_wrong_number_of_cards_is_refused_by_name(text, count):
    with pytest.raises(ValueError, match=f"a hand has 5 cards, not {count}"):
        hand(text)


@pytest.mark.parametrize(
    ("text", "name"), [("2♠ 4♥ 5♠ 9♣ 4♥", "4 of hearts"), ("2♠ 4♥ 5♠ joker joker", "joker")]
)
def test_a_card_held_twice_is_refused_by_name(text, name):
    with pytest.raises(ValueError, match=f"the {name} is in the hand twice"):
        hand(text)
