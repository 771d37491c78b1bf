from poker import Card


def test_two_spades_have_the_same_suit():
    assert Card("♠", "3").has_same_suit(Card("♠", "A"))


def test_a_spade_and_a_heart_do_not_have_the_same_suit():
    assert not Card("♠", "3").has_same_suit(Card("♥", "A"))


def test_two_aces_have_the_same_rank():
    assert Card("♠", "A").has_same_rank(Card("♥", "A"))


def test_a_three_and_an_ace_do_not_have_the_same_rank():
    assert not Card("♠", "3").has_same_rank(Card("♠", "A"))
