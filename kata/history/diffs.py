"""Compares two sets of files, and holds the result as a frame of a replay."""

import codecs
import difflib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from kata.project.files import is_test
from kata.testrun.results import Light
from kata.text import Text
from kata.textfiles import decoded

# Comparing takes time in the square of the length. A longer file counts as replaced.
MOST_LINES_COMPARED = 5000
# As in git, a new file is a deleted one renamed if they share half their lines.
LEAST_SHARED = 0.5
MOST_PAIRS_COMPARED = 2500


@dataclass(frozen=True)
class FileDiff:
    """Says how one file changed."""

    name: str
    is_test: bool
    # A unified diff's lines: none for a file that is no text, or that reads just as it did.
    lines: list[str]
    is_new: bool = False
    is_deleted: bool = False
    renamed_from: str | None = None

    @property
    def added(self) -> int:
        return sum(line.startswith("+") for line in self.lines)

    @property
    def removed(self) -> int:
        return sum(line.startswith("-") for line in self.lines)

    @property
    def unified(self) -> str:
        old = "/dev/null" if self.is_new else f"a/{self.renamed_from or self.name}"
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
    old_names, changes = _renames(before, after), []
    names = {*before, *after} - {*old_names.values()}
    for name in sorted(names, key=lambda name: (not is_test(name), name)):
        if before.get(name) != (new := after.get(name)):
            old_name = old_names.get(name)
            old = before.get(old_name or name)
            lines = hunks(old or b"", new or b"")
            changes.append(FileDiff(name, is_test(name), lines, old is None, new is None, old_name))
    return changes


def hunks(old: bytes, new: bytes, context: int = 3) -> list[str]:
    """Return the lines of a unified diff, without the two that would name the file."""
    before, after = _lines(old), _lines(new)
    if before == after or "\0" in "".join(before + after):
        return []
    if min(len(before), len(after)) > MOST_LINES_COMPARED:
        header = f"@@ -1,{len(before)} +1,{len(after)} @@"
        return [header, *(f"-{line}" for line in before), *(f"+{line}" for line in after)]
    return list(difflib.unified_diff(before, after, n=context, lineterm=""))[2:]


def _lines(data: bytes) -> list[str]:
    """Read one version by itself, since the next may have been saved in another encoding."""
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if is_utf_16 else decoded(data)
    # Not `splitlines`, which would also end a line at a form feed.
    lines = io.StringIO(text, newline=None).read()
    return lines.removesuffix("\n").split("\n") if lines else []


def _renames(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> dict[str, str]:
    """Return the old name of each renamed file. The files that are most alike pair off first."""
    gone, come = before.keys() - after.keys(), after.keys() - before.keys()
    if not 0 < len(gone) * len(come) <= MOST_PAIRS_COMPARED:
        return {}
    files = {**before, **after}
    lines = {name: set(_lines(files[name])) - {""} for name in gone | come}

    def shared(pair: tuple[str, str]) -> float:
        old, new = lines[pair[0]], lines[pair[1]]
        return 1 if old == new else 2 * len(old & new) / (len(old) + len(new))

    old_names: dict[str, str] = {}
    for old, new in sorted(product(sorted(gone), sorted(come)), key=shared, reverse=True):
        is_free = new not in old_names and old not in old_names.values()
        if is_free and shared((old, new)) >= LEAST_SHARED:
            old_names[new] = old
    return old_names
