"""Takes a lesson apart. Its sections are always the task, the TODO list and the hints."""

import re
from dataclasses import dataclass

from kata.course import Assignment, material
from kata.text import Language


@dataclass(frozen=True)
class Lesson:
    """Each part is Markdown."""

    task: str
    todo: str
    hints: tuple[str, ...]


def read_lesson(assignment: Assignment, language: Language) -> Lesson:
    page = material.lesson_file(assignment, language).read_text(encoding="utf-8")
    _title, task, todo, hints = re.split(r"^## .*$", page, flags=re.MULTILINE)
    folded = re.findall(r"</summary>(.*?)</details>", hints, flags=re.DOTALL)
    return Lesson(task.strip(), todo.strip(), tuple(hint.strip() for hint in folded))
