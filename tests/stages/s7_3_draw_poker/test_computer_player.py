import pytest

from hands import cards, hand
from poker.computer import choose_discards


@pytest.mark.parametrize("text", ["4♠ 5♦ 6♠ 7♥ 8♥", "A♦ 5♦ 7♦ J♦ joker"])
def test_a_straight_or_better_is_kept_whole(text):
    assert choose_discards(hand(text)) == ()


@pytest.mark.parametrize(
    ("text", "discards"),
    [
        pytest.param("4♠ 4♥ 5♦ 9♣ K♣", "5♦ 9♣ K♣", id="pair"),
        pytest.param("5♥ 5♦ 7♠ J♥ J♣", "7♠", id="two pair"),
        pytest.param("A♠ 3♠ 3♦ 3♣ 5♥", "A♠ 5♥", id="three of a kind"),
    ],
)
def test_groups_of_one_rank_are_kept(text, discards):
    assert choose_discards(hand(text)) == cards(discards)


def test_one_card_is_drawn_to_four_of_a_flush():
    assert choose_discards(hand("2♦ 5♦ K♠ 7♦ J♦")) == cards("K♠")


def test_one_card_is_drawn_to_four_of_a_straight():
    assert choose_discards(hand("4♠ 5♦ K♠ 6♣ 7♥")) == cards("K♠")


def test_a_flush_is_a_better_hope_than_a_straight():
    assert choose_discards(hand("4♠ 5♦ 6♦ 7♦ K♦")) == cards("4♠")


def test_a_pair_is_not_broken_up_in_hope_of_a_flush():
    assert choose_discards(hand("2♦ 2♠ 5♦ 7♦ J♦")) == cards("5♦ 7♦ J♦")


def test_with_nothing_to_build_on_only_the_top_card_is_kept():
    assert choose_discards(hand("A♠ 4♥ Q♦ 7♣ 9♥")) == cards("A♠ 4♥ 7♣ 9♥")


@pytest.mark.parametrize(
    ("text", "discards"),
    [
        pytest.param("joker 4♠ 4♥ 9♣ K♣", "9♣ K♣", id="with a group"),
        pytest.param("joker 2♦ 7♦ J♦ K♠", "K♠", id="as one of four to a flush"),
        pytest.param("joker A♠ 4♥ 8♣ K♦", "A♠ 4♥ 8♣", id="with the top card"),
    ],
)
def test_the_joker_is_always_kept(text, discards):
    assert choose_discards(hand(text)) == cards(discards)
