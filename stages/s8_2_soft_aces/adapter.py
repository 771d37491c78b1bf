"""How the scenarios and the checker reach this solution."""

from typing import Any

from . import (
    JOKER,
    Card,
    Choice,
    Hand,
    Joker,
    deal_table,
    fresh_deck,
    fresh_deck_with_joker,
    notations,
    play_out,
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


def blackjack_score(cards: list[tuple[str, str]]) -> int:
    return Hand(tuple(_card(card) for card in cards)).score


def blackjack(
    deck: list[tuple[str, str]], choices: list[str], players: int
) -> tuple[list[float], list[tuple[str, str]]]:
    if players > 1:
        raise NotImplementedError("only one player can play")
    table = deal_table(tuple(_card(card) for card in deck))
    outcome = play_out(table, _Script(choices).choose)
    return [outcome.result], [_tuple(card) for card in outcome.dealer.cards]


class _Script:
    """Prepared answers. Each is used once, and when they run out the player stands."""

    def __init__(self, answers: list[str]) -> None:
        self._unused = list(answers)

    def choose(self, hand: Hand) -> Choice:
        while self._unused:
            answer = self._unused.pop(0)
            if answer in list(Choice):
                return Choice(answer)
        return Choice.STAND


def _card_or_joker(card: tuple[str, str]) -> Card | Joker:
    return JOKER if card == ("", "JOKER") else _card(card)


def _tuple(card: Card | Joker) -> tuple[str, str]:
    return ("", "JOKER") if isinstance(card, Joker) else (card.suit, card.rank)
