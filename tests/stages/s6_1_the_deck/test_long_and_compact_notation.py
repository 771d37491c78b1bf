import pytest

from poker import JOKER, Card, compact_notation, long_notation


@pytest.mark.parametrize(
    ("card", "japanese", "english"),
    [
        (Card("♥", "10"), "ハートの10", "10 of hearts"),
        (Card("♠", "K"), "スペードのK", "K of spades"),
        (Card("♣", "2"), "クラブの2", "2 of clubs"),
        (Card("♦", "A"), "ダイヤのA", "A of diamonds"),
        (JOKER, "ジョーカー", "joker"),
    ],
)
def test_the_long_notation_names_the_suit(card, japanese, english):
    assert long_notation(card, "ja") == japanese
    assert long_notation(card, "en") == english


def test_the_compact_notation_runs_cards_together():
    assert compact_notation([Card("♦", "Q"), Card("♥", "2")]) == "Q♦2♥"


def test_the_compact_notation_outlines_the_black_suits():
    assert compact_notation([Card("♠", "3"), Card("♣", "4")]) == "3♤4♧"


def test_a_ten_and_the_joker_take_two_characters_like_every_card():
    assert compact_notation([Card("♥", "10"), JOKER]) == "T♥**"
