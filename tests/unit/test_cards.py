import pytest

from cardgames.cards import read_cards, show, with_suit_symbols
from kata.errors import KataError


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("A♠ K♠", "A♠ K♠"),
        ("as ks", "A♠ K♠"),
        ("10H,TD", "10♥ 10♦"),
        ("♠A ♥10", "A♠ 10♥"),
        ("♠A♥K", "A♠ K♥"),
        ("Q♦3♤2♥T♧", "Q♦ 3♠ 2♥ 10♣"),
        ("ハートの10、クローバーのK", "10♥ K♣"),
        ("ﾀﾞｲﾔのA", "A♦"),
        ("ＡＳ　１０ｈ", "A♠ 10♥"),
        ("3♦\ufe0e 4♦\ufe0f", "3♦ 4♦"),
        ("10 of hearts, King of Spades", "10♥ K♠"),
        ("joker 2c", "JOKER 2♣"),
        ("**2♧", "JOKER 2♣"),
        ("ジョーカー", "JOKER"),
        ("[Ah Kd]", "A♥ K♦"),
        ("['Ah', 'Kd']", "A♥ K♦"),
        ("「A♥」（K♦）", "A♥ K♦"),
        ("ハートの3とスペードの4。", "3♥ 4♠"),
        ("ダイアの3、ダイアモンドの七", "3♦ 7♦"),
        ("ハートの1 ハートの10 ハートの11 ♠の１３", "A♥ 10♥ J♥ K♠"),
        ("1 of hearts, 12 of clubs", "A♥ Q♣"),
        ("ten of hearts", "10♥"),
        ("The three of spades and the seven of diamonds.", "3♠ 7♦"),
        ("heart 3 & club six", "3♥ 6♣"),
        ("th ad", "10♥ A♦"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert show(read_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "culprit"),
    [
        ("A♠ 1♠", "1♠"),
        ("11♠ 2♥", "11♠"),
        ("♠1 ♥2", "♠1"),
        ("A♠ K", "K"),
        ("♠100", "♠100"),
        ("[ハートの14]", "ハートの14"),
        ("ハートの12♠", "ハートの12♠"),
        ("21 of hearts", "21"),
        ("aces kings", "aces"),
        ("<A♠>", "<A♠>"),
    ],
)
def test_an_unknown_card_is_named(typed, culprit):
    with pytest.raises(KataError, match=f"'{culprit}' is not a card"):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "notation"),
    [("7H", "7♥"), ("１０ｄ", "10♦"), ("js", "J♠"), ("7♡", "7♥"), ("Kクラブ", "K♣")],
)
def test_a_notation_may_be_typed_without_the_symbols(typed, notation):
    assert with_suit_symbols(typed) == notation


def test_letters_stand_for_the_symbols_of_the_notation_in_question():
    assert with_suit_symbols("QD3S**TC", "♤♥♧♦") == "Q♦3♤**T♧"


@pytest.mark.parametrize("wrong", ["♠3", "S3", "3 ♠", "3♤", "j♥", "T♥", "1S"])
def test_a_wrong_notation_is_not_put_right(wrong):
    assert with_suit_symbols(wrong) == wrong
