"""A room is judged by one text of its handout, though some teams may have missed a correction."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from kata import history
from kata.errors import KataError
from kata.handout import Handout
from kata.history.events import StepRead
from kata.project import Project
from kata.project.settings import read_settings
from kata.review.results import Note


def room_handout(folders: Iterable[Path | None]) -> Handout | None:
    """Return the newest text of every assignment that any team has reached, if it has examples."""
    project, reads_by_team = None, []
    for folder in filter(None, folders):
        with contextlib.suppress(KataError, OSError):  # The team's own review reports it.
            if (settings := read_settings(folder)).steps is not None:
                project = Project(folder, settings)
                reads_by_team.append(history.read(folder).of_kind(StepRead))
    handout = project and Handout(project, newest(reads_by_team))
    return handout if handout and handout.has_goals else None


def mistyped_examples(handout: Handout | None) -> list[Note]:
    """Return a note on each line that was meant for an example, and judges nobody."""
    mistyped = handout.mistyped if handout else []
    return [Note(f"{each.file}:{each.line}", each.flaw.message) for each in mistyped]


def newest(reads_by_team: list[list[StepRead]]) -> list[StepRead]:
    """Return for each assignment the newest of the texts that the teams have now."""
    first_read: dict[str, datetime] = {}
    replaced = Counter[tuple[str, str]]()
    held = defaultdict(list)
    # The team that is furthest on knows the order of the assignments.
    for reads in sorted(reads_by_team, key=lambda reads: -len({read.name for read in reads})):
        last = {read.name: read for read in reads}
        for name, read in last.items():
            held[name].append(read)
        for read in reads:
            first_read[read.text] = min(read.time, first_read.get(read.text, read.time))
            replaced[read.name, read.text] += read.text != last[read.name].text
    # Clocks differ, so a text that a team has seen replaced is older whatever they say.
    # And a latecomer may read an old copy, so a text is as old as its first reading by anyone.
    return [
        max(reads, key=lambda read: (not replaced[read.name, read.text], first_read[read.text]))
        for reads in held.values()
    ]
