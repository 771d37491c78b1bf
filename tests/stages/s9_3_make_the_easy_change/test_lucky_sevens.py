from showdown import beats


def test_sevens_are_the_strongest_pair():
    assert beats("7♠ 7♥ 2♦", "A♠ A♥ K♦")


def test_sevens_are_the_strongest_three_of_a_kind():
    assert beats("7♠ 7♥ 7♦", "A♠ A♥ A♦")


def test_a_pair_of_sevens_still_loses_to_a_straight():
    assert beats("2♠ 3♥ 4♦", "7♠ 7♥ A♦")


def test_a_single_seven_is_not_lucky():
    assert beats("K♠ 8♥ 2♦", "K♥ 7♠ 2♣")
    assert beats("9♠ 9♥ 8♦", "9♣ 9♦ 7♠")
