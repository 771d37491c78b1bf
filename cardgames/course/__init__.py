"""The course: its assignments in teaching order, and the readers of their material."""

import re
from pathlib import Path

from cardgames.course.manifest import FOLDER, Assignment, read_assignments
from kata.errors import KataError
from kata.project import settings
from kata.text import Text, _, plain

__all__ = ["ASSIGNMENTS", "FIRST", "LAST_OF_CORE", "Assignment", "Text", "find"]

UNKNOWN = _("there is no assignment '{typed}' (choose from {ids}).")

_BY_ID = read_assignments(FOLDER)
ASSIGNMENTS = tuple(_BY_ID.values())
FIRST = ASSIGNMENTS[0]
LAST_OF_CORE = [each for each in ASSIGNMENTS if each.track == FIRST.track][-1]


def find(typed: str) -> Assignment:
    """Return the assignment with this id, however it is typed: 2-1, 2_1, 2.1, ２－１, 課題2-1."""
    assignment_id = re.sub(r"[_.。ー‐–—−]", "-", plain(typed)).removeprefix("課題").strip()
    if assignment_id not in _BY_ID:
        raise KataError(UNKNOWN.format(typed=typed, ids=", ".join(_BY_ID)))
    return _BY_ID[assignment_id]


def named_in(folder: Path) -> Assignment | None:
    """Return the assignment that the folder's kata.toml names, if it names one."""
    return _find_setting(folder, settings.read_settings(folder).stage)


def only_in(folder: Path) -> Assignment | None:
    """Return the assignment that `kata adapter --only` wrote the folder's adapter for, if any."""
    return _find_setting(folder, settings.read_settings(folder).only)


def _find_setting(folder: Path, typed: str | None) -> Assignment | None:
    try:
        return None if typed is None else find(typed)
    except KataError as error:
        path = folder / settings.FILE_NAME
        raise KataError(settings.IN_FILE.format(path=path, problem=error.message)) from error
