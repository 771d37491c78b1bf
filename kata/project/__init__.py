"""A participant's folder: making it, and moving it from one assignment to the next."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from kata import course
from kata.course import Assignment
from kata.errors import KataError
from kata.project.settings import FILE_NAME, NewerFormat, Settings, read_settings
from kata.text import Text as Text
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
class Workspace:
    folder: Path
    settings: Settings

    @property
    def stage(self) -> Assignment:
        return self.settings.stage or course.FIRST

    @property
    def private(self) -> Path:
        """Where kata keeps its own files."""
        return self.folder / PRIVATE

    def lock(self) -> AbstractContextManager[object]:
        """Keeps a second terminal out. The system frees it if its holder is killed."""
        from filelock import FileLock  # Slow to import, and only writers need it.

        self.private.mkdir(exist_ok=True)
        return FileLock(self.private / "lock")


def open_workspace(folder: Path) -> Workspace:
    workspace = Workspace(folder, read_settings(folder))
    marks = workspace.private.glob(f"{BACKUPS}/*/{UNFINISHED}")
    if any(mark.parent.name.isdecimal() and mark.is_file() for mark in marks):
        raise KataError(INTERRUPTED)
    if _has_been_used(folder) and not (folder / FILE_NAME).is_file():
        cure = FROM_A_BACKUP if (workspace.private / BACKUPS).is_dir() else BY_HAND
        raise KataError(cure.format(folder=folder))
    return workspace


def workspace_around(start: Path) -> Workspace | None:
    folder = _nearest_folder(start)
    return open_workspace(folder) if folder else None


def current_workspace() -> Workspace:
    return open_workspace(_current_folder())


def damaged_workspace() -> Workspace:
    """For `kata undo`, which must open what the other commands refuse."""
    folder = _current_folder()
    try:
        return Workspace(folder, read_settings(folder))
    except NewerFormat:
        raise
    except KataError:
        return Workspace(folder, Settings())


def _current_folder() -> Path:
    if folder := _nearest_folder(Path.cwd()):
        return folder
    raise KataError(_("this is not a workspace: go into yours, or make one with `kata start DIR`."))


def _nearest_folder(start: Path) -> Path | None:
    folders = (start, *start.parents)
    return next((f for f in folders if (f / FILE_NAME).is_file() or _has_been_used(f)), None)


def _has_been_used(folder: Path) -> bool:
    return any((folder / PRIVATE / name).exists() for name in (BACKUPS, HISTORY))
