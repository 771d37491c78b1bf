import pickle
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from kata.adapter.functions import FUNCTIONS
from kata.adapter.kinds import AnswerKind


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
        """The arguments as people read them."""
        function = FUNCTIONS[self.function]
        pairs = zip(function.kinds, self.arguments, strict=True)
        return function.separator.join([kind.show(argument) for kind, argument in pairs])

    @property
    def request(self) -> str:
        """The call as the protocol spells it, without its number."""
        function = FUNCTIONS[self.function]
        pairs = zip(function.kinds, self.arguments, strict=True)
        written = function.separator.join([kind.write(argument) for kind, argument in pairs])
        return f"{self.function} {written}"

    @property
    def given(self) -> list[Any]:
        return FUNCTIONS[self.function].as_given(self.arguments)

    def reply_from(self, implementation: Callable[..., object]) -> str:
        """Makes the call in this process, with the arguments that a child would be given."""
        return FUNCTIONS[self.function].replier(implementation)(*self.arguments)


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
        """As two plain lists, which are much quicker than one of calls."""
        return pickle.dumps((self.functions, [call.arguments for call in self.calls]))
