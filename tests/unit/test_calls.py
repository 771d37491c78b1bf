from kata.adapter.call import FUNCTIONS, Call


def test_only_the_comparisons_compare_hands():
    comparing = [name for name in FUNCTIONS if Call(name, ()).compares_hands]

    assert comparing == ["compare", "joker_compare", "house_compare"]
