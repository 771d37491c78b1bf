import pytest

from poker import Card
from poker.card import RANKS


class TestNotation:
    @pytest.mark.parametrize(
        ("suit", "rank", "notation"),
        [("♠", "3", "3♠"), ("♥", "J", "J♥"), ("♣", "A", "A♣"), ("♦", "10", "10♦")],
    )
    def test_is_the_rank_then_the_suit(self, suit, rank, notation):
        assert Card(suit, rank).notation == notation

    def test_writes_every_rank_as_given(self):
        clubs = "A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣ Q♣ K♣"
        written = {Card("♣", rank).notation for rank in RANKS}
        assert written == set(clubs.split())


class TestEquality:
    def test_cards_of_one_suit_and_rank_are_equal(self):
        assert Card("♦", "3") == Card("♦", "3")

    @pytest.mark.parametrize("pasted", ["♦\ufe0e", "♦\ufe0f"], ids=["text style", "emoji style"])
    def test_a_pasted_suit_is_the_plain_suit(self, pasted):
        assert Card(pasted, "3") == Card("♦", "3")


class TestACardIsRefused:
    @pytest.mark.parametrize(
        ("suit", "rank", "message"),
        [("★", "3", "unknown suit: '★'"), ("♠", "1", "unknown rank: '1'")],
    )
    def test_if_its_suit_or_rank_is_unknown(self, suit, rank, message):
        with pytest.raises(ValueError, match=message):
            Card(suit, rank)
