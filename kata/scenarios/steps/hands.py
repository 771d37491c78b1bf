from kata.adapter.fixture import Adapter
from kata.adapter.kinds import DRAW, FIRST_WINS, SECOND_WINS
from kata.cards import Cards, from_one_deck, read_cards
from kata.categories import NAMES, category_named
from kata.errors import KataError
from kata.scenarios.steps import phrase
from kata.text import _

NOT_A_CATEGORY = _("'{name}' is not a category: {names}.")


def poker_hand(cards: Cards) -> Cards:
    if len(cards) not in (2, 3, 5):
        raise KataError(_("A hand has 2, 3 or 5 cards, not {size}.").format(size=len(cards)))
    return cards


def category(name: str) -> str:
    if known := category_named(name):
        return known
    raise KataError(NOT_A_CATEGORY.format(name=name, names=_(", ").join(NAMES.values())))


@phrase("the hand {cards}", "手札が {cards} である", gives="the_hand")
def a_hand(cards: str) -> Cards:
    """Of any size, since blackjack begins with this step too."""
    return from_one_deck(read_cards(cards))


@phrase("its category is {name}", "役は {name} である")
def its_category_is(kata_adapter: Adapter, the_hand: Cards, name: str) -> None:
    kata_adapter.expect(category(name), "hand", poker_hand(the_hand))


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


@phrase("the first hand wins", "1人目の勝ちである")
def first_wins(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(FIRST_WINS, "compare", *the_two_hands)


@phrase("the second hand wins", "2人目の勝ちである")
def second_wins(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(SECOND_WINS, "compare", *the_two_hands)


@phrase("the hands draw", "引き分けである")
def they_draw(kata_adapter: Adapter, the_two_hands: tuple[Cards, Cards]) -> None:
    kata_adapter.expect(DRAW, "compare", *the_two_hands)
