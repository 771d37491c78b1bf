"""How the scenarios and the checker reach this solution."""

from . import (
    JOKER,
    Card,
    Category,
    Hand,
    Joker,
    compare,
    draw_game,
    fresh_deck,
    fresh_deck_with_joker,
    notations,
    shuffled,
)
from . import deal as deal_from


def notation(suit: str, rank: str) -> str:
    return Card(suit, rank).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_suit(Card(*b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return Card(*a).has_same_rank(Card(*b))


def deck(joker: bool) -> list[tuple[str, str]]:
    return [_tuple(card) for card in (fresh_deck_with_joker() if joker else fresh_deck())]


def deal(count: int, seed: int) -> list[tuple[str, str]]:
    dealt, _ = deal_from(shuffled(fresh_deck(), seed), count)
    return [_tuple(card) for card in dealt]


def long_notation(card: tuple[str, str]) -> str:
    return notations.long_notation(_card(card), "ja")


def compact_notation(cards: list[tuple[str, str]]) -> str:
    return notations.compact_notation(map(_card, cards))


def joker_hand(cards: list[tuple[str, str]]) -> Category:
    return _hand(cards).category


def joker_compare(a: list[tuple[str, str]], b: list[tuple[str, str]]) -> int:
    return compare(_hand(a), _hand(b))


def draw_poker(
    deck: list[tuple[str, str]],
    first_discards: list[tuple[str, str]],
    second_discards: list[tuple[str, str]],
) -> tuple[list[tuple[str, str]], list[tuple[str, str]], int]:
    first, second = draw_game(
        tuple(map(_card, deck)),
        lambda _: tuple(map(_card, first_discards)),
        lambda _: tuple(map(_card, second_discards)),
    )
    return list(map(_tuple, first.cards)), list(map(_tuple, second.cards)), compare(first, second)


def _hand(cards: list[tuple[str, str]]) -> Hand:
    return Hand(tuple(map(_card, cards)))


def _card(card: tuple[str, str]) -> Card | Joker:
    return JOKER if card == ("", "JOKER") else Card(*card)


def _tuple(card: Card | Joker) -> tuple[str, str]:
    return ("", "JOKER") if isinstance(card, Joker) else (card.suit, card.rank)
