"""The steps about cards, a hand's category, and which of two hands wins.

A When step gives what a Given step does, so the same Then steps can follow either.
"""

from cardgames.cards import Card, Cards, from_one_deck, one_card, read_cards, with_suit_symbols
from cardgames.categories import NAMES, NOT_A_CATEGORY, category_named
from cardgames.kinds import DRAW, FIRST_WINS, SECOND_WINS
from kata.errors import KataError
from kata.goals.adapter import Adapter
from kata.scenarios.steps import phrase
from kata.text import _


class UnknownCategory(KataError):
    """A step names no category. Whoever knows the assignment can offer a shorter list."""

    def __init__(self, name: str, hand: Cards) -> None:
        super().__init__(NOT_A_CATEGORY.format(name=name, names=_(", ").join(NAMES.values())))
        self.name, self.hand = name, hand


@phrase(
    "a card with suit {suit} and rank {rank}",
    "スートが {suit} でランクが {rank} のカードがある",
    gives="the_card",
)
def a_card(suit: str, rank: str) -> Card:
    return one_card(f"{rank} {suit}")


@phrase("the card {card}", "カード {card} がある", gives="the_card")
def a_named_card(card: str) -> Card:
    return one_card(card)


@phrase(
    "I make a card with suit {suit} and rank {rank}",
    "スートが {suit} でランクが {rank} のカードを作る",
    gives="the_card",
)
def making_a_card(suit: str, rank: str) -> Card:
    return a_card(suit, rank)


@phrase("its notation is {notation}", "文字列表記は {notation} である")
def its_notation_is(kata_adapter: Adapter, the_card: Card, notation: str) -> None:
    kata_adapter.expect(with_suit_symbols(notation), "notation", *the_card)


@phrase("the cards {a} and {b}", "2枚のカード {a} と {b} がある", gives="the_two_cards")
def two_cards(a: str, b: str) -> Cards:
    return one_card(a), one_card(b)


@phrase(
    "I compare the cards {a} and {b}", "2枚のカード {a} と {b} を見比べる", gives="the_two_cards"
)
def comparing_cards(a: str, b: str) -> Cards:
    return two_cards(a, b)


@phrase("they have the same suit", "スートは同じである")
def same_suit(kata_adapter: Adapter, the_two_cards: Cards) -> None:
    kata_adapter.expect("true", "same_suit", *the_two_cards)


@phrase("they have different suits", "スートは異なる")
def different_suits(kata_adapter: Adapter, the_two_cards: Cards) -> None:
    kata_adapter.expect("false", "same_suit", *the_two_cards)


@phrase("they have the same rank", "ランクは同じである")
def same_rank(kata_adapter: Adapter, the_two_cards: Cards) -> None:
    kata_adapter.expect("true", "same_rank", *the_two_cards)


@phrase("they have different ranks", "ランクは異なる")
def different_ranks(kata_adapter: Adapter, the_two_cards: Cards) -> None:
    kata_adapter.expect("false", "same_rank", *the_two_cards)


def poker_hand(cards: Cards) -> Cards:
    if len(cards) not in (2, 3, 5):
        raise KataError(_("A hand has 2, 3 or 5 cards, not {size}.").format(size=len(cards)))
    return cards


def category(name: str, hand: Cards) -> str:
    if known := category_named(name):
        return known
    raise UnknownCategory(name, hand)


@phrase("the hand {cards}", "手札が {cards} である", gives="the_hand")
def a_hand(cards: str) -> Cards:
    """Read a hand of any size, since blackjack's scenarios begin with this step too."""
    return from_one_deck(read_cards(cards))


@phrase("I judge the hand {cards}", "手札 {cards} の役を判定する", gives="the_hand")
def judging(cards: str) -> Cards:
    return a_hand(cards)


@phrase("its category is {name}", "役は {name} である")
def its_category_is(kata_adapter: Adapter, the_hand: Cards, name: str) -> None:
    kata_adapter.expect(category(name, the_hand), "hand", poker_hand(the_hand))


@phrase("the first hand is {cards}", "1人目の手札が {cards} である", gives="the_first_hand")
def a_first_hand(cards: str) -> Cards:
    return poker_hand(from_one_deck(read_cards(cards)))


@phrase("the second hand is {cards}", "2人目の手札が {cards} である", gives="the_two_hands")
def a_second_hand(the_first_hand: Cards, cards: str) -> tuple[Cards, Cards]:
    second = read_cards(cards)
    if len(second) != len(the_first_hand):
        raise KataError(_("The two hands differ in size."))
    from_one_deck(the_first_hand + second)
    return the_first_hand, second


@phrase(
    "I compare it with the second hand {cards}",
    "2人目の手札 {cards} と比べる",
    gives="the_two_hands",
)
def comparing_hands(the_first_hand: Cards, cards: str) -> tuple[Cards, Cards]:
    return a_second_hand(the_first_hand, cards)


@phrase("the first hand wins", "1人目の勝ちである")
def first_wins(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(FIRST_WINS, "compare", *the_two_hands)


@phrase("the second hand wins", "2人目の勝ちである")
def second_wins(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(SECOND_WINS, "compare", *the_two_hands)


@phrase("the hands draw", "引き分けである")
def they_draw(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(DRAW, "compare", *the_two_hands)
