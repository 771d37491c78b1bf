from dataclasses import FrozenInstanceError

import pytest

from hands import cards, choosing, game, hand
from poker import Hand, deal_table, play_out


def test_the_person_gets_the_top_two_cards_and_the_dealer_the_next_two():
    table = deal_table(cards("7♥ 8♣, Q♦ 2♦, 5♠"))
    assert table.person == hand("7♥ 8♣")
    assert table.dealer == hand("Q♦ 2♦")
    assert table.deck == cards("5♠")


def test_a_person_who_stands_plays_the_cards_dealt():
    assert game("K♠ 9♠, K♥ 8♥", "stand").result == 1


def test_each_hit_draws_the_top_card():
    seen: list[Hand] = []
    table = deal_table(cards("2♠ 3♠, K♥ 8♥, 4♠ 5♠"))
    play_out(table, choosing("hit", "hit", "stand"), watch=seen.append)
    assert seen == [hand("2♠ 3♠ 4♠"), hand("2♠ 3♠ 4♠ 5♠")]


def test_the_person_is_asked_at_20_but_not_at_21():
    player = choosing("hit")
    play_out(deal_table(cards("K♠ Q♠, K♥ 8♥, A♠")), player)
    player.assert_called_once_with(hand("K♠ Q♠"))


def test_the_dealer_draws_on_16():
    assert game("K♠ 9♠, K♥ 6♥, 2♣", "stand").dealer == hand("K♥ 6♥ 2♣")


def test_the_dealer_stands_on_17():
    assert game("K♠ 9♠, K♥ 7♥, 2♣", "stand").dealer == hand("K♥ 7♥")


def test_the_dealer_draws_as_often_as_it_takes():
    assert game("K♠ 9♠, 2♥ 3♥, 4♣ 5♣ 6♣ 7♣", "stand").dealer == hand("2♥ 3♥ 4♣ 5♣ 6♣")


def test_the_dealer_draws_after_the_person():
    outcome = game("7♥ 8♣, Q♦ 2♦, 5♠ K♥", "hit", "stand")
    assert outcome.dealer == hand("Q♦ 2♦ K♥")
    assert outcome.result == 1


def test_a_bust_person_loses_before_the_dealer_draws():
    outcome = game("K♠ 6♠, K♥ 6♥, 6♣ Q♣", "hit")
    assert outcome.dealer == hand("K♥ 6♥")
    assert outcome.result == -1


def test_hands_tables_and_outcomes_cannot_be_changed():
    table = deal_table(cards("K♠ 9♠, K♥ 8♥"))
    outcome = play_out(table, choosing("stand"))
    with pytest.raises(FrozenInstanceError):
        table.person.cards = ()  # type: ignore[misc]
    with pytest.raises(FrozenInstanceError):
        table.deck = ()  # type: ignore[misc]
    with pytest.raises(FrozenInstanceError):
        outcome.dealer = table.person  # type: ignore[misc]
