"""Compares two sets of files, and holds the result as a frame of a replay."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass

from kata.project.files import is_test
from kata.testrun.results import Light
from kata.text import Text
from kata.textfiles import decoded

# Comparing takes time in the square of the length. A longer file counts as replaced.
MOST_LINES_COMPARED = 5000


@dataclass(frozen=True)
class FileDiff:
    """Says how one file changed."""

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
    """A frame is one picture of a replay: a light, and the changes that led to it."""

    number: int
    light: Light
    # None if the light has no snapshot.
    changes: list[FileDiff] | None
    caption: Text | None = None

    def to_json(self) -> dict[str, object]:
        diff = "".join(change.unified for change in self.changes or ())
        kept = self.changes is not None
        return {"number": self.number, "light": self.light, "diff": diff, "kept": kept}


def changes_between(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[FileDiff]:
    """Return a diff for each file that differs. Tests come first, as they are written first."""
    return [
        FileDiff(name, is_test(name), hunks(old or b"", new or b""), old is None, new is None)
        for name in sorted({*before, *after}, key=lambda name: (not is_test(name), name))
        if (old := before.get(name)) != (new := after.get(name))
    ]


def hunks(old: bytes, new: bytes, context: int = 3) -> list[bytes]:
    """Return the lines of a unified diff, without the two that would name the file."""
    if b"\0" in old or b"\0" in new:
        return []
    before, after = old.splitlines(), new.splitlines()
    if min(len(before), len(after)) > MOST_LINES_COMPARED:
        header = b"@@ -1,%d +1,%d @@" % (len(before), len(after))
        return [header, *(b"-" + line for line in before), *(b"+" + line for line in after)]
    diff = difflib.diff_bytes(difflib.unified_diff, before, after, n=context, lineterm=b"")
    return list(diff)[2:]
