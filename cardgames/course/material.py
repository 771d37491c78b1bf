"""Finds and reads an assignment's teaching material: its stage, tests, scenarios and lesson.

The material is inside the package in a wheel, and at the top level in a checkout.
"""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

import stages
from cardgames.course import CourseAssignment
from kata.contract import ADAPTER
from kata.text import Language

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "_material" if (_PACKAGE / "_material").is_dir() else _PACKAGE.parent


def stage_folder(assignment: CourseAssignment) -> Path:
    return Path(stages.__file__).parent / assignment.package


def unit_tests_folder(assignment: CourseAssignment) -> Path:
    return _ROOT / "tests" / "stages" / assignment.package


def feature_file(assignment: CourseAssignment, language: Language) -> Path:
    return _ROOT / "features" / language / f"{assignment.id}.feature"


def released_checksums(assignment: CourseAssignment) -> set[str]:
    """Return the checksums of its features and scenarios as earlier releases worded them."""
    lines = (_ROOT / "features" / "released.txt").read_text(encoding="utf-8").splitlines()
    return {word for id, *words in map(str.split, lines) if id == assignment.id for word in words}


def lesson_file(assignment: CourseAssignment, language: Language) -> Path:
    return _ROOT / "docs" / "lessons" / language / f"{assignment.id}.md"


def walkthrough_file(assignment: CourseAssignment, language: Language) -> Path:
    return lesson_file(assignment, language).with_stem(f"{assignment.id}-solution")


def sources(folder: Path) -> dict[str, str]:
    """Return the text of each Python file in the folder, by name."""
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.py"))}


@dataclass(frozen=True)
class Lesson:
    """The three sections of a lesson, each in Markdown."""

    task: str
    todo: str
    hints: tuple[str, ...]


def read_lesson(assignment: CourseAssignment, language: Language) -> Lesson:
    page = lesson_file(assignment, language).read_text(encoding="utf-8")
    _title, task, todo, hints = re.split(r"^## .*$", page, flags=re.MULTILINE)
    folded = re.findall(r"</summary>(.*?)</details>", hints, flags=re.DOTALL)
    return Lesson(task.strip(), todo.strip(), tuple(hint.strip() for hint in folded))


def worked_code(assignment: CourseAssignment) -> dict[str, str]:
    """Return the worked solution as a workspace holds it: poker/, and the adapter beside it."""
    files = sources(stage_folder(assignment))
    adapter = files.pop(ADAPTER)
    adapter = re.sub(r"^from \. ", "from poker ", adapter, flags=re.MULTILINE)
    adapter = re.sub(r"^from \.", "from poker.", adapter, flags=re.MULTILINE)
    return {f"poker/{name}": source for name, source in files.items()} | {ADAPTER: adapter}


def worked_tests(assignment: CourseAssignment, retired_by: CourseAssignment) -> dict[str, str]:
    """Return its own and its ancestors' unit tests, less those retired by `retired_by`."""
    retired = {name for ancestor in retired_by.lineage for name in ancestor.retires}
    return {
        f"tests/{name}": without_functions(source, retired)
        for ancestor in assignment.lineage
        for name, source in sources(unit_tests_folder(ancestor)).items()
    }


def without_functions(source: str, names: set[str]) -> str:
    """Return the source without the top-level functions that have these names."""
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            # With the two blank lines above it.
            del lines[max(first - 3, 0) : node.end_lineno]
    return "".join(lines)
