"""Helps to catch one mistake at a time: a nudge, a stronger one, and only then the hand."""

from typing import NamedTuple

from cardgames.functions import call_to
from cardgames.workspace import Workspace
from cardgames.workspace.examples import Trial
from kata import history
from kata.adapter.call import Call
from kata.history.events import NudgeGiven
from kata.text import Text


class Nudge(NamedTuple):
    """A nudge is words, or at last the call that exposes the mistake."""

    help: Text | Call
    hand_comes_next: bool


def nudge(workspace: Workspace, trial: Trial, asked: bool) -> Nudge | None:
    """Return the next nudge if asked. Otherwise, or while a line needs mending, repeat the last."""
    if not trial.left:
        return None
    mistake, earlier = trial.left[0], history.read(workspace.folder).of_kind(NudgeGiven)
    ladder: list[Text | Call] = [*mistake.nudges, call_to(mistake.function, mistake.example)]
    given = sum(event.mistake == mistake.id for event in earlier)
    if asked and not trial.needs_mending and given < len(ladder):
        history.record(workspace, NudgeGiven(mistake.id))
        given += 1
    rung = min(max(given, 1), len(ladder))
    return Nudge(ladder[rung - 1], hand_comes_next=rung == len(mistake.nudges))
