"""A step as the viewer shows it: a light, and the change that gave it. It knows no workspace."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass

from kata.course.walkthrough import Step
from kata.project.files import is_test
from kata.testrun.results import Light
from kata.text import Text
from kata.textfiles import decoded


@dataclass(frozen=True)
class FileDiff:
    name: str
    is_test: bool
    # A unified diff's lines: none for a file that is no text, or if only line ends differ.
    hunks: list[bytes]
    is_new: bool = False
    is_deleted: bool = False

    @property
    def added(self) -> int:
        return sum(line.startswith(b"+") for line in self.hunks)

    @property
    def removed(self) -> int:
        return sum(line.startswith(b"-") for line in self.hunks)

    @property
    def lines(self) -> list[str]:
        return decoded(b"\n".join(self.hunks)).split("\n") if self.hunks else []

    @property
    def unified(self) -> str:
        old = "/dev/null" if self.is_new else f"a/{self.name}"
        new = "/dev/null" if self.is_deleted else f"b/{self.name}"
        return "".join(f"{line}\n" for line in (f"--- {old}", f"+++ {new}", *self.lines))


@dataclass(frozen=True)
class Frame:
    number: int
    light: Light
    # None if they were not kept.
    changes: list[FileDiff] | None
    caption: Text | None = None

    def to_json(self) -> dict[str, object]:
        diff = "".join(change.unified for change in self.changes or ())
        kept = self.changes is not None
        return {"number": self.number, "light": self.light, "diff": diff, "kept": kept}


@dataclass(frozen=True, kw_only=True)
class WorkedFrame(Frame):
    step: Step
    # By file, the change cut down for a lesson or a projector. A deleted file has no lines.
    listings: dict[str, list[str]]
    failure: list[str]


# JOINED: What differs between two sets of files. It needs no folder, so any steps can be compared.


# Comparing takes time in the square of the length. A longer file counts as replaced.
MOST_LINES_COMPARED = 5000


def changes_between(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[FileDiff]:
    """The tests first, as they were written."""
    return [
        FileDiff(name, is_test(name), _hunks(old or b"", new or b""), old is None, new is None)
        for name in sorted({*before, *after}, key=lambda name: (not is_test(name), name))
        if (old := before.get(name)) != (new := after.get(name))
    ]


def _hunks(old: bytes, new: bytes) -> list[bytes]:
    if b"\0" in old or b"\0" in new:
        return []
    before, after = old.splitlines(), new.splitlines()
    if min(len(before), len(after)) > MOST_LINES_COMPARED:
        header = b"@@ -1,%d +1,%d @@" % (len(before), len(after))
        return [header, *(b"-" + line for line in before), *(b"+" + line for line in after)]
    # The first two lines would only name the file.
    return list(difflib.diff_bytes(difflib.unified_diff, before, after, lineterm=b""))[2:]
