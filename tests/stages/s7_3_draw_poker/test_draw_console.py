import io
import runpy
from unittest.mock import Mock

import pytest

from hands import cards
from poker import Category, words
from poker.console import play, read_positions

# The person's hand, the computer's hand, and the cards to draw.
DECK = cards("2♠ 9♥ 5♦ 9♣ K♣  J♠ J♥ 3♦ 3♣ 7♠  joker 4♥ 8♦")


def screen(language, *answers):
    """The lines that a person who gives these answers sees."""
    lines, remaining = [], iter(answers)

    def ask(question):
        lines.append(question)
        return next(remaining)

    play(DECK, language, ask, say=lines.append)
    return lines


def test_a_game_shows_the_hand_asks_once_and_shows_down():
    assert screen("en", "1 3") == [
        "Your hand (pair):",
        "  1: 2 of spades",
        "  2: 9 of hearts",
        "  3: 5 of diamonds",
        "  4: 9 of clubs",
        "  5: K of clubs",
        "Which cards will you exchange? (such as 1 3, or Enter for none) ",
        "The computer exchanges 1 of its cards.",
        "Your hand (three of a kind):",
        "  1: 9 of hearts",
        "  2: 9 of clubs",
        "  3: K of clubs",
        "  4: joker",
        "  5: 4 of hearts",
        "The computer's hand (two pair):",
        "  1: J of spades",
        "  2: J of hearts",
        "  3: 3 of diamonds",
        "  4: 3 of clubs",
        "  5: 8 of diamonds",
        "You win!",
    ]


def test_the_computer_wins_with_the_stronger_hand():
    assert screen("en", "")[-1] == "The computer wins."


def test_the_game_speaks_japanese():
    lines = screen("ja", "1 3")
    assert lines[:2] == ["あなたの手札（ペア）:", "  1: スペードの2"]
    assert lines[-1] == "あなたの勝ちです！"


@pytest.mark.parametrize("category", Category)
def test_every_category_has_a_name_in_both_languages(category):
    assert words.CATEGORIES[category].keys() == {"ja", "en"}


def test_an_unclear_answer_is_asked_for_again():
    lines = screen("en", "6", "1 3")
    assert lines.count("Give numbers from 1 to 5, each at most once.") == 1
    assert lines[-1] == "You win!"


@pytest.mark.parametrize("interruption", [EOFError, KeyboardInterrupt])
def test_an_interruption_is_left_to_the_caller(interruption):
    with pytest.raises(interruption):
        play(DECK, "en", ask=Mock(side_effect=interruption))


@pytest.mark.parametrize("answer", ["1 3", "13", "3,1", " 1, 3 ", "１　３", "1、3", "１，３"])
def test_positions_may_be_typed_in_many_ways(answer):
    assert read_positions(answer) == {1, 3}


def test_all_five_positions_may_be_given():
    assert read_positions("12345") == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("answer", ["", " ", "n", "Ｎ", "No", "いいえ", "なし", "0", "０"])
def test_no_exchange_may_be_typed_in_many_ways(answer):
    assert read_positions(answer) == set()


@pytest.mark.parametrize("answer", ["6", "10", "11", "1-3", "1 x", ",", "y", "はい"])
def test_anything_else_is_unclear(answer):
    assert read_positions(answer) is None


def run_as_a_program(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["poker", *arguments])
    runpy.run_module("poker", run_name="__main__")


@pytest.mark.parametrize(("arguments", "ending"), [([], "勝ちです"), (["en"], "win")])
def test_the_program_plays_in_japanese_unless_told_otherwise(
    monkeypatch, capsys, arguments, ending
):
    monkeypatch.setattr("sys.stdin", io.StringIO("1 3\n"))
    run_as_a_program(monkeypatch, *arguments)
    assert ending in capsys.readouterr().out


@pytest.mark.parametrize("interruption", [EOFError, KeyboardInterrupt])
def test_the_program_leaves_quietly_when_the_person_does(monkeypatch, capsys, interruption):
    monkeypatch.setattr("poker.console.play", Mock(side_effect=interruption))
    run_as_a_program(monkeypatch)
    assert capsys.readouterr().out == "\n"
