"""A project is a folder with a kata.toml: all that the coach needs to know about an exercise.

kata's own files are in .kata, which tells git to ignore it. Two of them are the records: the
history and its store. Git overwrites and removes a file that any branch tracks. So in a repository
the records are kept in .kata/local, and git is given only the copies that `kata submit` puts in
.kata/handed-in.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from kata.errors import KataError
from kata.project.git import ask_git
from kata.project.settings import FILE_NAME, NewerFormat, Settings, read_settings
from kata.project.writing import write_whole
from kata.text import _, verbatim

PRIVATE = ".kata"
BACKUPS = "backups"
HISTORY = "history.jsonl"
STORE = "steps.txt"
LOCAL = "local"
HANDED_IN = "handed-in"
UNFINISHED = "unfinished"
IGNORE_RULES = f"*\n!/{HANDED_IN}/\n!/{HANDED_IN}/*.jsonl\n!/{HANDED_IN}/*.txt\n"

INTERRUPTED = _(
    "a change to this workspace was cut short: run `kata undo` to put it back as it was."
)
NO_PROJECT = _(
    "this is not a workspace: go into yours, or make one with `kata start DIR`. To coach the"
    " project that is here, run `kata start . --own`."
)
IF_OWN = _("In a project of your own, run `kata start . --own` there instead.")
BY_HAND = _(
    "kata.toml is missing from {folder}: restore it, or make one that names your assignment,"
    ' as in stage = "1-1".'
)
FROM_A_BACKUP = _(
    "kata.toml is missing from {folder}: `kata undo` goes back to the last backup, which has it."
)
IN_A_STASH = _("kata.toml is missing from {folder}: git has stashed it, so run `{command}`.")


class Aim(StrEnum):
    """An aim is the kind of work at hand. It decides what is good advice, and what passes."""

    # New behaviour, test first.
    BUILD = "build"
    # Tests for inherited code, which stays as it is.
    PIN = "pin"
    # A better design, with the same answers.
    TIDY = "tidy"
    # Other answers, some of which old tests have pinned.
    CHANGE = "change"

    @property
    def keeps_answers(self) -> bool:
        """Say whether the code gives the right answers before the work begins."""
        return self in (Aim.PIN, Aim.TIDY)


@dataclass(frozen=True)
class Project:
    folder: Path
    settings: Settings

    @property
    def private(self) -> Path:
        """Return the folder in which kata keeps its own files."""
        return self.folder / PRIVATE

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep a second terminal out. The system frees the lock if its holder is killed."""
        from filelock import FileLock  # Slow to import, and only writers need it.

        self.private.mkdir(exist_ok=True)
        with FileLock(self.private / "lock"):
            make_private_folder(self.folder)
            for path in (self.private / LOCAL / name for name in (STORE, HISTORY)):
                if not path.exists() and is_under_git(self.folder):
                    path.parent.mkdir(exist_ok=True)
                    write_whole(path, read_record(self.folder, path.name))
            yield


def make_private_folder(folder: Path) -> None:
    """Make .kata, with the rules that hide it from git whatever the project's own rules say."""
    if not (rules := folder / PRIVATE / ".gitignore").exists():
        rules.parent.mkdir(exist_ok=True)
        write_whole(rules, IGNORE_RULES.encode())


def is_under_git(folder: Path) -> bool:
    return any((each / ".git").exists() for each in (folder, *folder.resolve().parents))


def record_path(folder: Path, name: str) -> Path:
    """Return the file to which the lines of HISTORY or STORE are added."""
    local = folder / PRIVATE / LOCAL / name
    return local if local.exists() else folder / PRIVATE / name


def record_parts(folder: Path, name: str) -> list[Path]:
    """Return the files that hold a record. A clone's begins with all that was handed in."""
    path = record_path(folder, name)
    return list(filter(Path.is_file, [*sorted(path.parent.glob(f"{HANDED_IN}/*-{name}")), path]))


def read_record(folder: Path, name: str) -> bytes:
    if len(parts := record_parts(folder, name)) == 1:
        return parts[0].read_bytes()
    lines = lines_beyond([], [part.read_bytes() for part in parts])
    # The store takes a digest's last line. Sorted so, that is the one which needs no base.
    return b"".join(line + b"\n" for line in (sorted(lines)[::-1] if name == STORE else lines))


def lines_beyond(known: list[bytes], parts: list[bytes]) -> list[bytes]:
    """Return the lines of these parts of a record that are in no known or earlier part."""

    def key(line: bytes) -> bytes:
        return line.partition(b'"files"')[0]  # A hand-in may give a snapshot another digest.

    lines: list[bytes] = []
    seen = {key(line) for part in known for line in part.splitlines()}
    for part in parts:
        lines += [line for line in part.splitlines() if key(line) not in seen]
        seen.update(map(key, part.splitlines()))
    return lines


def open_project(folder: Path) -> Project:
    """Read a project's settings, and refuse a project that is half changed or has lost them."""
    project = Project(folder, read_settings(folder))
    marks = project.private.glob(f"{BACKUPS}/*/{UNFINISHED}")
    if any(mark.parent.name.isdecimal() and mark.is_file() for mark in marks):
        raise KataError(INTERRUPTED)
    if _has_been_used(folder) and not (folder / FILE_NAME).is_file():
        refuse_stashed_settings(folder)
        cure = FROM_A_BACKUP if (project.private / BACKUPS).is_dir() else BY_HAND
        raise KataError(verbatim(" ").join([cure.format(folder=folder), IF_OWN]))
    return project


def refuse_stashed_settings(folder: Path) -> None:
    """Raise a KataError if a stash took the folder's kata.toml, since a new one would block it."""
    stashes = ask_git(folder, "stash", "list", "--format=%P").splitlines()
    for number, parents in enumerate(stashes):
        # A stash's parents are the commit that it was made on, the index, and any untracked files.
        committed, *stashed = (ask_git(folder, "ls-tree", p, FILE_NAME) for p in parents.split())
        if any(stashed) and not committed:
            command = f"git stash pop {number}" if number else "git stash pop"
            raise KataError(IN_A_STASH.format(folder=folder, command=command))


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
    refuse_stashed_settings(Path.cwd())  # `git stash --all` takes .kata too.
    raise KataError(NO_PROJECT)


def nearest_project_folder(start: Path) -> Path | None:
    """Find the project around a folder, so that a command works from any subfolder."""
    folders = (start, *start.parents)
    return next((f for f in folders if (f / FILE_NAME).is_file() or _has_been_used(f)), None)


def _has_been_used(folder: Path) -> bool:
    return any((folder / PRIVATE / name).exists() for name in (BACKUPS, HISTORY, LOCAL))
