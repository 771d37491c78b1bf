"""A function that takes and returns JSON values, as those in a handout's examples do.

Each argument is held as its JSON, which can be hashed, and tells `true` from `1`.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from typing import Any

from kata.adapter.call import Arguments, Complexity, Function
from kata.adapter.kinds import AN_ERROR, AnswerKind, Outcome, unexpected
from kata.adapter.shapes import Shape, leaves
from kata.text import Text, _, verbatim, visible

# Up to here, every language holds a whole number exactly.
LARGEST_NUMBER = 2**53
# So that 0.1 + 0.2 is 0.3.
SIGNIFICANT_DIGITS = 12


def as_arguments(values: Iterable[object]) -> Arguments:
    """Return the values as a `Call` holds them."""
    return tuple(json.dumps(value, ensure_ascii=False) for value in values)


class Json(AnswerKind):
    """Any JSON value. The order of an object's keys does not count, and 2.0 is 2."""

    annotation = "object"
    requirement = _("The answer is a number, a string, a bool, None, or a list or dict of those.")
    longest = 100_000

    def write(self, value: object) -> str:
        try:
            return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_as_float)
        except (TypeError, ValueError, RecursionError):
            return unexpected(value)

    def read(self, reply: str) -> str | None:
        try:
            value = json.loads(reply, parse_float=_rounded, parse_constant=_rounded)
            answer = json.dumps(value, ensure_ascii=False, sort_keys=True)
        except (ValueError, RecursionError):
            return None
        # Half of a surrogate pair can be neither printed nor saved, so it stays an escape.
        return answer.encode(errors="backslashreplace").decode()

    def say(self, answer: str) -> Text:
        return AN_ERROR if answer == Outcome.AN_ERROR else verbatim(visible(answer))


def _as_float(value: object) -> float:
    if isinstance(value, Decimal | Real):
        return float(value)
    raise TypeError


def _rounded(digits: str) -> float:
    number = float(digits)
    if not math.isfinite(number):
        raise ValueError(digits)
    if not number.is_integer():
        number = float(f"{number:.{SIGNIFICANT_DIGITS}g}")
    return int(number) if number.is_integer() else number


@dataclass(frozen=True, eq=False, repr=False)
class JsonFunction(Function):
    """Functions of one name are equal, so that two teams' answers to a call can be compared."""

    # What its arguments look like, the narrowest first.
    shapes: tuple[Shape, ...] = field(default=())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JsonFunction) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def show(self, arguments: Arguments) -> str:
        return visible(", ".join(arguments))

    def show_call(self, arguments: Arguments) -> str:
        return f"{self.name}({self.show(arguments)})"

    def write(self, arguments: Arguments) -> str:
        return json.dumps(self.as_given(arguments))

    def as_given(self, arguments: Arguments) -> list[Any]:
        return list(json.loads(f"[{','.join(arguments)}]"))

    def complexity(self, arguments: Arguments) -> Complexity:
        parts = list(leaves(self.as_given(arguments)))
        size = math.fsum(abs(part) for part in parts if isinstance(part, int | float))
        return len(parts), sum(map(len, arguments)), size, arguments

    def nearby(self, arguments: Arguments) -> Iterable[Arguments]:
        values = self.as_given(arguments)
        shape = next((each for each in self.shapes if each.fits(values)), None)
        return map(as_arguments, filter(shape.fits, shape.simpler(values))) if shape else ()
