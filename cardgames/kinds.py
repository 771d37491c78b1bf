"""The kinds of argument and of answer that card games add to kata's own."""

import re
from enum import Enum, StrEnum

from cardgames.cards import DECK, JOKER, SUITS, Card, Cards, read_cards, show
from cardgames.categories import NAMES, category_named
from kata.adapter.kinds import (
    AN_ERROR,
    NOTHING,
    AnswerKind,
    ArgumentKind,
    Outcome,
    String,
    read_number,
    unexpected,
    write_number,
    write_words,
)
from kata.errors import KataError
from kata.text import Text, _, plain, verbatim, visible
from stages.s1_1_notation.card import VARIATION_SELECTORS

LETTER_OF_SUIT = dict(zip(SUITS, "SHCD", strict=True))
CODE_OF_CARD = {(suit, rank): rank + LETTER_OF_SUIT[suit] for suit, rank in DECK} | {JOKER: "JOKER"}
CARD_OF_CODE = {code: card for card, code in CODE_OF_CARD.items()}

FIRST_WINS, SECOND_WINS, DRAW = "1", "-1", "0"
SIGNS = {FIRST_WINS: "> 0", SECOND_WINS: "< 0", DRAW: "== 0"}


def _write_suit(suit: str) -> str:
    return LETTER_OF_SUIT[suit]


def _write_card(card: Card) -> str:
    return CODE_OF_CARD[card]


def _show_card(card: Card) -> str:
    return show([card])


def _write_cards(cards: Cards) -> str:
    return write_words([CODE_OF_CARD[card] for card in cards])


def _show_cards(cards: Cards) -> str:
    return show(cards) or NOTHING


SUIT = ArgumentKind("suit", "str", _write_suit)
RANK = ArgumentKind("rank", "str")
CARD = ArgumentKind("card", "tuple[str, str]", _write_card, _show_card)
CARDS = ArgumentKind("cards", "list[tuple[str, str]]", _write_cards, _show_cards, is_list=True)


class CardText(String):
    """A string in which a suit may be followed by a variation selector, as when it was pasted."""

    def read(self, reply: str) -> str | None:
        return super().read(re.sub(f"(?<=[♠♥♣♦♤♧])[{VARIATION_SELECTORS}]", "", reply))


class CategoryName(AnswerKind):
    annotation = "object"
    requirement = _(
        "The answer is the name of a category, as a string or an enum member: {names}."
    ).format(names=", ".join(NAMES))

    def write(self, value: object) -> str:
        if isinstance(value, Enum):
            return value.name
        return value if isinstance(value, str) else unexpected(value)

    def read(self, reply: str) -> str | None:
        return category_named(reply)

    def say(self, answer: str) -> Text:
        return NAMES.get(answer, verbatim(visible(answer)))


class Comparison(AnswerKind):
    annotation = "int"
    requirement = _(
        "The answer is a number: positive if the first hand wins, negative if the second does,"
        " 0 for a draw. A bool cannot tell these three apart."
    )

    def write(self, value: object) -> str:
        return write_number(value)

    def read(self, reply: str) -> str | None:
        number = read_number(reply)
        return None if number is None else str((number > 0) - (number < 0))

    def say(self, answer: str) -> Text:
        return {
            FIRST_WINS: _("the first hand wins"),
            SECOND_WINS: _("the second hand wins"),
            DRAW: _("a draw"),
        }.get(answer, verbatim(visible(answer)))

    def assertion(self, value: str, expected: str, given: str) -> str:
        return f"assert {value} {SIGNS[given]}"


class Deal(StrEnum):
    """A description that stands in for a deal, since any fair shuffle is right."""

    DIFFERENT_CARDS = "that many different cards"
    A_FAIR_SHUFFLE = "a fair shuffle"
    A_BIASED_SHUFFLE = "a biased shuffle"


_DESCRIPTIONS: dict[str, Text] = {
    Outcome.AN_ERROR: AN_ERROR,
    Deal.DIFFERENT_CARDS: _("that many different cards"),
    Deal.A_FAIR_SHUFFLE: _("a fair shuffle"),
    Deal.A_BIASED_SHUFFLE: _("a biased shuffle"),
}


class CardList(AnswerKind):
    annotation = "list[tuple[str, str]]"
    requirement = _('The answer is a list of cards, each a tuple like ("♠", "10").')

    def write(self, value: object) -> str:
        match value:
            case [*cards] if None not in (codes := [_code(card) for card in cards]):
                return " ".join(map(str, codes)) or NOTHING
        return unexpected(value)

    def read(self, reply: str) -> str | None:
        cards = read_card_list(reply)
        return None if cards is None else show(cards) or NOTHING

    def say(self, answer: str) -> Text:
        return _DESCRIPTIONS.get(answer, verbatim(answer))

    def assertion(self, value: str, expected: str, given: str) -> str | None:
        if expected is not Deal.DIFFERENT_CARDS:
            return None
        return f"cards = {value}\nassert len(cards) == len(set(cards)) == {len(given.split())}"


def _code(card: object) -> str | None:
    match card:
        case [str(suit), str(rank)]:
            return CODE_OF_CARD.get((suit, rank)) or CODE_OF_CARD.get((plain(suit), rank))
    return None


def read_card_list(written: str) -> Cards | None:
    """Return the cards in a reply, or None if it holds anything else."""
    try:
        return tuple(map(CARD_OF_CODE.__getitem__, written.split()))
    except KeyError:
        try:
            return read_cards(written)
        except KataError:
            return None
