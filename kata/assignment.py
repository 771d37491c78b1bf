"""An assignment is one task of an exercise."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from kata.adapter.call import Function
from kata.exam import Exam
from kata.project import Aim
from kata.text import Text, verbatim

NO_TRACK = verbatim("")


@dataclass(frozen=True, eq=False)
class Assignment:
    """An assignment builds on its parent, whose functions and rules still hold."""

    id: str
    title: Text
    # It is called when the exam is first needed, since most commands need none.
    make_exam: Callable[[], Exam] = field(repr=False)
    # The adapter functions that it introduces.
    functions: tuple[Function, ...] = ()
    parent: Self | None = field(default=None, repr=False)
    aim: Aim = Aim.BUILD
    # The title of the run of assignments that it belongs to.
    track: Text = NO_TRACK
    children: list[Self] = field(default_factory=list, repr=False)

    def __post_init__(self: Self) -> None:
        if self.parent:
            self.parent.children.append(self)

    @cached_property
    def exam(self) -> Exam:
        return self.make_exam()

    @property
    def heading(self) -> Text:
        return verbatim("{id} {title}").format(id=self.id, title=self.title)

    @property
    def lineage(self) -> tuple[Self, ...]:
        """Return its ancestors, oldest first, and then itself."""
        return (*self.parent.lineage, self) if self.parent else (self,)

    @property
    def examined(self) -> tuple[Self, ...]:
        """Return the assignments whose exams a solution of this one must pass."""
        return (self,) if self.exam.stands_alone else self.lineage
