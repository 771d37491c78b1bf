"""Reads each assignment's manifest entry, and refuses one that does not fit the others."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import stages
from cardgames.functions import FUNCTIONS
from kata.assignment import Assignment
from kata.errors import KataError
from kata.exam import Exam
from kata.project import Aim
from kata.text import _, verbatim

REQUIRED = {"id", "title", "changes"}
OPTIONAL = {"parent", "track", "functions", "retires", "aim"}
FOLDER = Path(__file__).parents[1] / "assignments"
ENTRY = "assignment.toml"


@dataclass(frozen=True, eq=False, kw_only=True)
class CourseAssignment(Assignment):
    """An assignment of the course. cardgames/assignments/README.md describes its fields."""

    package: str
    changes: tuple[str, ...]
    retires: tuple[str, ...]

    @property
    def game(self) -> tuple["CourseAssignment", ...]:
        """Return the part of its lineage that is on its own track."""
        return tuple(each for each in self.lineage if each.track == self.track)

    @property
    def folder(self) -> Path:
        """Return the folder of its manifest entry, exam, mistakes and walkthrough."""
        return FOLDER / self.package

    @cached_property
    def worked(self) -> ModuleType:
        """Return the adapter of its worked solution."""
        return import_module(f"stages.{self.package}.adapter")


def read_assignments(folder: Path) -> dict[str, CourseAssignment]:
    """Return the assignment in each subfolder, by id and in teaching order."""
    entries = {
        path.parent: tomllib.loads(path.read_text(encoding="utf-8"))
        for path in sorted(folder.glob(f"*/{ENTRY}"))
    }
    by_id: dict[str, CourseAssignment] = {}
    for home, entry in sorted(entries.items(), key=lambda item: _numbers_in_id(item[1])):
        if problem := next(_problems(home, entry, by_id), None):
            raise KataError(verbatim(f"{home.name}/{ENTRY}: {problem}."))
        by_id[entry["id"]] = CourseAssignment(
            id=entry["id"],
            title=_(entry["title"]),
            make_exam=partial(_exam_of, home.name, entry["id"], by_id),
            track=_(entry["track"]) if "track" in entry else by_id[entry["parent"]].track,
            package=home.name,
            parent=by_id.get(entry.get("parent", "")),
            changes=tuple(entry["changes"]),
            functions=tuple(FUNCTIONS[name] for name in entry.get("functions", ())),
            retires=tuple(entry.get("retires", ())),
            aim=Aim(entry.get("aim", Aim.BUILD)),
        )
    return by_id


def _exam_of(package: str, id: str, by_id: Mapping[str, CourseAssignment]) -> Exam:
    """Make the exam that an assignment's folder defines as EXAM."""
    exam: Exam = import_module(f"cardgames.assignments.{package}.exam").EXAM(by_id[id])
    return exam


def _numbers_in_id(entry: Mapping[str, Any]) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", entry.get("id", ""))]


def _problems(
    home: Path, entry: Mapping[str, Any], earlier: Mapping[str, CourseAssignment]
) -> Iterator[str]:
    yield from (f"it has no {key}" for key in sorted(REQUIRED - entry.keys()))
    yield from (f"{key} is no key" for key in sorted(entry.keys() - REQUIRED - OPTIONAL))
    if entry["id"] in earlier:
        yield f"{earlier[entry['id']].package} has the id {entry['id']} too"
    if entry.get("aim", Aim.BUILD) not in list(Aim):
        yield f"its aim must be one of {', '.join(Aim)}"
    is_a_root = "parent" not in entry and (not earlier or entry.get("aim") == Aim.PIN)
    if not is_a_root and entry.get("parent") not in earlier:
        yield "its parent must be an assignment with a lower id"
    if "parent" not in entry and "track" not in entry:
        yield "it has no track, and no parent to take one from"
    if not Path(stages.__file__).with_name(home.name).is_dir():
        yield f"stages/{home.name} is missing"
    if not (home / "exam.py").is_file():
        yield "exam.py is missing beside it"
