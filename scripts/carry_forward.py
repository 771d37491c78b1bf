"""Carries a fix in one stage to the later stages: python scripts/carry_forward.py 2-1

A file that a later stage leaves alone is copied. One that it changes gets a three-way merge with
the fix, so run this before committing the fix.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cardgames import course
from cardgames.course import CourseAssignment

STAGES = Path("stages")


def carry_forward(parent: CourseAssignment) -> Iterator[Path]:
    """Carry the parent's files to its descendants, and yield those left with conflict markers."""
    for child in parent.children:
        for source in (STAGES / parent.package).glob("*.py"):
            target = STAGES / child.package / source.name
            if source.name not in child.changes:
                target.write_bytes(source.read_bytes())
            elif target.exists() and not merge(source, target):
                yield target
        yield from carry_forward(child)


def merge(fixed: Path, target: Path) -> bool:
    """Merge the uncommitted changes of `fixed` into `target`, and return whether that was clean."""
    committed = subprocess.run(["git", "show", f"HEAD:{fixed.as_posix()}"], capture_output=True)
    if committed.returncode != 0:  # A new file holds no fix.
        return True
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder, "base")
        base.write_bytes(committed.stdout)
        return subprocess.run(["git", "merge-file", target, base, fixed]).returncode == 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if conflicts := list(carry_forward(course.find(sys.argv[1]))):
        sys.exit("Resolve the conflicts in:\n" + "\n".join(map(str, conflicts)))
