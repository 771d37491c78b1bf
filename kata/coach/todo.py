"""Reads the current assignment's list in TODO.md, notices a save of it, and adds the next list."""

import contextlib
import re
from collections.abc import Iterator

from cardgames import course
from cardgames.course import Assignment
from cardgames.workspace import assignment_of, contents
from cardgames.workspace.contents import TODO
from kata.errors import KataError
from kata.project import Project
from kata.text import Language, plain
from kata.textfiles import SIZE_LIMIT, read_text, unicode_encoding, with_line_ends_of

HEADING = re.compile(r"#+\s*(?:課題|[Aa]ssignment)?\s*(\d+[-_.ー‐–−]\d+)\b", re.ASCII)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
UNTICKED = re.compile(r"\s*(?:[-*+・－＊]|\d+\.)?\s*(?:[\[［]\s*[\]］]|[□☐])\s*(\S.*)")


def section(workspace: Project) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines under the current assignment's heading, subheadings and all.

    In an own project, that is the whole file.
    """
    current = None
    # A comment leaves only its line ends, and the lines are counted as editors count them.
    text = re.sub(r"\r\n?", "\n", read_text(workspace.folder / TODO))
    lines = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n")
    for number, line in enumerate(lines, start=1):
        if heading := HEADING.match(plain(line).strip()):
            with contextlib.suppress(KataError):  # A date looks like an id too.
                current = course.find(heading[1])
        if workspace.settings.own or current is assignment_of(workspace):
            yield number, line


def next_item(workspace: Project) -> str | None:
    with contextlib.suppress(KataError, OSError):
        items = (UNTICKED.match(line) for _number, line in section(workspace))
        return next((item[1].strip() for item in items if item), None)
    return None


class ListSaves:
    """Notices that TODO.md has changed, once the editor has finished writing it.

    Ticking an item is no change: that belongs to the cycle, which should stay on the screen.
    """

    def __init__(self, workspace: Project) -> None:
        self._path = workspace.folder / TODO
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


# No legacy encoding has the suits, and kata reads these letters wherever it reads cards.
PLAIN = str.maketrans({"♠": "S", "♥": "H", "♣": "C", "♦": "D", "→": "->"})


def with_list(todo: bytes, stage: Assignment, language: Language) -> bytes | None:
    """Return TODO.md with an assignment's list added, or None if that might not read rightly."""
    addition = f"\n{contents.todo_list(stage, language)}"
    if (encoding := unicode_encoding(todo)) is None:
        encoding = "cp932" if _has_our_heading_in_cp932(todo) else "ascii"
        addition = addition.translate(PLAIN)
    text = todo.decode(encoding, "replace")
    if stage.heading[language] in text:
        return todo
    if "\0" in text:  # UTF-16 without its mark, or no text at all.
        return None
    try:
        return todo + with_line_ends_of(text, addition).encode(encoding)
    except UnicodeEncodeError:
        return None


def _has_our_heading_in_cp932(todo: bytes) -> bool:
    """Say whether the file was saved as Shift_JIS, which our own heading in it would prove."""
    return any(each.heading.ja.encode("cp932") in todo for each in course.ASSIGNMENTS)
