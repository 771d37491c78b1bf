"""The adapter's contract: every function, and a call to one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from kata.solution.answers import AnswerKind, Boolean, CategoryName, Comparison, String
from kata.solution.arguments import CARD, CARDS, RANK, SUIT, ArgumentKind
from kata.text import Text


@dataclass(frozen=True)
class Function:
    parameters: Mapping[str, ArgumentKind]
    answer: AnswerKind
    purpose: Text

    @cached_property
    def kinds(self) -> tuple[ArgumentKind, ...]:
        return tuple(self.parameters.values())

    @cached_property
    def separator(self) -> str:
        return " / " if any(kind.is_list for kind in self.kinds) else " "

    def read_arguments(self, written: str) -> list[object]:
        parts = written.split(self.separator)
        return [kind.read(part) for kind, part in zip(self.kinds, parts, strict=True)]


FUNCTIONS = {
    "notation": Function(
        {"suit": SUIT, "rank": RANK},
        String(),
        Text(
            'Return the notation of that card: notation("♠", "3") is "3♠".',
            'そのカードの文字列表記を返します。notation("♠", "3") は "3♠" です。',
        ),
    ),
    "same_suit": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        Text(
            'Return whether two cards, each like ("♠", "3"), have the same suit.',
            '2枚のカード（それぞれ ("♠", "3") の形）のスートが同じかどうかを返します。',
        ),
    ),
    "same_rank": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        Text(
            'Return whether two cards, each like ("♠", "3"), have the same rank.',
            '2枚のカード（それぞれ ("♠", "3") の形）のランクが同じかどうかを返します。',
        ),
    ),
    "hand": Function(
        {"cards": CARDS},
        CategoryName(),
        Text(
            'Return the category, as a string such as "high_card" or an enum member so named.',
            '役を返します。"high_card" のような文字列か、その名前の Enum メンバーにします。',
        ),
    ),
    "compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        Text(
            "Return a positive number if a is stronger, a negative one if b is, 0 for a draw.",
            "a が強ければ正の数、b が強ければ負の数、引き分けなら 0 を返します。",
        ),
    ),
}


class Call(NamedTuple):
    function: str
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.function}({self.input})"

    @property
    def answer_kind(self) -> AnswerKind:
        return FUNCTIONS[self.function].answer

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

    def reply_from(self, implementation: Callable[..., object]) -> str:
        """Makes the call in this process, with the arguments that a child would be given."""
        function = FUNCTIONS[self.function]
        arguments = function.read_arguments(self.request.partition(" ")[2])
        return function.answer.write(implementation(*arguments))
