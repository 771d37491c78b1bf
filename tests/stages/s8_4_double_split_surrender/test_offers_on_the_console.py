import pytest

from hands import questions, screen
from poker import Choice
from poker.console import read_choice

EIGHTS = "8♠ 8♣, K♥ 7♥, 2♦ 9♦ 5♦"


def test_each_question_lists_what_is_on_offer():
    assert questions(EIGHTS, "p", "y", "n", "n") == [
        "Draw a card? (Y/N, D: double, P: split, R: surrender) ",
        "Draw a card? (Y/N, D: double) ",
        "Draw a card? (Y/N) ",
        "Draw a card? (Y/N, D: double) ",
    ]


def test_the_offers_are_in_japanese_too():
    assert questions(EIGHTS, "n", language="ja") == [
        "カードを引きますか？（Y/N、D: ダブル、P: スプリット、R: サレンダー） "
    ]


@pytest.mark.parametrize(
    ("choice", "answers"),
    [
        (Choice.DOUBLE, ["d", "double", "ダブル"]),
        (Choice.SPLIT, ["p", "split", "スプリット"]),
        (Choice.SURRENDER, ["r", "surrender", "サレンダー"]),
    ],
)
def test_an_offer_is_taken_by_its_letter_or_its_name(choice, answers):
    assert {read_choice(answer) for answer in answers} == {choice}


def test_an_answer_that_is_not_on_offer_is_asked_for_again():
    assert screen("K♠ 9♠, K♥ 8♥", "p", "n").count("Answer with one of the letters shown.") == 1


def test_split_hands_are_played_one_after_the_other():
    lines = screen(EIGHTS, "p", "y", "n", "n")
    assert [line for line in lines if line.startswith(("Now", "You draw"))] == [
        "You draw the 8 of spades.",
        "You draw the 8 of clubs.",
        "Now the hand with the 8 of spades.",
        "You draw the 2 of diamonds.",
        "You draw the 9 of diamonds.",
        "Now the hand with the 8 of clubs.",
        "You draw the 5 of diamonds.",
    ]


def test_each_split_hand_is_told_its_result():
    assert screen(EIGHTS, "p", "y", "n", "n")[-5:-1] == [
        "You have 19, and the dealer has 17.",
        "You win!",
        "You have 13, and the dealer has 17.",
        "You lose.",
    ]


def test_the_result_says_what_became_of_the_stake():
    assert "You win twice your stake!" in screen("6♠ 5♠, K♥ 8♥, 9♣", "d")
    assert "You lose twice your stake." in screen("6♠ 5♠, K♥ 8♥, 2♣", "d")
    assert "You give up half your stake." in screen("K♠ 6♠, K♥ 8♥", "r")
