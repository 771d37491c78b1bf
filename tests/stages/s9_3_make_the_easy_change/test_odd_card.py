from showdown import beats


def test_between_equal_pairs_the_higher_odd_card_wins():
    assert beats("9♣ 9♦ K♠", "9♠ 9♥ Q♦")
    assert beats("9♣ 9♦ 5♠", "9♠ 9♥ 4♦")
