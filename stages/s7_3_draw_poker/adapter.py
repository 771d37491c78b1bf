"""How the scenarios and the checker reach this solution."""

from typing import Any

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


def _card(card: Any) -> Card:
    """No type can vouch for text from outside, so the card checks it at run time."""
    return Card(*card)


def notation(suit: str, rank: str) -> str:
    return _card((suit, rank)).notation


def same_suit(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_suit(_card(b))


def same_rank(a: tuple[str, str], b: tuple[str, str]) -> bool:
    return _card(a).has_same_rank(_card(b))


def deck(joker: bool) -> list[tuple[str, str]]:
    return [_tuple(card) for card in (fresh_deck_with_joker() if joker else fresh_deck())]


def deal(count: int, seed: int) -> list[tuple[str, str]]:
    dealt, _ = deal_from(shuffled(fresh_deck(), seed), count)
    return [_tuple(card) for card in dealt]


def long_notation(card: tuple[str, str]) -> str:
    return notations.long_notation(_card_or_joker(card), "ja")


def compact_notation(cards: list[tuple[str, str]]) -> str:
    return notations.compact_notation(map(_card_or_joker, cards))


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
        tuple(map(_card_or_joker, deck)),
        lambda _: tuple(map(_card_or_joker, first_discards)),
        lambda _: tuple(map(_card_or_joker, second_discards)),
    )
    return list(map(_tuple, first.cards)), list(map(_tuple, second.cards)), compare(first, second)


def _hand(cards: list[tuple[str, str]]) -> Hand:
    return Hand(tuple(map(_card_or_joker, cards)))


def _card_or_joker(card: tuple[str, str]) -> Card | Joker:
    return JOKER if card == ("", "JOKER") else _card(card)


def _tuple(card: Card | Joker) -> tuple[str, str]:
    return ("", "JOKER") if isinstance(card, Joker) else (card.suit, card.rank)
