from itertools import pairwise

import pytest

from hands import hand
from poker import compare
from showdown import beats

ONE_OF_EACH_CATEGORY_STRONGEST_FIRST = [
    "6♠ 5♠ 4♠ 3♠ 2♠",
    "7♠ 7♥ 7♦ 7♣ 2♥",
    "8♠ 8♥ 8♦ 2♠ 2♦",
    "9♣ 7♣ 5♣ 4♣ 2♣",
    "10♠ 9♥ 8♦ 7♦ 6♠",
    "J♠ J♥ J♦ 3♣ 2♠",
    "Q♠ Q♥ 3♦ 3♥ 2♥",
    "K♠ K♥ 4♦ 3♣ 2♠",
    "A♠ K♦ Q♥ J♣ 9♠",
]


@pytest.mark.parametrize(
    ("stronger", "weaker"), list(pairwise(ONE_OF_EACH_CATEGORY_STRONGEST_FIRST))
)
def test_the_higher_category_wins_whatever_the_ranks(stronger, weaker):
    assert beats(stronger, weaker)


def test_a_full_house_goes_by_its_three_not_its_pair():
    assert beats("4♠ 4♥ 4♦ 2♠ 2♥", "3♠ 3♥ 3♦ A♠ A♥")


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        pytest.param("K♠ K♥ 2♠ 2♥ 3♦", "Q♠ Q♥ J♠ J♥ A♦", id="higher pair"),
        pytest.param("K♠ K♥ 5♠ 5♥ 2♦", "K♦ K♣ 4♠ 4♥ A♦", id="lower pair"),
        pytest.param("K♠ K♥ 5♠ 5♥ 3♦", "K♦ K♣ 5♦ 5♣ 2♦", id="odd card"),
    ],
)
def test_two_pairs_go_by_the_pairs_then_the_odd_card(stronger, weaker):
    assert beats(stronger, weaker)


def test_the_last_kicker_can_decide():
    assert beats("9♠ 9♥ K♠ 7♥ 3♦", "9♦ 9♣ K♥ 7♠ 2♦")


def test_five_down_to_the_ace_is_the_weakest_straight():
    assert beats("6♠ 5♥ 4♦ 3♣ 2♠", "5♠ 4♥ 3♦ 2♣ A♠")


def test_equal_ranks_draw_whatever_the_suits():
    assert compare(hand("A♠ J♠ 8♠ 5♠ 2♠"), hand("A♥ J♥ 8♥ 5♥ 2♥")) == 0
