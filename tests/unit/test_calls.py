from cardgames.calls import compares_hands
from cardgames.functions import FUNCTIONS, call_to


def test_only_the_comparisons_compare_hands():
    comparing = [name for name in FUNCTIONS if compares_hands(call_to(name, ()))]

    assert comparing == ["compare", "joker_compare", "house_compare"]
