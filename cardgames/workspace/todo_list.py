"""Adds an assignment's list to TODO.md, in whichever encoding the participant has saved it."""

from cardgames import course
from cardgames.course import CourseAssignment
from cardgames.workspace import contents
from kata.text import Language
from kata.textfiles import unicode_encoding, with_line_ends_of

# No legacy encoding has the suits, and kata reads these letters wherever it reads cards.
PLAIN = str.maketrans({"♠": "S", "♥": "H", "♣": "C", "♦": "D", "→": "->"})


def with_list(todo: bytes, stage: CourseAssignment, language: Language) -> bytes | None:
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
