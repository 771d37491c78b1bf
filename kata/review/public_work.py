"""Reads of a team's folder only what may leave its laptop, since a page may be shown to anyone.

The folder may be a hand-in, or the project itself, with its keys and the files that git ignores.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from kata import history
from kata.coach.moves import frames_with_moves
from kata.coach.summary import Summary, summary_of
from kata.exercise import Exercise
from kata.history import History
from kata.history.capturing import capture
from kata.history.diffs import Frame
from kata.history.public_copy import PublicStore, may_show_versions
from kata.project import Project
from kata.project.copies import copy_solution
from kata.project.files import readable
from kata.project.sharing import Reason, Sharing


@dataclass(frozen=True)
class PublicWork:
    """A project's history and its present files, as others may see them."""

    past: History
    files: dict[str, bytes]
    summary: Summary
    # Whether the files are known to differ from those that gave the last light.
    has_changed: bool


def read_public_work(project: Project, exercise: Exercise) -> PublicWork:
    past = history.read(project.folder)
    view, captured = PublicStore(project, past), capture(project)
    past = replace(past, view=view)
    files = {name: data for name, data in captured.items() if not view.sharing.why_not(name, data)}
    summary = summary_of(past, files, not exercise.supplies_workspace)
    # A hand-in does not say which settings its tests read, so `files` may lack one that it carried.
    has_changed = summary.is_outdated_by(files) and summary.is_outdated_by(captured)
    return PublicWork(past, files, summary, has_changed)


def public_frames(project: Project, public: PublicWork, known: int) -> list[Frame]:
    """Return the replay after its `known` frames, or none if no earlier version may be shown."""
    past = public.past
    if not may_show_versions(project, history.read(project.folder)):
        return []
    is_kept = any(past.store.listing(each.files) is not None for each in past.lights)
    return frames_with_moves(past, past.lights[known:]) if is_kept else []


def copy_without_secrets(project: Project, copy: Path) -> Path:
    """Copy a solution, but for its keys and the files that git ignores, and return the copy."""
    copy_solution(project.folder, copy)
    for name, reason in Sharing(project).select().staying.items():
        if reason is not Reason.UNNEEDED:
            copy.joinpath(*map(readable, name.split("/"))).unlink(missing_ok=True)
    return copy
