"""Help with one mistake at a time: a nudge, a stronger one, and only then the hand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kata.adapter.call import Call
from kata.coach import memory
from kata.text import Text
from kata.workbook import Workspace
from kata.workbook.examples import Trial


@dataclass
class Nudges:
    # A mistake's id, once for each time that help with it was given.
    given: list[str] = field(default_factory=list)


class Nudge(NamedTuple):
    """Words, or at last the call that exposes the mistake."""

    help: Text | Call
    hand_comes_next: bool


def nudge(workspace: Workspace, trial: Trial, asked: bool) -> Nudge | None:
    """Unless asked, or while a line needs mending, it repeats the last one and uses none up."""
    if not trial.left:
        return None
    mistake, remembered = trial.left[0], memory.recall(workspace, Nudges)
    ladder: list[Text | Call] = [*mistake.nudges, Call(mistake.function, mistake.example)]
    given = remembered.given.count(mistake.id)
    if asked and not trial.needs_mending and given < len(ladder):
        remembered.given.append(mistake.id)
        memory.keep(workspace, remembered)
        given += 1
    rung = min(max(given, 1), len(ladder))
    return Nudge(ladder[rung - 1], hand_comes_next=rung == len(mistake.nudges))
