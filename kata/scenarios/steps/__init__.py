"""Step definitions. The plugin loads every module here."""

import inspect
import re
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from pytest_bdd import parsers, step

from kata.adapter.fixture import StepFailure
from kata.errors import KataError as KataError
from kata.text import Text
from kata.text import _ as _

P = ParamSpec("P")
T = TypeVar("T")


class WrongEnding(StepFailure):
    """`claimed` is the whole answer that would have satisfied the step."""

    def __init__(self, message: Text, claimed: str) -> None:
        super().__init__(message)
        self.claimed = claimed


class Phrase(parsers.StepParser):
    """A step in both languages. One parser, not two: pytest-bdd tries each for every step."""

    def __init__(self, en: str, ja: str, function: Callable[..., object], gives: str | None):
        super().__init__(en)
        self.function = function
        self.parameters = list(inspect.signature(function).parameters)
        self.gives = gives
        self.wording = Text(_readable(en), _readable(ja))
        self._english = re.compile(_pattern(en, space=r"\s+"))
        self._japanese = re.compile(_pattern(ja, space=r"\s*"))

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        match = self._english.fullmatch(name) or self._japanese.fullmatch(name)
        return match.groupdict() if match else None

    def is_matching(self, name: str) -> bool:
        return self.parse_arguments(name) is not None


PHRASES: list[Phrase] = []


def phrase(
    en: str, ja: str, gives: str | None = None
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Defines a step. `{name}` is an argument; `gives` names the returned fixture."""

    def define(function: Callable[P, T]) -> Callable[P, T]:
        parser = Phrase(en, ja, function, gives)
        PHRASES.append(parser)
        return step(parser, target_fixture=gives, stacklevel=2)(function)

    return define


def _readable(wording: str) -> str:
    """With dots for each argument, and the first of any alternatives."""
    plain = re.sub(r"\(\?:([^|]*)\|.*?\)", r"\1", wording).replace("?", "")
    return re.sub(r"\{\w+\}", "...", plain)


def _pattern(wording: str, space: str) -> str:
    return re.sub(r"\{(\w+)\}", r"(?P<\1>.+?)", wording).replace(" ", space) + "[.。]?"
