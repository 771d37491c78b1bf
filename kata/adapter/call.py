"""Calls to the adapter's functions, singly and in batches."""

import pickle
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from cardgames.cards import DECK, Card
from kata.adapter.kinds import (
    AnswerKind,
    Function,
)

# Found by name, so that this package depends on no game.
FUNCTIONS: dict[str, Function] = {
    name: function
    for module in import_module("cardgames").FUNCTION_MODULES
    for name, function in import_module(module).FUNCTIONS.items()
}

# Two decks for `Call.dealt_from`. In the first, equal suits and equal ranks are one object, as
# the literals of a test are. In the second, each card has strings of its own, as if read from a
# file. Only `is` can tell the two apart, and pickling keeps the difference.
SHARED_STRINGS = {card: card for card in DECK}
SEPARATE_STRINGS = {(s, r): (s.encode().decode(), r.encode().decode()) for s, r in DECK}


class Call(NamedTuple):
    """One call to an adapter function. Lists among the arguments are held as tuples."""

    function: str
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        takes_lists = FUNCTIONS[self.function].separator != " "
        return f"{self.function}({self.input if takes_lists else self.input.replace(' ', ', ')})"

    @property
    def answer_kind(self) -> AnswerKind:
        return FUNCTIONS[self.function].answer

    @property
    def compares_hands(self) -> bool:
        """Return whether it asks which of two hands wins."""
        return FUNCTIONS[self.function].compares_hands

    @property
    def input(self) -> str:
        """Return the arguments as people read them."""
        function = FUNCTIONS[self.function]
        pairs = zip(function.kinds, self.arguments, strict=True)
        return function.separator.join([kind.show(argument) for kind, argument in pairs])

    @property
    def request(self) -> str:
        """Return the call as the protocol spells it, without its number."""
        function = FUNCTIONS[self.function]
        pairs = zip(function.kinds, self.arguments, strict=True)
        written = function.separator.join([kind.write(argument) for kind, argument in pairs])
        return f"{self.function} {written}"

    @property
    def given(self) -> list[Any]:
        """Return the arguments as the solution is given them."""
        return FUNCTIONS[self.function].as_given(self.arguments)

    def dealt_from(self, deck: Mapping[Card, Card]) -> "Call":
        """Return an equal call, whose cards are this deck's objects."""
        return Call(self.function, _dealt_from(deck, self.arguments))

    def reply_from(self, implementation: Callable[..., object]) -> str:
        """Make the call in this process, and return the reply that a child would give."""
        return FUNCTIONS[self.function].replier(implementation)(*self.arguments)


def _dealt_from(deck: Mapping[Any, Card], value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    return tuple([deck.get(part) or _dealt_from(deck, part) for part in value])


class Batch:
    """Calls that are sent together. A review sends one batch to many solutions."""

    def __init__(self, calls: Iterable[Call]) -> None:
        self.calls = list(calls)
        self.functions = [call.function for call in self.calls]

    @cached_property
    def requests(self) -> list[str]:
        return [call.request for call in self.calls]

    @cached_property
    def pickled(self) -> bytes:
        """Return the names and the arguments as two lists, which pickle quicker than calls."""
        return pickle.dumps((self.functions, [call.arguments for call in self.calls]))
