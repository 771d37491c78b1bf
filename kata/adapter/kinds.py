"""The kinds of argument that adapter functions take, and how a request spells them."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, StrEnum
from numbers import Real
from typing import Any

from kata.cards import DECK, JOKER, SUITS, Cards, plain, read_cards, show
from kata.categories import NAMES, category_named
from kata.errors import KataError
from kata.text import Text, _, verbatim, visible
from stages.s1_1_notation.card import VARIATION_SELECTORS

LETTER_OF_SUIT = dict(zip(SUITS, "SHCD", strict=True))
CODE_OF_CARD = {(suit, rank): rank + LETTER_OF_SUIT[suit] for suit, rank in DECK} | {JOKER: "JOKER"}
CARD_OF_CODE = {code: card for card, code in CODE_OF_CARD.items()}
# Stands for an empty list, so that no part of a request is blank.
NOTHING = "-"


@dataclass(frozen=True)
class ArgumentKind:
    name: str
    annotation: str
    write: Callable[[Any], str] = str
    show: Callable[[Any], str] = str
    is_list: bool = False


def _words(words: Iterable[str]) -> str:
    return " ".join(words) or NOTHING


SUIT = ArgumentKind("suit", "str", write=lambda suit: LETTER_OF_SUIT[suit])
RANK = ArgumentKind("rank", "str")
CARD = ArgumentKind(
    "card", "tuple[str, str]", write=lambda card: CODE_OF_CARD[card], show=lambda card: show([card])
)
CARDS = ArgumentKind(
    "cards",
    "list[tuple[str, str]]",
    write=lambda cards: _words(CODE_OF_CARD[card] for card in cards),
    show=lambda cards: show(cards) or NOTHING,
    is_list=True,
)
INTEGER = ArgumentKind("integer", "int")
FLAG = ArgumentKind("flag", "bool", write=lambda flag: str(flag).lower())
WORDS = ArgumentKind("words", "list[str]", write=_words, show=_words, is_list=True)

# JOINED:
# The kinds of answer that adapter functions give.
# JOINED:
#
# JOINED:
# A Python value is written as a reply, as a program in another language would write it. Every
# JOINED:
# reply is then read into one spelling, so that answers from any language compare as strings.


FIRST_WINS, SECOND_WINS, DRAW = "1", "-1", "0"

DIFFERENCE = _("{call}: expected {expected}, got {actual}")


def unexpected(value: object) -> str:
    """In brackets, so that the string "true" cannot pass for a bool."""
    return f"<{type(value).__name__} {value!r}>" if value is not None else "<None>"


class AnswerKind(ABC):
    annotation: str
    requirement: Text

    @abstractmethod
    def write(self, value: object) -> str: ...

    @abstractmethod
    def read(self, reply: str) -> str | None:
        """None if the reply is not of this kind."""

    def say(self, answer: str) -> Text:
        return verbatim(visible(answer))


class String(AnswerKind):
    annotation = "str"
    requirement = _("The answer is a string.")

    def write(self, value: object) -> str:
        return value if isinstance(value, str) else unexpected(value)

    def read(self, reply: str) -> str | None:
        if reply.startswith("<") and reply.endswith(">"):
            return None
        return re.sub(f"(?<=[♠♥♣♦♤♧])[{VARIATION_SELECTORS}]", "", reply)

    def say(self, answer: str) -> Text:
        return verbatim(answer if self.read(answer) is None else f'"{visible(answer)}"')


class Boolean(AnswerKind):
    annotation = "bool"
    requirement = _("The answer is a bool.")

    def write(self, value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else unexpected(value)

    def read(self, reply: str) -> str | None:
        word = reply.strip().lower()
        return word if word in ("true", "false") else None

    def say(self, answer: str) -> Text:
        return verbatim(answer.capitalize() if self.read(answer) else visible(answer))


class CategoryName(AnswerKind):
    annotation = "object"
    requirement = _(
        "The answer is the name of a category, as a string or an enum member: {names}."
    ).format(names=", ".join(NAMES))

    def write(self, value: object) -> str:
        if isinstance(value, Enum):
            return value._name_  # Several times as quick as `name`.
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
        if reply in (FIRST_WINS, SECOND_WINS, DRAW):
            return reply
        number = read_number(reply)
        return None if number is None else str((number > 0) - (number < 0))

    def say(self, answer: str) -> Text:
        return {
            FIRST_WINS: _("the first hand wins"),
            SECOND_WINS: _("the second hand wins"),
            DRAW: _("a draw"),
        }.get(answer, verbatim(visible(answer)))


class Number(AnswerKind):
    annotation = "int"
    requirement = _("The answer is a number.")

    def write(self, value: object) -> str:
        return write_number(value)

    def read(self, reply: str) -> str | None:
        number = read_number(reply)
        return None if number is None else f"{number + 0:g}"  # Adding 0 turns -0 into 0.


def write_number(value: object) -> str:
    if isinstance(value, bool):
        return unexpected(value)
    if isinstance(value, int):
        return str(int(value))
    return repr(float(value)) if isinstance(value, Decimal | Real) else unexpected(value)


def read_number(reply: str) -> float | None:
    try:
        number = float(reply)
    except ValueError:
        return None
    return None if math.isnan(number) else number


# JOINED:
# The kinds of answer that hold cards. See `answers` for how kinds work.


class Outcome(StrEnum):
    """What is expected, or came, where no single answer can stand for it."""

    AN_ERROR = "an error"
    DIFFERENT_CARDS = "that many different cards"
    A_FAIR_SHUFFLE = "a fair shuffle"
    A_BIASED_SHUFFLE = "a biased shuffle"


_DESCRIPTIONS: dict[str, Text] = {
    Outcome.AN_ERROR: _("an error"),
    Outcome.DIFFERENT_CARDS: _("that many different cards"),
    Outcome.A_FAIR_SHUFFLE: _("a fair shuffle"),
    Outcome.A_BIASED_SHUFFLE: _("a biased shuffle"),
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
        cards = _cards(reply)
        return None if cards is None else show(cards) or NOTHING

    def say(self, answer: str) -> Text:
        return _DESCRIPTIONS.get(answer, verbatim(answer))


class DrawOutcome(AnswerKind):
    annotation = f"tuple[{CardList.annotation}, {CardList.annotation}, int]"
    requirement = _(
        "The answer is three things: the first hand, the second hand, and a number that is"
        " positive if the first wins."
    )

    def write(self, value: object) -> str:
        match value:
            case [first, second, winner]:
                hands = (CardList().write(hand) for hand in (first, second))
                return " / ".join([*hands, Comparison().write(winner)])
        return unexpected(value)

    def read(self, reply: str) -> str | None:
        """The order within a hand is the solution's own business, so it is sorted away."""
        *written, winner = reply.split("/")
        hands = [hand for hand in map(_cards, written) if hand is not None]
        outcome = Comparison().read(winner)
        if not len(written) == len(hands) == 2 or outcome is None:
            return None
        order = list(CODE_OF_CARD)
        return " / ".join([*(show(sorted(hand, key=order.index)) for hand in hands), outcome])

    def say(self, answer: str) -> Text:
        hands, _slash, winner = answer.rpartition(" / ")
        return _("{hands} ({winner})").format(hands=hands, winner=Comparison().say(winner))


class BlackjackOutcome(AnswerKind):
    annotation = f"tuple[list[float], {CardList.annotation}]"
    requirement = _(
        "The answer is two lists: a number for each player (1 win, 0 draw, -1 loss), and the"
        " dealer's cards."
    )

    def write(self, value: object) -> str:
        match value:
            case [[*results], dealer]:
                return f"{' '.join(map(Number().write, results))} / {CardList().write(dealer)}"
        return unexpected(value)

    def read(self, reply: str) -> str | None:
        written, _, dealer = reply.partition("/")
        results = [Number().read(result) for result in written.split()]
        cards = _cards(dealer)
        if not results or None in results or not cards:
            return None
        return f"{' '.join(map(str, results))} / {show(cards)}"

    def say(self, answer: str) -> Text:
        results, _slash, dealer = answer.partition(" / ")
        return _("results [{results}] with the dealer on {dealer}").format(
            results=results.replace(" ", ", "), dealer=dealer
        )


def _code(card: object) -> str | None:
    match card:
        case [str(suit), str(rank)]:
            return CODE_OF_CARD.get((suit, rank)) or CODE_OF_CARD.get((plain(suit), rank))
    return None


def _cards(written: str) -> Cards | None:
    try:
        return tuple(map(CARD_OF_CODE.__getitem__, written.split()))
    except KeyError:
        try:
            return read_cards(written)
        except KataError:
            return None
