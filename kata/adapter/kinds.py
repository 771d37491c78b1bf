"""The kinds of argument and of answer, from which an exercise declares its adapter functions.

A Python value is written as a reply, as a program in another language would write it. Every
reply is then read into one spelling, so that answers from any language compare as strings.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from numbers import Real
from typing import Any

from kata.text import Text, _, verbatim, visible

# Stands for an empty list, so that no part of a request is blank.
NOTHING = "-"


AN_ERROR = _("an error")
DIFFERENCE = _("{call}: expected {expected}, got {actual}")


class Outcome(StrEnum):
    """An outcome stands in for an answer where a call has none."""

    AN_ERROR = "an error"


def _nothing_simpler(value: object) -> Iterable[object]:
    return ()


@dataclass(frozen=True)
class ArgumentKind:
    """A type of argument. Its functions have names, since it is pickled for the workers."""

    name: str
    annotation: str
    # How a request spells a value, and how people read it.
    write: Callable[[Any], str] = str
    show: Callable[[Any], str] = str
    is_list: bool = False
    # The values to try in place of one, in search of the simplest case.
    simpler: Callable[[Any], Iterable[object]] = _nothing_simpler


def write_words(words: Iterable[str]) -> str:
    return " ".join(words) or NOTHING


def _write_flag(flag: bool) -> str:
    return str(flag).lower()


def _nearer_to_zero(number: int) -> Iterable[int]:
    return 0, number // 2, number - 1 if number > 0 else number + 1


INTEGER = ArgumentKind("integer", "int", simpler=_nearer_to_zero)
FLAG = ArgumentKind("flag", "bool", _write_flag)
WORDS = ArgumentKind("words", "list[str]", write_words, write_words, is_list=True)


def unexpected(value: object) -> str:
    """Write a value of the wrong type in brackets, so that "true" cannot pass for a bool."""
    return f"<{type(value).__name__} {value!r}>" if value is not None else "<None>"


class AnswerKind(ABC):
    """A type of answer, with its annotation for a stub and its requirement for a message."""

    annotation: str
    requirement: Text
    # A Python adapter's reply is cut off after so many characters.
    longest = 1000

    @abstractmethod
    def write(self, value: object) -> str:
        """Return the reply for a value that a Python adapter returned."""

    @abstractmethod
    def read(self, reply: str) -> str | None:
        """Return the answer in its one spelling, or None if the reply is not of this kind."""

    def say(self, answer: str) -> Text:
        """Return the answer in words for the participant."""
        return verbatim(visible(answer))

    def assertion(self, value: str, expected: str, given: str) -> str | None:
        """Return a test's lines about the expression `value`, if comparing with == will not do.

        `given` is the solution's own right answer, where `expected` may only describe it.
        """
        return None


class String(AnswerKind):
    annotation = "str"
    requirement = _("The answer is a string.")

    def write(self, value: object) -> str:
        return value if isinstance(value, str) else unexpected(value)

    def read(self, reply: str) -> str | None:
        return None if reply.startswith("<") and reply.endswith(">") else reply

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
