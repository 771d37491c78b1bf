"""The course: its assignments in teaching order, and the readers of their material."""

import re
from pathlib import Path

from cardgames.course.manifest import FOLDER, CourseAssignment, read_assignments
from kata.errors import KataError
from kata.project import settings
from kata.text import Text, _, plain

__all__ = ["ASSIGNMENTS", "FIRST", "LAST_OF_CORE", "CourseAssignment", "Text", "find"]

UNKNOWN = _("there is no assignment '{typed}' (choose from {ids}).")

_BY_ID = read_assignments(FOLDER)
ASSIGNMENTS = tuple(_BY_ID.values())
FIRST = ASSIGNMENTS[0]
LAST_OF_CORE = [each for each in ASSIGNMENTS if each.track == FIRST.track][-1]


def find(typed: str) -> CourseAssignment:
    """Return the assignment with this id, however it is typed: 2-1, 2_1, 2.1, ２－１, 課題2-1."""
    assignment_id = re.sub(r"[_.。ー‐–—−]", "-", plain(typed)).removeprefix("課題").strip()
    if assignment_id not in _BY_ID:
        raise KataError(UNKNOWN.format(typed=typed, ids=", ".join(_BY_ID)))
    return _BY_ID[assignment_id]


def named_in(folder: Path) -> CourseAssignment | None:
    """Return the assignment that the folder's kata.toml names, if it names one."""
    typed = settings.read_settings(folder).stage
    try:
        return None if typed is None else find(typed)
    except KataError as error:
        path = folder / settings.FILE_NAME
        raise KataError(settings.IN_FILE.format(path=path, problem=error.message)) from error
