"""Reads the current assignment's list in TODO.md, and notices a save of it."""

import contextlib
import re
from collections.abc import Iterator

from kata.errors import KataError
from kata.exercise import Exercise
from kata.project import Project
from kata.text import plain
from kata.textfiles import SIZE_LIMIT, read_text

TODO = "TODO.md"
HEADING = re.compile(r"#+\s*(?:課題|[Aa]ssignment)?\s*(\d+[-_.ー‐–−]\d+)\b", re.ASCII)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
UNTICKED = re.compile(r"\s*(?:[-*+・－＊]|\d+\.)?\s*(?:[\[［]\s*[\]］]|[□☐])\s*(\S.*)")


def section(exercise: Exercise, project: Project) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines under the current assignment's heading, subheadings and all.

    If the exercise supplies no lists, that is the whole file.
    """
    current = None
    # A comment leaves only its line ends, and the lines are counted as editors count them.
    text = re.sub(r"\r\n?", "\n", read_text(project.folder / TODO))
    lines = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n")
    for number, line in enumerate(lines, start=1):
        if heading := HEADING.match(plain(line).strip()):
            with contextlib.suppress(KataError):  # A date looks like an id too.
                current = exercise.find(heading[1]).id
        if not exercise.supplies_workspace or current == project.settings.stage:
            yield number, line


def open_items(exercise: Exercise, project: Project) -> list[str]:
    """Return the items of the current list that are not ticked, or none if it cannot be read."""
    with contextlib.suppress(KataError, OSError):
        items = (UNTICKED.match(line) for _number, line in section(exercise, project))
        return [item[1].strip() for item in items if item]
    return []


def next_item(exercise: Exercise, project: Project) -> str | None:
    return next(iter(open_items(exercise, project)), None)


class ListSaves:
    """Notices that TODO.md has changed, once the editor has finished writing it.

    Ticking an item is no change: that belongs to the cycle, which should stay on the screen.
    """

    def __init__(self, project: Project) -> None:
        self._path = project.folder / TODO
        self._known = self._last_look = self._version()

    def is_saved(self) -> bool:
        before, self._last_look = self._last_look, self._version()
        if self._last_look != before or before == self._known:
            return False
        self._known = before
        return True

    def _version(self) -> bytes | None:
        try:
            with self._path.open("rb") as file:
                return re.sub(rb"\[[ xX]?\]", b"", file.read(SIZE_LIMIT + 1))
        except OSError:  # An editor is replacing it.
            return None
