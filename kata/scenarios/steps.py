"""What an exercise writes its steps with.

`phrase` defines a step in both languages. A step asks the solution through an `Adapter`, which
scenarios know as the `kata_adapter` fixture, and raises `GoalMissed` if the answer is wrong:

    @phrase("{a} and {b} make {total}", "{a} と {b} の和は {total} である")
    def they_make(kata_adapter: Adapter, a: str, b: str, total: str) -> None:
        kata_adapter.expect(total, "add", int(a), int(b))
"""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from kata.errors import KataError
from kata.goals.adapter import Interface
from kata.process import advice
from kata.text import Text, _

if TYPE_CHECKING:
    from pytest_bdd.parser import Step  # Slow to import.

P = ParamSpec("P")
T = TypeVar("T")

DOTS = "..."
NOT_GIVEN = _("No earlier step gives this one what it needs. Put one like this above it: {wording}")


class Phrase(Generic[P, T]):
    """One of an exercise's steps: its wording in both languages, and its function."""

    def __init__(self, en: str, ja: str, gives: str | None, function: Callable[P, T]) -> None:
        self.pattern = Text(en, ja)
        self.gives = gives
        self.function = function
        self.parameters = list(inspect.signature(function).parameters)
        self.wording = self.filled({})

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> T:
        return self.function(*arguments, **named)

    def filled(self, values: dict[str, str]) -> Text:
        """Return the wording with these values, and with dots for any other argument."""
        return Text(_readable(self.pattern.en, values), _readable(self.pattern.ja, values))

    def arguments_in(self, step: str) -> dict[str, str] | None:
        """Return the values that a step gives this phrase, or None if it is worded otherwise."""
        english, japanese = self._expressions
        match = english.fullmatch(step) or japanese.fullmatch(step)
        return match.groupdict() if match else None

    def is_matching(self, step: str) -> bool:
        return self.arguments_in(step) is not None

    @cached_property
    def _expressions(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        return _compiled(self.pattern.en, space=r"\s+"), _compiled(self.pattern.ja, space=r"\s*")


def phrase(en: str, ja: str, gives: str | None = None) -> Callable[[Callable[P, T]], Phrase[P, T]]:
    """Define a step. `{name}` is an argument, and `gives` names the fixture that it returns."""
    return partial(Phrase, en, ja, gives)


def phrases_in(*modules: ModuleType) -> list[Phrase[..., Any]]:
    """Return the steps that these modules define, in the order in which they are written."""
    return [each for m in modules for each in vars(m).values() if isinstance(each, Phrase)]


@dataclass(frozen=True)
class Nearest:
    """The nearest wordings can replace a step. They are phrases, each with its values."""

    phrases: Sequence[tuple[Phrase[..., Any], dict[str, str]]] = ()
    # Whether only one of the phrases is to be written, and the step does not say which.
    are_choices: bool = False
    # Whether the scenario means the same without the step.
    is_needless: bool = False


@dataclass(frozen=True)
class Steps:
    """An exercise's steps, the functions that they call, and its advice for a step that fails."""

    phrases: Sequence[Phrase[..., Any]]
    interface: Interface
    advice_for: Callable[[BaseException, Path], Text | None] = advice.advice_for
    # Takes a step, all the steps of its scenario, and the project's folder.
    nearest_to: Callable[["Step", Sequence["Step"], Path], Nearest] = lambda *_: Nearest()

    def not_given(self, fixture: str) -> Text:
        """Say that no step above gives a fixture, by the wording of a step that does."""
        giver = next(each for each in self.phrases if each.gives == fixture)
        return NOT_GIVEN.format(wording=giver.wording)

    def worded_like(self, step: str) -> list[Phrase[..., Any]]:
        return [each for each in self.phrases if each.is_matching(step)]

    def take(self, phrase: Phrase[..., Any], step: str, given: dict[str, object]) -> None:
        """Take a step without pytest-bdd, and add what it gives to the fixtures in `given`."""
        known = given | (phrase.arguments_in(step) or {})
        if missing := [name for name in phrase.parameters if name not in known]:
            raise KataError(self.not_given(missing[0]))
        result = phrase(*(known[name] for name in phrase.parameters))
        if phrase.gives:
            given[phrase.gives] = result


def _readable(wording: str, values: dict[str, str]) -> str:
    """Return the wording with its values or dots, and the first of any alternatives."""
    plain = re.sub(r"\(\?:([^|]*)\|.*?\)", r"\1", wording).replace("?", "")
    return re.sub(r"\{(\w+)\}", lambda argument: values.get(argument[1], DOTS), plain)


def _compiled(wording: str, space: str) -> re.Pattern[str]:
    with_groups = re.sub(r"\{(\w+)\}", r"(?P<\1>.+?)", wording)
    return re.compile(with_groups.replace(" ", space) + "[.。]?")
