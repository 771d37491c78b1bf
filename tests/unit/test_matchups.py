import random

import pytest

from cardgames.cards import read_cards
from cardgames.poker.dealing import HandLadder


def ladder_of(*rungs):
    strengths = {read_cards(hand): (n,) for n, hands in enumerate(rungs) for hand in hands}
    return HandLadder(strengths, strengths.get)


def test_two_strengths_that_both_need_one_card_never_meet():
    ladder = ladder_of(["A♠ 2♥", "A♠ 3♥"], ["A♠ 4♥", "A♠ 5♥"])

    assert ladder.matchup(0, 1, random.Random(0)) is None


@pytest.mark.parametrize("seed", range(5))
def test_the_only_two_hands_that_share_no_card_are_found(seed):
    ladder = ladder_of(["A♠ 2♥", "K♦ 3♥"], ["A♠ 3♥", "A♠ 4♥"])

    first, second = ladder.matchup(0, 1, random.Random(seed))

    assert set(first) == set(read_cards("K♦ 3♥"))
    assert set(second) == set(read_cards("A♠ 4♥"))
