from kata.adapter.fixture import Adapter
from kata.cards import Card, Cards, one_card, with_suit_symbols
from kata.scenarios.steps import phrase


@phrase(
    "a card with suit {suit} and rank {rank}",
    "スートが {suit} でランクが {rank} のカードがある",
    gives="the_card",
)
def a_card(suit: str, rank: str) -> Card:
    return one_card(f"{rank} {suit}")


@phrase("its notation is {notation}", "文字列表記は {notation} である")
def its_notation_is(kata_adapter: Adapter, the_card: Card, notation: str) -> None:
    kata_adapter.expect(with_suit_symbols(notation), "notation", *the_card)


@phrase("the cards {a} and {b}", "2枚のカード {a} と {b} がある", gives="the_two_cards")
def two_cards(a: str, b: str) -> Cards:
    return one_card(a), one_card(b)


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
