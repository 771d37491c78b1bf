"""Tells what a file or folder in a room is: a solution, perhaps a team, or something to note."""

import contextlib
import difflib
import os
from collections.abc import Iterator
from pathlib import Path

from kata import course
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.project import settings
from kata.project.files import is_environment, is_tooling, readable
from kata.text import Text, _, plain

ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".lzh"}
# What systems and tools leave everywhere, and no person hands in.
LITTER = {".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".git", "__pycache__"}

NO_ADAPTER = _("it has no adapter: neither adapter.py nor kata.toml.")
MISNAMED = _("it has no adapter: should {found} be named {wanted}?")
LOOSE = _("a loose file. A hand-in is a folder or a zip file.")
LEFT_OUT = _("hidden, empty, a link or installed packages.")
ENCLOSED = _("it lies inside another solution. To check it, give its own path.")


def is_solution(folder: Path) -> bool:
    return (folder / ADAPTER).is_file() or (folder / settings.FILE_NAME).is_file()


def is_workbook(folder: Path) -> bool:
    return (folder / "kata/course/manifest.toml").is_file()


def is_litter(path: Path) -> bool:
    return path.name in LITTER or path.name.startswith(("._", ".~"))


def why_no_team(path: Path) -> Text | None:
    with contextlib.suppress(OSError):  # What cannot be opened gets a row that says so.
        if is_tooling(path) or not path.exists():
            return LEFT_OUT
        if not path.is_dir():
            return None if path.suffix.lower() in ARCHIVES else LOOSE
        if is_solution(path):
            return None
        if path.name.lower() == "lib" and is_environment(path.parent):
            return LEFT_OUT
        if _is_ours(path):
            return _("part of the workbook itself.")
        # After `python -m venv .` an environment may hold a workspace.
        if is_environment(path) and not any(map(is_solution, path.iterdir())):
            return LEFT_OUT
    return None


def misnamed_adapter(folder: Path) -> Text | None:
    """Such as Adapter.py, adaptor.py, or kata.toml.txt from an Explorer that hides extensions."""
    with contextlib.suppress(KataError):  # Broken settings are for the check to report.
        if (folder / ADAPTER).is_file() or settings.read_settings(folder).command:
            return None
        names = (
            readable(path.name)
            for path in folder.iterdir()
            if path.is_file() and not is_litter(path)
        )
        spelled = {plain(name).lower(): name for name in names}
        for wanted in [ADAPTER] if is_solution(folder) else [settings.FILE_NAME, ADAPTER]:
            for match in difflib.get_close_matches(wanted, spelled, n=1, cutoff=0.81):
                return MISNAMED.format(found=spelled[match], wanted=wanted)
    return None


def enclosed(solution: Path) -> Iterator[Path]:
    """Hand-ins inside it: one stray adapter.py makes a whole room look like one solution."""
    for parent, folders, files in os.walk(solution):
        theirs = [Path(parent, name) for name in sorted(folders)]
        theirs = [path for path in theirs if os.access(path, os.X_OK) and not why_no_team(path)]
        # A package of theirs may well have a module named adapter.
        yield from (p for p in theirs if is_solution(p) and not (p / "__init__.py").exists())
        folders[:] = [path.name for path in theirs if not is_solution(path)]
        paths = (Path(parent, name) for name in sorted(files))
        yield from (path for path in paths if path.suffix.lower() in ARCHIVES)


def _is_ours(folder: Path) -> bool:
    """Each worked stage has an adapter.py, and so has kata's own source."""
    if folder.name == "kata":
        return is_workbook(folder.parent)
    packages = (folder / each.package for each in course.ASSIGNMENTS)
    return folder.name == "stages" and any(map(is_solution, packages))
