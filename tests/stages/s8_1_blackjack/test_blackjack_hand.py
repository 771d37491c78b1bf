import pytest

from hands import hand


@pytest.mark.parametrize("number", range(2, 11))
def test_a_number_card_scores_its_number(number):
    assert hand(f"{number}♠").score == number


@pytest.mark.parametrize("face", ["J♠", "Q♠", "K♠"])
def test_a_face_card_scores_ten(face):
    assert hand(face).score == 10


def test_an_ace_scores_one():
    assert hand("A♠ 4♥").score == 5


def test_a_hand_scores_the_sum_of_its_cards():
    assert hand("7♥ 8♣ K♠").score == 25


def test_a_hand_is_bust_above_21():
    assert not hand("K♠ 9♥ 2♣").is_bust
    assert hand("K♠ 9♥ 3♣").is_bust


def test_the_score_nearer_21_wins():
    assert hand("K♠ 9♠").result_against(hand("K♥ 8♥")) == 1
    assert hand("K♠ 8♠").result_against(hand("K♥ 9♥")) == -1


def test_equal_scores_draw():
    assert hand("K♠ 8♠").result_against(hand("9♥ 9♣")) == 0


def test_any_score_beats_a_bust_dealer():
    assert hand("2♠ 3♠").result_against(hand("K♥ 6♥ 6♣")) == 1


def test_a_bust_hand_loses_even_to_a_bust_dealer():
    assert hand("K♠ 6♠ 6♦").result_against(hand("K♥ 6♥ 6♣")) == -1
