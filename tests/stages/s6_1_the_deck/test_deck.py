from collections import Counter

import pytest

from poker import JOKER, Card, deal, fresh_deck, fresh_deck_with_joker, shuffled


def test_a_deck_holds_52_different_cards():
    assert len(fresh_deck()) == len(set(fresh_deck())) == 52


def test_a_fresh_deck_runs_from_two_to_ace_within_a_suit():
    hearts = " ".join(card.notation for card in fresh_deck()[:13])
    assert hearts == "2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥"


def test_a_fresh_deck_runs_hearts_diamonds_clubs_spades():
    assert [card.suit for card in fresh_deck()[::13]] == ["♥", "♦", "♣", "♠"]


def test_the_joker_comes_last():
    assert fresh_deck_with_joker() == (*fresh_deck(), JOKER)


def test_shuffling_keeps_every_card():
    assert Counter(shuffled(fresh_deck(), seed=1)) == Counter(fresh_deck())


def test_the_seed_decides_the_order():
    assert shuffled(fresh_deck(), seed=1) == shuffled(fresh_deck(), seed=1)
    assert shuffled(fresh_deck(), seed=1) != shuffled(fresh_deck(), seed=2)


def test_every_order_is_about_as_likely():
    # Swapping each position with any position gives some orders 889 and others 1,111.
    orders = Counter(shuffled("abc", seed) for seed in range(6000))
    assert list(orders.values()) == pytest.approx([1000] * 6, abs=90)


def test_dealing_takes_from_the_top_and_leaves_the_rest():
    dealt, rest = deal(fresh_deck(), 2)
    assert dealt == (Card("♥", "2"), Card("♥", "3"))
    assert dealt + rest == fresh_deck()


def test_five_cards_are_dealt_by_default():
    dealt, _ = deal(fresh_deck())
    assert len(dealt) == 5


def test_no_cards_or_the_whole_deck_may_be_dealt():
    assert deal(fresh_deck(), 0) == ((), fresh_deck())
    assert deal(fresh_deck(), 52) == (fresh_deck(), ())


def test_the_joker_is_dealt_like_any_other_card():
    dealt, _ = deal(fresh_deck_with_joker(), 53)
    assert JOKER in dealt


@pytest.mark.parametrize("count", [53, -1])
def test_an_impossible_count_is_refused_by_name(count):
    with pytest.raises(ValueError, match=f"cannot deal {count} cards from 52"):
        deal(fresh_deck(), count)
