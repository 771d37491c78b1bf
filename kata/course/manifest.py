"""Reads the list of assignments, and refuses one that does not hold together."""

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
from kata.text import Text, _, verbatim

REQUIRED = {"id", "title", "track", "package", "changes"}
OPTIONAL = {"parent", "functions", "retires"}
EXAMS = Path(__file__).parents[1] / "assignments"


@dataclass(frozen=True, eq=False)
class Assignment:
    id: str
    title: Text
    track: Text
    package: str
    parent: "Assignment | None" = field(repr=False)
    changes: tuple[str, ...]
    functions: tuple[str, ...]
    retires: tuple[str, ...]
    children: list["Assignment"] = field(default_factory=list, repr=False)

    @property
    def lineage(self) -> tuple["Assignment", ...]:
        """Its ancestors, oldest first, then itself."""
        return (*self.parent.lineage, self) if self.parent else (self,)

    @property
    def heading(self) -> Text:
        return verbatim("{id} {title}").format(id=self.id, title=self.title)

    @cached_property
    def worked(self) -> ModuleType:
        """The adapter of its worked solution."""
        return import_module(f"stages.{self.package}.adapter")


def read_manifest(path: Path) -> dict[str, Assignment]:
    manifest = tomllib.loads(path.read_text(encoding="utf-8"))
    by_id: dict[str, Assignment] = {}
    for entry in manifest["assignments"]:
        if flaw := next(_flaws(entry, by_id, manifest["tracks"]), None):
            raise KataError(verbatim(f"{path.name}, assignment {entry.get('id', '?')}: {flaw}."))
        by_id[entry["id"]] = assignment = Assignment(
            id=entry["id"],
            title=_(entry["title"]),
            track=_(manifest["tracks"][entry["track"]]),
            package=entry["package"],
            parent=by_id.get(entry.get("parent")),
            changes=tuple(entry["changes"]),
            functions=tuple(entry.get("functions", ())),
            retires=tuple(entry.get("retires", ())),
        )
        if assignment.parent:
            assignment.parent.children.append(assignment)
    return by_id


def _flaws(
    entry: Mapping[str, Any], earlier: Mapping[str, Assignment], tracks: Mapping[str, object]
) -> Iterator[str]:
    yield from (f"it has no {key}" for key in sorted(REQUIRED - entry.keys()))
    yield from (f"{key} is no key" for key in sorted(entry.keys() - REQUIRED - OPTIONAL))
    if entry["id"] in earlier:
        yield "it is listed twice"
    if entry["track"] not in tracks:
        yield f"there is no track {entry['track']}"
    if (earlier or "parent" in entry) and entry.get("parent") not in earlier:
        yield "its parent must be an assignment that is listed before it"
    if not Path(stages.__file__).with_name(entry["package"]).is_dir():
        yield f"stages/{entry['package']} is missing"
    if not (EXAMS / entry["package"] / "exam.py").is_file():
        yield f"its exam, kata/checker/exams/{entry['package']}.py, is missing"
