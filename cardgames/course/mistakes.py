"""The gallery of mistakes: named wrong solutions, each a small change to the right answers.

An assignment lists its own as MISTAKES, in the mistakes.py of its folder.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from cardgames.cards import Cards, read_cards
from cardgames.course import CourseAssignment
from kata.text import Text

# Takes the worked adapter, and then the arguments of the function that it stands in for.
WrongAnswer = Callable[..., object]


class MistakeEntry(NamedTuple):
    """A mistake as its assignment's folder lists it. `Mistake` describes the fields."""

    id: str
    name: Text
    function: str
    wrong_answer: WrongAnswer
    example: tuple[Any, ...]
    gentle_nudge: Text
    stronger_nudge: Text


@dataclass(frozen=True)
class Mistake:
    """A named wrong solution of one assignment."""

    assignment: CourseAssignment
    id: str
    name: Text
    # The adapter function that it spoils.
    function: str
    wrong_answer: WrongAnswer
    # The arguments of the simplest call that exposes it.
    example: tuple[Any, ...]
    # The first names no hand and no answer. The second says where to look, and gives no hand.
    nudges: tuple[Text, Text]

    def answer(self, *arguments: object) -> object:
        return self.wrong_answer(self.assignment.worked, *arguments)


def hands(typed: str) -> tuple[Cards, ...]:
    """Read hands that are written like "2♠ 2♥ vs 2♣ 3♠"."""
    return tuple(map(read_cards, typed.split(" vs ")))


def mistakes_of(assignment: CourseAssignment) -> list[Mistake]:
    module = f"cardgames.assignments.{assignment.package}.mistakes"
    entries: list[MistakeEntry] = import_module(module).MISTAKES if find_spec(module) else []
    return [
        Mistake(assignment, id, name, function, wrong_answer, example, (gentle, stronger))
        for id, name, function, wrong_answer, example, gentle, stronger in entries
    ]
