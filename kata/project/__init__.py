"""A project is a folder with a kata.toml: all that the coach needs to know about an exercise."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from kata.errors import KataError
from kata.project.settings import FILE_NAME, NewerFormat, Settings, read_settings
from kata.text import _

PRIVATE = ".kata"
BACKUPS = "backups"
HISTORY = "history.jsonl"
UNFINISHED = "unfinished"

INTERRUPTED = _(
    "a change to this workspace was cut short: run `kata undo` to put it back as it was."
)
BY_HAND = _(
    "kata.toml is missing from {folder}: restore it, or make one that names your assignment,"
    ' as in stage = "1-1".'
)
FROM_A_BACKUP = _(
    "kata.toml is missing from {folder}: `kata undo` goes back to the last backup, which has it."
)


@dataclass(frozen=True)
class Project:
    folder: Path
    settings: Settings

    @property
    def private(self) -> Path:
        """Return the folder in which kata keeps its own files."""
        return self.folder / PRIVATE

    def lock(self) -> AbstractContextManager[object]:
        """Keep a second terminal out. The system frees the lock if its holder is killed."""
        from filelock import FileLock  # Slow to import, and only writers need it.

        self.private.mkdir(exist_ok=True)
        return FileLock(self.private / "lock")


def open_project(folder: Path) -> Project:
    """Read a project's settings, and refuse a project that is half changed or has lost them."""
    project = Project(folder, read_settings(folder))
    marks = project.private.glob(f"{BACKUPS}/*/{UNFINISHED}")
    if any(mark.parent.name.isdecimal() and mark.is_file() for mark in marks):
        raise KataError(INTERRUPTED)
    if _has_been_used(folder) and not (folder / FILE_NAME).is_file():
        cure = FROM_A_BACKUP if (project.private / BACKUPS).is_dir() else BY_HAND
        raise KataError(cure.format(folder=folder))
    return project


def open_damaged_project(folder: Path) -> Project:
    """Open a project that the other commands refuse, so that `kata undo` can mend it."""
    try:
        return Project(folder, read_settings(folder))
    except NewerFormat:
        raise
    except KataError:
        return Project(folder, Settings())


def current_project_folder() -> Path:
    if folder := nearest_project_folder(Path.cwd()):
        return folder
    raise KataError(_("this is not a workspace: go into yours, or make one with `kata start DIR`."))


def nearest_project_folder(start: Path) -> Path | None:
    """Find the project around a folder, so that a command works from any subfolder."""
    folders = (start, *start.parents)
    return next((f for f in folders if (f / FILE_NAME).is_file() or _has_been_used(f)), None)


def _has_been_used(folder: Path) -> bool:
    return any((folder / PRIVATE / name).exists() for name in (BACKUPS, HISTORY))
