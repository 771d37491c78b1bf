"""The steps about a blackjack hand's score, and about a game from a stacked deck."""

import re
from typing import NamedTuple

from cardgames.cards import DECK, JOKER, Cards, from_one_deck, plain, read_cards, show
from kata.adapter.kinds import Number
from kata.errors import KataError
from kata.goals.adapter import Adapter, WrongEnding
from kata.scenarios.steps import phrase
from kata.text import _

CHOICES = {
    "ヒット": "hit",
    "スタンド": "stand",
    "ダブル": "double",
    "ダブルダウン": "double",
    "スプリット": "split",
    "サレンダー": "surrender",
}

NOT_A_CHOICE = _("'{word}' is not a choice: write hit, stand, double, split or surrender.")
RESULTS = _("blackjack: expected the results [{expected}], got [{actual}]")
DEALERS_CARDS = _("blackjack: expected the dealer to end with {expected}, got {actual}")


class BlackjackGame(NamedTuple):
    """The arguments of blackjack."""

    deck: Cards
    choices: tuple[str, ...] = ()
    players: int = 1


@phrase("I score the hand {cards}", "手札 {cards} の点数を数える", gives="the_hand")
def scoring(cards: str) -> Cards:
    return from_one_deck(read_cards(cards))


@phrase("its blackjack score is {score}", "ブラックジャックの点数は {score} 点である")
def its_score_is(kata_adapter: Adapter, the_hand: Cards, score: str) -> None:
    kata_adapter.expect(_number(score), "blackjack_score", _without_joker(the_hand))


@phrase(
    "a blackjack deck stacked with {cards}",
    "ブラックジャックのデッキが上から {cards} の順である",
    gives="the_blackjack_game",
)
def a_stacked_blackjack_deck(cards: str) -> BlackjackGame:
    """Put the other cards below, so that drawing too many is a wrong answer and no crash."""
    top = _without_joker(from_one_deck(read_cards(cards)))
    return BlackjackGame((*top, *(card for card in reversed(DECK) if card not in top)))


@phrase("the table has {count} players?", "プレイヤーは {count} 人である", "the_blackjack_game")
def players_at_the_table(the_blackjack_game: BlackjackGame, count: str) -> BlackjackGame:
    if plain(count) not in ("1", "2", "3"):
        raise KataError(_("A table seats 1 to 3 players, not {count}.").format(count=count))
    return the_blackjack_game._replace(players=int(count))


@phrase("the player chooses {choices}", "プレイヤーが {choices} を選ぶ", "the_blackjack_game")
def the_player_chooses(the_blackjack_game: BlackjackGame, choices: str) -> BlackjackGame:
    chosen = (*the_blackjack_game.choices, *map(_choice, _words(choices)))
    return the_blackjack_game._replace(choices=chosen)


@phrase("the player wins", "プレイヤーの勝ちである")
def the_player_wins(kata_adapter: Adapter, the_blackjack_game: BlackjackGame) -> None:
    the_results_are(kata_adapter, the_blackjack_game, "1")


@phrase("the player loses", "プレイヤーの負けである")
def the_player_loses(kata_adapter: Adapter, the_blackjack_game: BlackjackGame) -> None:
    the_results_are(kata_adapter, the_blackjack_game, "-1")


@phrase("the game is a draw", "勝負は引き分けである")
def the_game_is_a_draw(kata_adapter: Adapter, the_blackjack_game: BlackjackGame) -> None:
    the_results_are(kata_adapter, the_blackjack_game, "0")


@phrase("the (?:result is|results are) {results}", "結果は {results} である")
def the_results_are(kata_adapter: Adapter, the_blackjack_game: BlackjackGame, results: str) -> None:
    expected = ", ".join(map(_number, _words(results)))
    answered, dealer = kata_adapter.answer("blackjack", *the_blackjack_game).split(" / ")
    if (actual := answered.replace(" ", ", ")) != expected:
        # The whole answer, "RESULTS / DEALER'S CARDS", as it would be if this step were right.
        claimed = f"{expected.replace(',', '')} / {dealer}"
        raise WrongEnding(RESULTS.format(expected=expected, actual=actual), claimed)


@phrase("the dealer ends with {cards}", "ディーラーの最後の手札は {cards} である")
def dealer_ends_with(kata_adapter: Adapter, the_blackjack_game: BlackjackGame, cards: str) -> None:
    expected = show(read_cards(cards))
    results, actual = kata_adapter.answer("blackjack", *the_blackjack_game).split(" / ")
    if actual != expected:
        message = DEALERS_CARDS.format(expected=expected, actual=actual)
        raise WrongEnding(message, claimed=f"{results} / {expected}")


def _words(typed: str) -> list[str]:
    return re.findall(r"[^\s,、]+", plain(typed).lower())


def _choice(word: str) -> str:
    if word not in (*CHOICES, *CHOICES.values()):
        raise KataError(NOT_A_CHOICE.format(word=word))
    return CHOICES.get(word, word)


def _number(word: str) -> str:
    if (number := Number().read(plain(word))) is None:
        raise KataError(_("'{word}' is not a number.").format(word=word))
    return number


def _without_joker(cards: Cards) -> Cards:
    if JOKER in cards:
        raise KataError(_("Blackjack has no joker."))
    return cards
