"""Reads a walkthrough: the way to a worked solution, frame by frame.

cardgames/assignments/README.md describes the format.
"""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardgames import course
from cardgames.course import CourseAssignment
from kata.errors import KataError
from kata.text import LANGUAGES, Language, Text, _

HEADER = re.compile(r"^@@ (\S+)(?: \((deleted|finished)\))?\n", re.MULTILINE)


@dataclass(frozen=True)
class FileEdit:
    """One frame's change to one file."""

    file: str
    # "deleted", "finished", or None if `old` becomes `new`.
    whole: str | None
    old: str
    new: str

    def applied_to(self, files: Mapping[str, str], finished: Mapping[str, str]) -> dict[str, str]:
        if self.whole == "deleted":
            return {name: text for name, text in files.items() if name != self.file}
        text = finished[self.file] if self.whole else self._edited(files.get(self.file, ""))
        return {**files, self.file: text}

    def _edited(self, text: str) -> str:
        if not self.old:
            return f"{text}\n\n{self.new}" if text else self.new
        lines = re.compile(f"^{re.escape(self.old)}", re.MULTILINE)
        if (times := len(lines.findall(text))) != 1:
            raise ValueError(f"{self.file} has these lines {times} times:\n{self.old}")
        return self.new.join(lines.split(text))


def read_edits(change: str) -> tuple[FileEdit, ...]:
    """Return the edits in a frame's change, which is a diff without line numbers."""
    stray, *parts = HEADER.split(change)
    files, wholes, bodies = parts[::3], parts[1::3], parts[2::3]
    if stray or any(re.search(r"^[^-+ \n]", body, re.MULTILINE) for body in bodies):
        raise ValueError(f"not a header, or lines that begin with +, - or a space:\n{change}")
    return tuple(
        FileEdit(file, whole, old=_without("+", body), new=_without("-", body))
        for file, whole, body in zip(files, wholes, bodies, strict=True)
    )


def _without(mark: str, body: str) -> str:
    return "".join(f"{line[1:]}\n" for line in body.splitlines() if not line.startswith(mark))


WALKTHROUGH, FAILURES = "walkthrough.toml", "failures.json"

KINDS = {
    "list": _("Write the list"),
    "scenario": _("Write a scenario"),
    "define": _("Define your own step"),
    "test": _("Write a test"),
    "stub": _("Make it run"),
    "fake": _("Fake it"),
    "triangulate": _("Triangulate"),
    "generalise": _("Generalise"),
    "obvious": _("Obvious implementation"),
    "pin": _("Pin it down"),
    "refactor": _("Refactor"),
    "retreat": _("Step back"),
    "break": _("Break it on purpose"),
    "restore": _("Put it back"),
    "connect": _("Connect the adapter"),
    "specify": _("Leave a specification"),
}
OPTIONAL = _("{kind} (optional)")
NOT_RECORDED = _("{id} is not recorded as steps: read `kata show {id} --solution`.")


@dataclass(frozen=True)
class WrittenFrame:
    """One frame of a walkthrough: what is said, what is edited, and the light that follows."""

    number: int
    kind: str
    optional: bool
    # The heading of the part that begins here, if one does.
    part: Text | None
    caption: Text
    # Only a scenario's words differ by language.
    edits: Mapping[Language, tuple[FileEdit, ...]]
    added: tuple[Text, ...]
    done: tuple[Text, ...]
    light: str
    # It is shown once the light is known.
    remark: Text | None
    # The definitions that decide a new test's light, each as module.name.
    decided_by: tuple[str, ...]

    @property
    def title(self) -> Text:
        return OPTIONAL.format(kind=KINDS[self.kind]) if self.optional else KINDS[self.kind]


@dataclass(frozen=True)
class Walkthrough:
    opening: Text
    frames: tuple[WrittenFrame, ...]
    question: Text


def recorded() -> list[CourseAssignment]:
    """Return the assignments that have a walkthrough."""
    return [each for each in course.ASSIGNMENTS if (each.folder / WALKTHROUGH).exists()]


def read_walkthrough(assignment: CourseAssignment) -> Walkthrough:
    if assignment not in recorded():
        raise KataError(NOT_RECORDED.format(id=assignment.id))
    written = tomllib.loads((assignment.folder / WALKTHROUGH).read_text(encoding="utf-8"))
    items = {key: Text(*wordings) for key, wordings in written["list"].items()}
    frames = (_frame(number, items, **keys) for number, keys in enumerate(written["steps"], 1))
    return Walkthrough(Text(**written["opening"]), tuple(frames), Text(**written["question"]))


def read_failures(assignment: CourseAssignment) -> dict[int, list[str]]:
    """Return the lines that `kata test` showed at each failing frame, by the frame's number."""
    failures = json.loads((assignment.folder / FAILURES).read_text(encoding="utf-8"))
    return {int(number): lines for number, lines in failures.items()}


def _frame(
    number: int,
    items: Mapping[str, Text],
    kind: str,
    say: dict[str, str],
    light: str,
    change: str | dict[str, str] = "",
    add: Sequence[str] = (),
    done: Sequence[str] = (),
    part: dict[str, str] | None = None,
    then: dict[str, str] | None = None,
    optional: bool = False,
    decided_by: Sequence[str] = (),
) -> WrittenFrame:
    """Build a frame from its keys, which are taken by name so that a misspelt one is an error."""
    diff = Text(change, change) if isinstance(change, str) else Text(**change)
    return WrittenFrame(
        number=number,
        kind=kind,
        optional=optional,
        part=Text(**part) if part else None,
        caption=Text(**say),
        edits={language: read_edits(diff[language]) for language in LANGUAGES},
        added=tuple(items[key] for key in add),
        done=tuple(items[key] for key in done),
        light=light,
        remark=Text(**then) if then else None,
        decided_by=tuple(decided_by),
    )
