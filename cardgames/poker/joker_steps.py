"""The steps about the deck, house rules and draw poker.

A When step gives what a Given step does, so the same Then steps can follow either.
"""

from typing import NamedTuple

from cardgames.cards import (
    JOKER,
    Card,
    Cards,
    from_one_deck,
    one_card,
    plain,
    read_cards,
    show,
    with_suit_symbols,
)
from cardgames.functions import call_to
from cardgames.kinds import DRAW, FIRST_WINS, SECOND_WINS, CardList, Comparison
from cardgames.poker.steps import category
from kata.adapter.kinds import DIFFERENCE, Outcome
from kata.errors import KataError
from kata.goals.adapter import Adapter, GoalMissed, WrongEnding
from kata.scenarios.steps import phrase
from kata.text import Text, _

HAND_SIZE = 5

NOT_HELD = _("{card} cannot be discarded: that player was dealt {hand}.")
SHORT_DECK = _("This game needs {needed} cards, and the deck has {count}.")
ENDING = _("draw_poker: expected {expected}, got {actual}")
COUNT = _("expected {expected} different cards, got {different} among {count}: {cards}")
POSITION = _("card {position}: expected {expected}, got {actual}")
TOO_FEW = _("card {position}: expected {expected}, but there are only {count} cards")


@phrase("a fresh deck", "新しいデッキがある", gives="the_cards")
def a_fresh_deck(kata_adapter: Adapter) -> Cards:
    return read_cards(kata_adapter.answer("deck", False))


@phrase("a fresh deck with the joker", "ジョーカー入りの新しいデッキがある", gives="the_cards")
def a_fresh_deck_with_the_joker(kata_adapter: Adapter) -> Cards:
    return read_cards(kata_adapter.answer("deck", True))


@phrase(
    "I deal {count} cards? with seed {seed}", "シード {seed} で {count} 枚配る", gives="the_cards"
)
def dealing(kata_adapter: Adapter, count: str, seed: str) -> Cards:
    return read_cards(kata_adapter.answer("deal", int(count), int(seed)))


@phrase("there are {count} cards, all different", "カードは {count} 枚で、すべて異なる")
def all_different(the_cards: Cards, count: str) -> None:
    held, different = len(the_cards), len(set(the_cards))
    if held != int(count) or different != held:
        raise GoalMissed(
            COUNT.format(expected=count, different=different, count=held, cards=show(the_cards))
        )


@phrase("there is no joker", "ジョーカーは入っていない")
def no_joker(the_cards: Cards) -> None:
    if JOKER in the_cards:
        raise GoalMissed(_("the joker is among the cards: {cards}").format(cards=show(the_cards)))


@phrase("card {position} is {card}", "{position} 枚目のカードは {card} である")
def card_at(the_cards: Cards, position: str, card: str) -> None:
    found = the_cards[int(position) - 1 : int(position)]
    if not found:
        raise GoalMissed(TOO_FEW.format(position=position, expected=card, count=len(the_cards)))
    if found != (one_card(card),):
        raise GoalMissed(POSITION.format(position=position, expected=card, actual=show(found)))


@phrase("seed {seed} deals the same cards", "シード {seed} で配ると同じカードになる")
def the_same_again(kata_adapter: Adapter, the_cards: Cards, seed: str) -> None:
    kata_adapter.expect(show(the_cards), "deal", len(the_cards), int(seed))


@phrase("seed {seed} deals different cards", "シード {seed} で配ると違うカードになる")
def different_again(kata_adapter: Adapter, the_cards: Cards, seed: str) -> None:
    if kata_adapter.answer("deal", len(the_cards), int(seed)) == show(the_cards):
        raise GoalMissed(_("both deals gave {cards}").format(cards=show(the_cards)))


@phrase("dealing {count} cards is refused", "{count} 枚配ろうとするとエラーになる")
def refused(kata_adapter: Adapter, count: str) -> None:
    call = call_to("deal", (int(count), 0))
    if not kata_adapter.raises(call):
        actual = kata_adapter.answer("deal", *call.arguments)
        expected = CardList().say(Outcome.AN_ERROR)
        raise GoalMissed(DIFFERENCE.format(call=call, expected=expected, actual=actual))


@phrase(
    "its long notation is {english} or {japanese}", "長い表記は {japanese} または {english} である"
)
def long_notation_is(kata_adapter: Adapter, the_card: Card, english: str, japanese: str) -> None:
    actual = kata_adapter.answer("long_notation", the_card)
    if actual not in (plain(english), plain(japanese)):
        call, expected = call_to("long_notation", (the_card,)), Text(english, japanese)
        raise GoalMissed(DIFFERENCE.format(call=call, expected=expected, actual=actual))


@phrase("the compact notation of {cards} is {notation}", "{cards} の短い表記は {notation} である")
def compact_notation_is(kata_adapter: Adapter, cards: str, notation: str) -> None:
    expected = with_suit_symbols(notation, "♤♥♧♦")
    kata_adapter.expect(expected, "compact_notation", read_cards(cards))


def _house(hand: Cards) -> str:
    """Return how the adapter's functions begin: the inherited game has house rules too."""
    return "house" if len(hand) == 3 else "joker"


@phrase("by the house rules its category is {name}", "ハウスルールでの役は {name} である")
def its_house_category_is(kata_adapter: Adapter, the_hand: Cards, name: str) -> None:
    kata_adapter.expect(category(name, the_hand), f"{_house(the_hand)}_hand", the_hand)


@phrase("by the house rules the first hand wins", "ハウスルールでは 1人目の勝ちである")
def first_wins_by_house_rules(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(FIRST_WINS, f"{_house(the_two_hands[0])}_compare", *the_two_hands)


@phrase("by the house rules the second hand wins", "ハウスルールでは 2人目の勝ちである")
def second_wins_by_house_rules(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(SECOND_WINS, f"{_house(the_two_hands[0])}_compare", *the_two_hands)


@phrase("by the house rules the hands draw", "ハウスルールでは引き分けである")
def draw_by_house_rules(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(DRAW, f"{_house(the_two_hands[0])}_compare", *the_two_hands)


class DrawGame(NamedTuple):
    """The arguments of draw_poker. A player whom no step mentions keeps every card."""

    deck: Cards
    first_discards: Cards = ()
    second_discards: Cards = ()


@phrase(
    "a poker deck stacked with {cards}",
    "ポーカーのデッキが上から {cards} の順である",
    gives="the_draw_game",
)
def a_stacked_poker_deck(cards: str) -> DrawGame:
    return DrawGame(from_one_deck(read_cards(cards)))


@phrase("the first player discards {cards}", "1人目が {cards} を捨てる", gives="the_draw_game")
def first_discards(the_draw_game: DrawGame, cards: str) -> DrawGame:
    dealt = the_draw_game.deck[:HAND_SIZE]
    return the_draw_game._replace(first_discards=_held(cards, dealt))


@phrase("the second player discards {cards}", "2人目が {cards} を捨てる", gives="the_draw_game")
def second_discards(the_draw_game: DrawGame, cards: str) -> DrawGame:
    dealt = the_draw_game.deck[HAND_SIZE : 2 * HAND_SIZE]
    return the_draw_game._replace(second_discards=_held(cards, dealt))


@phrase("neither player exchanges a card", "どちらもカードを交換しない", gives="the_draw_game")
def nobody_discards(the_draw_game: DrawGame) -> DrawGame:
    return DrawGame(the_draw_game.deck)


@phrase(
    "I move the top {count} cards? to the bottom and deal five each",
    "上の {count} 枚を下に回して、5枚ずつ配る",
    gives="the_draw_game",
)
def cutting_and_dealing(the_cards: Cards, count: str) -> DrawGame:
    return DrawGame(the_cards[int(count) :] + the_cards[: int(count)])


@phrase("the first player ends with {cards}", "1人目の最後の手札は {cards} である")
def first_ends_with(kata_adapter: Adapter, the_draw_game: DrawGame, cards: str) -> None:
    _expect_hand(_played(kata_adapter, the_draw_game), 0, cards)


@phrase("the second player ends with {cards}", "2人目の最後の手札は {cards} である")
def second_ends_with(kata_adapter: Adapter, the_draw_game: DrawGame, cards: str) -> None:
    _expect_hand(_played(kata_adapter, the_draw_game), 1, cards)


@phrase("the showdown goes to the first player", "ショーダウンは 1人目の勝ちである")
def first_takes_the_showdown(kata_adapter: Adapter, the_draw_game: DrawGame) -> None:
    _expect_winner(_played(kata_adapter, the_draw_game), FIRST_WINS)


@phrase("the showdown goes to the second player", "ショーダウンは 2人目の勝ちである")
def second_takes_the_showdown(kata_adapter: Adapter, the_draw_game: DrawGame) -> None:
    _expect_winner(_played(kata_adapter, the_draw_game), SECOND_WINS)


@phrase("I try to deal {count} cards", "{count} 枚配ろうとする", gives="the_count")
def trying_to_deal(count: str) -> str:
    return count


@phrase("the deal is refused", "配れずにエラーになる")
def the_deal_is_refused(kata_adapter: Adapter, the_count: str) -> None:
    refused(kata_adapter, the_count)


def _held(typed: str, dealt: Cards) -> Cards:
    """Read the discards, refusing any not dealt: the adapter is promised legal games."""
    discards = from_one_deck(read_cards(typed))
    for card in discards:
        if card not in dealt:
            raise KataError(NOT_HELD.format(card=show([card]), hand=show(dealt)))
    return discards


def _played(adapter: Adapter, game: DrawGame) -> list[str]:
    """Play the game, and return the first hand, the second hand and the winner."""
    needed = 2 * HAND_SIZE + len(game.first_discards) + len(game.second_discards)
    if len(game.deck) < needed:
        raise KataError(SHORT_DECK.format(needed=needed, count=len(game.deck)))
    return adapter.answer("draw_poker", *game).split(" / ")


def _expect_hand(ending: list[str], seat: int, typed: str) -> None:
    expected, actual = read_cards(typed), ending[seat]
    if sorted(read_cards(actual)) != sorted(expected):
        claimed = " / ".join([*ending[:seat], show(expected), *ending[seat + 1 :]])
        raise WrongEnding(ENDING.format(expected=show(expected), actual=actual), claimed)


def _expect_winner(ending: list[str], expected: str) -> None:
    *hands, actual = ending
    if actual != expected:
        say = Comparison().say
        message = ENDING.format(expected=say(expected), actual=say(actual))
        raise WrongEnding(message, claimed=" / ".join([*hands, expected]))
