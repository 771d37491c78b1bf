import pytest

from poker import Card


def test_notation_is_the_rank_then_the_suit():
    assert Card("♠", "3").notation == "3♠"


@pytest.mark.parametrize("suit", ["♠", "♥", "♣", "♦"])
def test_every_suit_is_written_as_its_symbol(suit):
    assert Card(suit, "J").notation == f"J{suit}"


def test_every_rank_is_written_as_given():
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    assert [Card("♥", rank).notation for rank in ranks] == [f"{rank}♥" for rank in ranks]


@pytest.mark.parametrize("pasted", ["♦\ufe0e", "♦\ufe0f"], ids=["text style", "emoji style"])
def test_a_pasted_suit_is_the_plain_suit(pasted):
    assert Card(pasted, "3") == Card("♦", "3")


def test_an_unknown_suit_is_refused_by_name():
    with pytest.raises(ValueError, match="unknown suit: '★'"):
        Card("★", "3")


def test_an_unknown_rank_is_refused_by_name():
    with pytest.raises(ValueError, match="unknown rank: '1'"):
        Card("♠", "1")
