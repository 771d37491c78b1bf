from unittest.mock import Mock

import pytest

from hands import cards, game, hand, run_program, screen
from poker import deal_table


def test_each_seat_gets_two_cards_in_turn_and_the_dealer_last():
    table = deal_table(cards("2♠ 3♠, 4♥ 5♥, 6♣ 7♣, 8♦ 9♦"), players=3)
    assert table.person == hand("2♠ 3♠")
    assert table.computers == (hand("4♥ 5♥"), hand("6♣ 7♣"))
    assert table.dealer == hand("8♦ 9♦")


@pytest.mark.parametrize("players", [0, 4])
def test_an_impossible_number_of_players_is_refused_by_name(players):
    with pytest.raises(ValueError, match=f"a table seats 1 to 3 players, not {players}"):
        deal_table(cards("2♠ 3♠, 4♥ 5♥"), players)


def test_each_player_has_a_result_of_their_own():
    assert game("K♠ 9♠, K♥ 8♥, K♣ 7♣, K♦ 8♦", "stand", players=3).results == (1, 0, -1)


def test_the_computer_draws_on_16_and_stands_on_17():
    outcome = game("K♠ 9♠, K♥ 6♥, K♣ 7♣, K♦ 8♦, 4♥ 2♣", "stand", players=3)
    assert outcome.computers == (hand("K♥ 6♥ 4♥"), hand("K♣ 7♣"))


def test_turns_go_in_seat_order_and_the_dealer_last():
    outcome = game("K♠ 5♠, K♥ 5♥, K♣ 5♣, K♦ 5♦, 2♠ 3♥ 4♣ 6♦", "hit", "stand", players=3)
    assert outcome.computers == (hand("K♥ 5♥ 3♥"), hand("K♣ 5♣ 4♣"))
    assert outcome.dealer == hand("K♦ 5♦ 6♦")


def test_the_dealer_plays_on_when_only_the_person_is_bust():
    outcome = game("K♠ 6♠, K♥ 7♥, K♦ 6♦, Q♠ Q♦", "hit", players=2)
    assert outcome.dealer.is_bust
    assert outcome.results == (-1, 1)


def test_the_dealer_plays_on_when_only_the_computer_is_bust():
    assert game("K♠ 2♠, K♥ 6♥, K♦ 6♦, Q♥ Q♦", "stand", players=2).results == (1, -1)


def test_the_dealer_does_not_draw_when_everyone_is_bust():
    outcome = game("K♠ 6♠, K♥ 6♥, K♦ 6♦, Q♠ Q♥ Q♦", "hit", players=2)
    assert outcome.dealer == hand("K♦ 6♦")
    assert outcome.results == (-1, -1)


def test_the_console_tells_each_computers_cards_and_result():
    lines = screen("K♠ 9♠, K♥ 6♥, K♣ 7♣, K♦ 8♦, 4♥", "n", players=3)
    assert [line for line in lines if line.startswith("Player")] == [
        "Player 2 draws the K of hearts.",
        "Player 2 draws the 6 of hearts.",
        "Player 3 draws the K of clubs.",
        "Player 3 draws the 7 of clubs.",
        "Player 2 draws the 4 of hearts.",
        "Player 2 wins on 20.",
        "Player 3 loses on 17.",
    ]


def test_a_computers_draw_is_announced_too():
    assert "Player 2 has a draw on 18." in screen("K♠ 9♠, K♥ 8♥, K♦ 8♦", "n", players=2)


@pytest.mark.parametrize(("arguments", "players"), [([], 1), (["--players", "3"], 3)])
def test_the_program_seats_one_player_unless_told(monkeypatch, arguments, players):
    monkeypatch.setattr("poker.console.play", fake_play := Mock())
    run_program(monkeypatch, *arguments)
    assert fake_play.call_args.kwargs == {"players": players}
