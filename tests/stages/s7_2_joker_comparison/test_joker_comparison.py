from itertools import pairwise

import pytest

from hands import hand
from poker import Category, compare
from showdown import beats


def test_the_categories_run_from_high_card_up_to_five_of_a_kind():
    weakest_first = [
        "K♠ Q♥ 9♠ 7♣ 5♥",
        "J♠ J♥ 4♦ 3♣ 2♣",
        "10♠ 10♥ 9♦ 9♣ 8♠",
        "7♠ 7♥ 7♦ 6♣ 4♠",
        "A♠ 2♥ 3♦ 4♣ 5♣",
        "A♣ 2♣ 3♣ 6♣ 7♣",
        "4♠ 4♥ 4♦ 5♠ 5♥",
        "2♠ 2♥ 2♦ 2♣ 3♠",
        "3♣ 4♣ 5♣ 6♣ joker",
        "10♣ J♣ Q♣ K♣ A♣",
        "2♠ 2♥ 2♦ 2♣ joker",
    ]
    for weaker, stronger in pairwise(weakest_first):
        assert beats(stronger, weaker)


def test_within_a_category_the_joker_loses_whatever_the_ranks():
    assert beats("A♦ A♣ 2♦ 3♣ 4♣", "K♠ joker Q♠ 9♥ 7♠")


def test_strength_starts_with_the_category_and_then_the_joker():
    assert hand("K♠ joker Q♠ 9♥ 7♠").strength == (Category.PAIR.value, 0)
    assert hand("A♦ A♣ 2♦ 3♣ 4♣").strength[:2] == (Category.PAIR.value, 1)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("K♣ 6♦ 4♣ 3♣ 2♣", "Q♠ J♠ 10♠ 9♠ 7♥", id="high card"),
        pytest.param("9♦ 10♣ J♣ Q♣ K♣", "8♥ 9♠ 10♠ J♠ Q♠", id="straight"),
    ],
)
def test_the_top_rank_decides_before_its_suit(stronger, weaker):
    assert beats(stronger, weaker)


def test_the_ace_is_the_weakest_rank():
    assert beats("2♦ 2♣ 3♦ 4♣ 5♣", "A♠ A♥ K♠ Q♠ J♠")


@pytest.mark.parametrize(("better", "worse"), [("♠", "♥"), ("♥", "♦"), ("♦", "♣")])
def test_the_suit_of_the_top_card_decides_before_the_other_cards(better, worse):
    assert beats(f"K{better} 6♦ 4♣ 3♣ 2♣", f"K{worse} Q♠ J♠ 10♠ 8♥")


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("5♦ 5♣ 2♦ 3♣ 6♣", "4♠ 4♥ K♠ Q♠ J♠", id="pair"),
        pytest.param("J♦ J♣ 2♦ 2♣ 3♣", "10♠ 10♥ 9♠ 9♥ K♠", id="two pair"),
        pytest.param("5♥ 5♦ 5♣ 2♣ 3♣", "4♠ 4♥ 4♦ K♠ Q♠", id="three of a kind"),
        pytest.param("5♥ 5♦ 5♣ 2♦ 2♣", "4♠ 4♥ 4♦ K♠ K♥", id="full house"),
        pytest.param("5♠ 5♥ 5♦ 5♣ 2♣", "4♠ 4♥ 4♦ 4♣ K♠", id="four of a kind"),
    ],
)
def test_the_rank_of_the_largest_group_decides(stronger, weaker):
    assert beats(stronger, weaker)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("9♣ 9♠ 2♦ 3♣ 4♣", "9♥ 9♦ K♠ Q♠ J♠", id="pair"),
        pytest.param("9♣ 9♠ 2♦ 2♣ 3♣", "9♥ 9♦ 8♠ 8♥ K♠", id="two pair"),
    ],
)
def test_equal_pairs_go_by_their_better_suit(stronger, weaker):
    assert beats(stronger, weaker)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("2♠ 3♠ 4♠ 5♠ 7♠", "8♥ 9♥ J♥ Q♥ K♥", id="flush"),
        pytest.param("A♥ 2♥ 3♥ 4♥ 5♥", "9♦ 10♦ J♦ Q♦ K♦", id="straight flush"),
        pytest.param("10♦ J♦ Q♦ K♦ A♦", "10♣ J♣ Q♣ K♣ A♣", id="royal flush"),
    ],
)
def test_flushes_go_by_suit_first(stronger, weaker):
    assert beats(stronger, weaker)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("2♠ 3♠ 4♠ 5♠ K♠", "A♠ 9♠ 10♠ J♠ Q♠", id="flush"),
        pytest.param("6♠ 7♠ 8♠ 9♠ 10♠", "A♠ 2♠ 3♠ 4♠ 5♠", id="straight flush"),
    ],
)
def test_flushes_of_one_suit_go_by_the_top_rank(stronger, weaker):
    assert beats(stronger, weaker)


def test_hands_that_share_a_card_are_refused_by_name():
    with pytest.raises(ValueError, match="the K of spades is in both hands"):
        compare(hand("K♠ 6♦ 4♣ 3♣ 2♣"), hand("K♠ Q♠ J♠ 10♠ 8♥"))
