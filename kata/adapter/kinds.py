"""The kinds of argument and of answer, from which a game declares its adapter functions.

A Python value is written as a reply, as a program in another language would write it. Every
reply is then read into one spelling, so that answers from any language compare as strings.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, StrEnum
from functools import cached_property
from numbers import Real
from typing import Any

from cardgames.cards import DECK, JOKER, SUITS, Cards, plain, read_cards, show
from cardgames.categories import NAMES, category_named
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
    """A type of argument: how a request spells it (`write`), and how people read it (`show`)."""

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


FIRST_WINS, SECOND_WINS, DRAW = "1", "-1", "0"

DIFFERENCE = _("{call}: expected {expected}, got {actual}")


def unexpected(value: object) -> str:
    """Write a value of the wrong type in brackets, so that "true" cannot pass for a bool."""
    return f"<{type(value).__name__} {value!r}>" if value is not None else "<None>"


class AnswerKind(ABC):
    """A type of answer, with its annotation for a stub and its requirement for a message."""

    annotation: str
    requirement: Text

    @abstractmethod
    def write(self, value: object) -> str:
        """Return the reply for a value that a Python adapter returned."""

    @abstractmethod
    def read(self, reply: str) -> str | None:
        """Return the answer in its one spelling, or None if the reply is not of this kind."""

    def say(self, answer: str) -> Text:
        """Return the answer in words for the participant."""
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


class Outcome(StrEnum):
    """A description that stands in for an answer where no single one would do."""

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
        cards = read_card_list(reply)
        return None if cards is None else show(cards) or NOTHING

    def say(self, answer: str) -> Text:
        return _DESCRIPTIONS.get(answer, verbatim(answer))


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


@dataclass(frozen=True)
class Function:
    """The contract of one adapter function. Its `purpose` is its stub's docstring."""

    parameters: Mapping[str, ArgumentKind]
    answer: AnswerKind
    purpose: Text

    @cached_property
    def kinds(self) -> tuple[ArgumentKind, ...]:
        return tuple(self.parameters.values())

    @cached_property
    def separator(self) -> str:
        """Return what stands between the arguments of a request."""
        return " / " if any(kind.is_list for kind in self.kinds) else " "

    @property
    def compares_hands(self) -> bool:
        """Return whether it takes two hands and says which one wins."""
        return self.kinds == (CARDS, CARDS) and isinstance(self.answer, Comparison)

    def as_given(self, arguments: tuple[Any, ...]) -> list[Any]:
        """Return the arguments with new lists, which the solution is free to change."""
        pairs = zip(self.kinds, arguments, strict=True)
        return [list(argument) if kind.is_list else argument for kind, argument in pairs]

    def replier(self, implementation: Callable[..., object]) -> Callable[..., str]:
        """Return a function that passes its arguments to `implementation` and writes the reply."""
        write = self.answer.write
        # Hands are asked about by the hundred thousand, so they skip the general case.
        if self.kinds == (CARDS,):
            return lambda cards: write(implementation(list(cards)))
        if self.kinds == (CARDS, CARDS):
            return lambda a, b: write(implementation(list(a), list(b)))
        return lambda *arguments: write(implementation(*self.as_given(arguments)))
