"""Reads each assignment's manifest entry, and refuses one that does not fit the others."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import stages
from kata.errors import KataError
from kata.project import Aim
from kata.text import Text, _, verbatim

REQUIRED = {"id", "title", "changes"}
OPTIONAL = {"parent", "track", "functions", "retires", "aim"}
FOLDER = Path(__file__).parents[1] / "assignments"
ENTRY = "assignment.toml"


@dataclass(frozen=True, eq=False)
class Assignment:
    """One assignment of the course. cardgames/assignments/README.md describes its fields."""

    id: str
    title: Text
    track: Text
    package: str
    parent: "Assignment | None" = field(repr=False)
    changes: tuple[str, ...]
    functions: tuple[str, ...]
    retires: tuple[str, ...]
    aim: Aim
    children: list["Assignment"] = field(default_factory=list, repr=False)

    @property
    def lineage(self) -> tuple["Assignment", ...]:
        """Return its ancestors, oldest first, and then itself."""
        return (*self.parent.lineage, self) if self.parent else (self,)

    @property
    def game(self) -> tuple["Assignment", ...]:
        """Return the part of its lineage that is on its own track."""
        return tuple(each for each in self.lineage if each.track == self.track)

    @property
    def heading(self) -> Text:
        return verbatim("{id} {title}").format(id=self.id, title=self.title)

    @property
    def folder(self) -> Path:
        """Return the folder of its manifest entry, exam, mistakes and walkthrough."""
        return FOLDER / self.package

    @cached_property
    def worked(self) -> ModuleType:
        """Return the adapter of its worked solution."""
        return import_module(f"stages.{self.package}.adapter")


def read_assignments(folder: Path) -> dict[str, Assignment]:
    """Return the assignment in each subfolder, by id and in teaching order."""
    entries = {
        path.parent: tomllib.loads(path.read_text(encoding="utf-8"))
        for path in sorted(folder.glob(f"*/{ENTRY}"))
    }
    by_id: dict[str, Assignment] = {}
    for home, entry in sorted(entries.items(), key=lambda item: _numbers_in_id(item[1])):
        if problem := next(_problems(home, entry, by_id), None):
            raise KataError(verbatim(f"{home.name}/{ENTRY}: {problem}."))
        by_id[entry["id"]] = assignment = Assignment(
            id=entry["id"],
            title=_(entry["title"]),
            track=_(entry["track"]) if "track" in entry else by_id[entry["parent"]].track,
            package=home.name,
            parent=by_id.get(entry.get("parent", "")),
            changes=tuple(entry["changes"]),
            functions=tuple(entry.get("functions", ())),
            retires=tuple(entry.get("retires", ())),
            aim=Aim(entry.get("aim", Aim.BUILD)),
        )
        if assignment.parent:
            assignment.parent.children.append(assignment)
    return by_id


def _numbers_in_id(entry: Mapping[str, Any]) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", entry.get("id", ""))]


def _problems(
    home: Path, entry: Mapping[str, Any], earlier: Mapping[str, Assignment]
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
