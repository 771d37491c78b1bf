"""The adapter's functions, and calls to them, singly and in batches."""

import pickle
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from kata.adapter.kinds import AnswerKind, ArgumentKind
from kata.process.advice import advice_for
from kata.text import Language, Text

# Lists among the arguments are held as tuples.
Arguments = tuple[Any, ...]
# A sort key, by which a simpler call comes first.
Complexity = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Function:
    """The contract of one adapter function. Its `purpose` is its stub's docstring.

    An exercise whose arguments belong together, as the cards of one deck do, overrides
    `complexity` and `nearby`.
    """

    name: str
    parameters: Mapping[str, ArgumentKind]
    answer: AnswerKind
    purpose: Text
    # The styles that `draw` needs on a page.
    css: ClassVar[str] = ""

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def kinds(self) -> tuple[ArgumentKind, ...]:
        return tuple(self.parameters.values())

    @cached_property
    def separator(self) -> str:
        """Return what stands between the arguments of a request."""
        return " / " if any(kind.is_list for kind in self.kinds) else " "

    def complexity(self, arguments: Arguments) -> Complexity:
        """Return a sort key by which shorter arguments, and then smaller ones, come first."""
        shown = Call(self, arguments).input
        return len(shown), shown

    def nearby(self, arguments: Arguments) -> Iterable[Arguments]:
        """Yield the arguments that are one change from these, in search of simpler ones."""
        for place, kind in enumerate(self.kinds):
            for value in kind.simpler(arguments[place]):
                yield *arguments[:place], value, *arguments[place + 1 :]

    def advice_for(self, error: BaseException, folder: Path) -> Text | None:
        """Return the cure for an error that a Python solution raised, if one is sure."""
        return advice_for(error, folder)

    def draw(self, arguments: Arguments, language: Language) -> str | None:
        """Return a call as HTML, with its text escaped, or None to have it shown as text."""
        return None

    def show(self, arguments: Arguments) -> str:
        """Return the arguments as people read them."""
        pairs = zip(self.kinds, arguments, strict=True)
        return self.separator.join([kind.show(argument) for kind, argument in pairs])

    def show_call(self, arguments: Arguments) -> str:
        shown = self.show(arguments)
        return f"{self.name}({shown.replace(' ', ', ') if self.separator == ' ' else shown})"

    def write(self, arguments: Arguments) -> str:
        """Return the arguments as a request spells them."""
        pairs = zip(self.kinds, arguments, strict=True)
        return self.separator.join([kind.write(argument) for kind, argument in pairs])

    def as_given(self, arguments: Arguments) -> list[Any]:
        """Return the arguments with new lists, which the solution is free to change."""
        pairs = zip(self.kinds, arguments, strict=True)
        return [list(argument) if kind.is_list else argument for kind, argument in pairs]

    def replier(self, implementation: Callable[..., object]) -> Callable[..., str]:
        """Return a function that passes its arguments to `implementation` and writes the reply."""
        write = self.answer.write
        return lambda *arguments: write(implementation(*self.as_given(arguments)))


class Call(NamedTuple):
    """One call to an adapter function."""

    function: Function
    arguments: Arguments

    def __str__(self) -> str:
        return self.function.show_call(self.arguments)

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def answer_kind(self) -> AnswerKind:
        return self.function.answer

    @property
    def input(self) -> str:
        """Return the arguments as people read them."""
        return self.function.show(self.arguments)

    @property
    def request(self) -> str:
        """Return the call as the protocol spells it, without its number."""
        return f"{self.name} {self.function.write(self.arguments)}"

    @property
    def given(self) -> list[Any]:
        """Return the arguments as the solution is given them."""
        return self.function.as_given(self.arguments)

    def reply_from(self, implementation: Callable[..., object]) -> str:
        """Make the call in this process, and return the reply that a child would give."""
        return self.function.replier(implementation)(*self.arguments)


def complexity(call: Call) -> Complexity:
    return call.function.complexity(call.arguments)


def nearby_calls(call: Call) -> set[Call]:
    return {Call(call.function, arguments) for arguments in call.function.nearby(call.arguments)}


def simpler_calls(call: Call) -> list[Call]:
    """Return the calls that are one change from this one and simpler, simplest first."""
    limit, nearby = complexity(call), {each: complexity(each) for each in nearby_calls(call)}
    return sorted((each for each in nearby if nearby[each] < limit), key=nearby.__getitem__)


class Batch:
    """Calls that are sent together. A review sends one batch to many solutions.

    It holds them as columns. An object for each of 200,000 calls would keep the garbage collector
    busy, and few are ever looked at singly.
    """

    def __init__(self, calls: Iterable[Call]) -> None:
        calls = list(calls)
        self.functions = [call.function for call in calls]
        self.arguments = [call.arguments for call in calls]

    def __len__(self) -> int:
        return len(self.functions)

    def call(self, index: int) -> Call:
        return Call(self.functions[index], self.arguments[index])

    @cached_property
    def calls(self) -> list[Call]:
        return list(map(Call, self.functions, self.arguments))

    @cached_property
    def requests(self) -> list[str]:
        return [call.request for call in map(Call, self.functions, self.arguments)]

    @cached_property
    def pickled(self) -> bytes:
        return pickle.dumps((self.functions, self.arguments))
