from unittest.mock import Mock

import pytest

from hands import cards, questions, run_program, screen
from poker import Choice, fresh_deck
from poker.console import play, read_choice

DECK = "7♥ 8♣, Q♦ 2♦, 5♠ K♥"


def test_a_game_is_told_card_by_card():
    assert screen(DECK, "y", "n") == [
        "Blackjack begins.",
        "You draw the 7 of hearts.",
        "You draw the 8 of clubs.",
        "The dealer draws the Q of diamonds.",
        "The dealer's second card is face down.",
        "Your score is 15.",
        "You draw the 5 of spades.",
        "Your score is 20.",
        "The dealer's second card was the 2 of diamonds.",
        "The dealer's score is 12.",
        "The dealer draws the K of hearts.",
        "You have 20, and the dealer has 22.",
        "You win!",
        "Blackjack is over.",
    ]


def test_the_person_is_asked_yes_or_no():
    assert questions(DECK, "y", "n")[-1] == "Draw a card? (Y/N) "


def test_a_loss_and_a_draw_are_announced_too():
    assert "You lose." in screen("K♠ 8♠, K♥ 9♥", "n")
    assert "It is a draw." in screen("K♠ 9♠, K♥ 9♥", "n")


def test_the_game_speaks_japanese():
    assert "あなたはハートの7を引きました。" in screen(DECK, "y", "n", language="ja")
    assert questions(DECK, "y", "n", language="ja")[-1] == "カードを引きますか？（Y/N） "


@pytest.mark.parametrize("answer", ["y", "Y", "Ｙ", " yes ", "はい"])
def test_yes_may_be_typed_in_many_ways(answer):
    assert read_choice(answer) is Choice.HIT


@pytest.mark.parametrize("answer", ["n", "N", "ｎ", "No", "いいえ"])
def test_no_may_be_typed_in_many_ways(answer):
    assert read_choice(answer) is Choice.STAND


@pytest.mark.parametrize("unclear", ["", "ye", "yn", "1"])
def test_an_unclear_answer_is_asked_for_again(unclear):
    lines = screen(DECK, unclear, "y", "n")
    assert lines.count("Answer with one of the letters shown.") == 1
    assert "You win!" in lines


@pytest.mark.parametrize("interruption", [EOFError, KeyboardInterrupt])
def test_an_interruption_is_left_to_the_caller(interruption):
    with pytest.raises(interruption):
        play(cards(DECK), "en", ask=Mock(side_effect=interruption))


@pytest.mark.parametrize(("arguments", "language"), [([], "ja"), (["ja"], "ja"), (["en"], "en")])
def test_the_program_shuffles_and_speaks_japanese_unless_told(monkeypatch, arguments, language):
    monkeypatch.setattr("poker.console.play", fake_play := Mock())
    run_program(monkeypatch, *arguments)
    deck, spoken = fake_play.call_args.args
    assert set(deck) == set(fresh_deck())
    assert deck != fresh_deck()
    assert spoken == language


@pytest.mark.parametrize("interruption", [EOFError, KeyboardInterrupt])
def test_the_program_leaves_quietly_when_the_person_does(monkeypatch, capsys, interruption):
    monkeypatch.setattr("poker.console.play", Mock(side_effect=interruption))
    run_program(monkeypatch)
    assert capsys.readouterr().out == "\n"
