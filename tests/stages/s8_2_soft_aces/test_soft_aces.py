from hands import game, hand


def test_an_ace_scores_eleven_when_that_fits():
    assert hand("A♠ 4♥").score == 15


def test_an_ace_scores_one_when_eleven_would_bust():
    assert hand("4♥ A♠ 10♣").score == 15


def test_an_ace_may_take_the_score_to_21_but_not_to_22():
    assert hand("A♠ K♥").score == 21
    assert hand("A♠ 5♥ 6♣").score == 12


def test_only_one_of_two_aces_scores_eleven():
    assert hand("A♠ A♥").score == 12
    assert hand("A♠ A♥ 9♣").score == 21


def test_an_ace_leaves_room_for_the_other_aces():
    assert hand("A♠ A♥ 10♣").score == 12


def test_every_ace_in_a_bust_hand_scores_one():
    assert hand("A♠ A♥ K♣ Q♦").score == 22


def test_the_dealer_stands_on_a_soft_17():
    assert game("K♠ 8♠, A♥ 6♥, 2♣", "stand").dealer == hand("A♥ 6♥")


def test_a_person_dealt_21_is_not_asked():
    assert game("A♠ K♠, K♥ 9♥").result == 1


def test_a_two_card_21_draws_with_any_other_21():
    assert game("A♠ K♠, K♥ 6♥, 5♣").result == 0
