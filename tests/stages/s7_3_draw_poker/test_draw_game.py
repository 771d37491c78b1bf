import pytest

from hands import cards, hand
from poker import draw_game

# The first hand, the second hand, and ten cards to draw.
DECK = cards("2♠ 4♠ 6♠ 8♠ 10♥  3♥ 5♥ 7♥ 9♥ J♣  A♦ 2♦ 3♦ 4♦ 5♦ 6♦ 7♦ 8♦ 9♦ joker")


def discarding(text):
    """A player who has already decided."""
    return lambda _hand: cards(text)


def test_the_first_player_gets_the_top_five_cards_and_the_second_the_next_five():
    first, second = draw_game(DECK, discarding(""), discarding(""))
    assert first == hand("2♠ 4♠ 6♠ 8♠ 10♥")
    assert second == hand("3♥ 5♥ 7♥ 9♥ J♣")


def test_discards_are_replaced_from_the_top_of_the_deck():
    first, _ = draw_game(DECK, discarding("4♠ 10♥"), discarding(""))
    assert first == hand("2♠ 6♠ 8♠ A♦ 2♦")


def test_the_first_player_draws_first():
    first, second = draw_game(DECK, discarding("10♥"), discarding("3♥ J♣"))
    assert first == hand("2♠ 4♠ 6♠ 8♠ A♦")
    assert second == hand("5♥ 7♥ 9♥ 2♦ 3♦")


def test_both_players_may_exchange_all_five_cards():
    first, second = draw_game(DECK, discarding("2♠ 4♠ 6♠ 8♠ 10♥"), discarding("3♥ 5♥ 7♥ 9♥ J♣"))
    assert first == hand("A♦ 2♦ 3♦ 4♦ 5♦")
    assert second == hand("6♦ 7♦ 8♦ 9♦ joker")


def test_discards_do_not_return_to_the_deck():
    with pytest.raises(ValueError, match="cannot deal 1 cards from 0"):
        draw_game(DECK[:11], discarding("10♥"), discarding("J♣"))


def test_each_player_is_asked_once_and_sees_only_their_own_hand():
    seen = []

    def watching(held):
        seen.append(held)
        return ()

    draw_game(DECK, watching, watching)
    assert seen == [hand("2♠ 4♠ 6♠ 8♠ 10♥"), hand("3♥ 5♥ 7♥ 9♥ J♣")]


def test_discarding_a_card_that_is_not_held_is_refused_by_name():
    with pytest.raises(ValueError, match="the 3 of hearts is not in the hand"):
        draw_game(DECK, discarding("3♥"), discarding(""))
