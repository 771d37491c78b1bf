import json

import pytest

from cardgames.cards import JOKER, read_cards


def judged(kata, *arguments):
    return json.loads(kata("judge", "--json", *arguments).out)


def test_deal_gives_five_cards_that_repeat_for_a_seed(kata):
    cards = read_cards(kata("deal", "--seed", 7).out)
    assert len(set(cards)) == 5
    assert cards == read_cards(kata("deal", "--seed", 7).out)
    assert cards != read_cards(kata("deal", "--seed", 8).out)


@pytest.mark.parametrize(("form", "lines"), [("short", 1), ("long", 53), ("compact", 1)])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_format_writes_the_same_cards(kata, form, lines, language):
    whole_deck = ["deal", 53, "--joker", "--seed", 1]
    written = kata(*whole_deck, "--format", form, "--lang", language).out
    assert len(written.splitlines()) == lines
    assert JOKER in read_cards(written)
    assert read_cards(written) == read_cards(kata(*whole_deck).out)


def test_dealing_more_than_the_deck_is_refused(kata):
    run = kata("deal", 53)
    assert run.status == 2
    assert "53" in run.err
    assert "52" in run.err


def test_judge_gives_categories_the_winner_and_the_rule(kata):
    assert judged(kata, "2s 2h 4d", "３♠,3♥\ufe0f,2♢") == {
        "format": 1,
        "rules": "standard",
        "hands": [
            {"cards": "2♠ 2♥ 4♦", "category": "pair"},
            {"cards": "3♠ 3♥ 2♦", "category": "pair"},
        ],
        "winners": [2],
        "rule": "pair-rank",
    }


@pytest.mark.parametrize(
    ("arguments", "winners", "rule"),
    [
        (["as ks"], [], None),
        (["as", "ks"], [], None),
        (["as 2h", "2s 3h"], [2], "ace-low-is-weakest"),
        (["9s 5h", "3s 7h", "9d 5c"], [1, 3], "draw"),
        (["ks 5h", "3s 3h", "4d 4c"], [3], "pair-rank"),
        (["as ah 2c 5d 9d", "2s 2h 3c 4d 8d"], [1], "pair-rank"),
        (["as ah 2c 5d 9d", "2s 2h 3c 4d 8d", "--rules", "joker"], [2], "pair-tie"),
        (["joker kh 2c 5d 9d", "2s 2h 3c 4d 8d", "--rules", "joker"], [2], "joker-loses-ties"),
    ],
)
def test_the_rule_is_the_one_between_the_best_two(kata, arguments, winners, rule):
    verdict = judged(kata, *arguments)
    assert verdict["winners"] == winners
    assert verdict["rule"] == rule


def test_judge_reads_hands_as_people_write_them(kata):
    verdict = judged(kata, "[Ah Kd]", "ハートの3とダイアの1", "ten of hearts and two of clubs")
    assert [hand["cards"] for hand in verdict["hands"]] == ["A♥ K♦", "3♥ A♦", "10♥ 2♣"]


def test_judge_names_each_hand_in_a_draw(kata):
    hands = ["9s 5s", "2c 7d", "9h 5h"]
    assert "Hands 1 and 3 draw." in kata("judge", *hands).out
    assert "1人目と3人目の引き分けです。" in kata("judge", *hands, "--lang", "ja").out


def test_five_cards_have_their_display_names(kata):
    hands = ["5s 5h 5d 5c 9s", "ks kd 4h 4s 6c"]
    assert "Quads" in kata("judge", *hands).out
    assert "Two pairs" in kata("judge", *hands).out
    assert "フォーカード" in kata("judge", *hands, "--lang", "ja").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["as ks", "2h 1x"], "hand 2: '1x' is not a card"),
        (["as as"], "A♠ is given twice, in hand 1."),
        (["as ks", "♠A 2h"], "A♠ is given twice, in hands 1 and 2."),
        (["as ks", "2h 3h 4h"], "hand 1 has 2 cards and hand 2 has 3"),
        (["as ks qs js"], "not 4"),
        ([""], "not 0"),
        (["joker as ks qs js"], "--rules joker"),
        (["as ks", "--rules", "joker"], "5 cards, not 2"),
    ],
)
def test_bad_hands_get_an_error_that_points_at_the_cause(kata, arguments, cause):
    run = kata("judge", *arguments)
    assert run.status == 2
    assert cause in run.err
