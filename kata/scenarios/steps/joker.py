from typing import NamedTuple

from kata.adapter.fixture import Adapter
from kata.adapter.kinds import FIRST_WINS, SECOND_WINS, Comparison
from kata.cards import Cards, from_one_deck, read_cards, show
from kata.errors import KataError
from kata.scenarios.steps import WrongEnding, phrase
from kata.scenarios.steps.hands import category
from kata.text import _

HAND_SIZE = 5

NOT_HELD = _("{card} cannot be discarded: that player was dealt {hand}.")
SHORT_DECK = _("This game needs {needed} cards, and the deck has {count}.")
ENDING = _("draw_poker: expected {expected}, got {actual}")


@phrase("by the house rules its category is {name}", "ハウスルールでの役は {name} である")
def its_house_category_is(kata_adapter: Adapter, the_hand: Cards, name: str) -> None:
    kata_adapter.expect(category(name), "joker_hand", the_hand)


@phrase("by the house rules the first hand wins", "ハウスルールでは 1人目の勝ちである")
def first_wins_by_house_rules(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(FIRST_WINS, "joker_compare", *the_two_hands)


@phrase("by the house rules the second hand wins", "ハウスルールでは 2人目の勝ちである")
def second_wins_by_house_rules(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(SECOND_WINS, "joker_compare", *the_two_hands)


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


def _held(typed: str, dealt: Cards) -> Cards:
    """The adapter is promised legal games, so an illegal one is the scenario's mistake."""
    discards = from_one_deck(read_cards(typed))
    for card in discards:
        if card not in dealt:
            raise KataError(NOT_HELD.format(card=show([card]), hand=show(dealt)))
    return discards


def _played(adapter: Adapter, game: DrawGame) -> list[str]:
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
