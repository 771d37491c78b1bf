"""The backups in .kata/backups: what each holds, and whether it is whole."""

import contextlib
import json
import os
import shutil
import stat
import zlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from kata.contract import ADAPTER
from kata.errors import KataError
from kata.history import events
from kata.project import BACKUPS, UNFINISHED, Project, settings
from kata.project.files import TODO, FileKind, is_kind, is_link, is_project, name_in, work_files
from kata.project.writing import patiently, write_files
from kata.text import _

Files = dict[str, bytes]
Modes = dict[PurePosixPath, int]

ABOUT = "about.json"
# What kata supplies, and so may replace. Released backups hold just these, so add no kind.
ALWAYS_SAVED = FileKind.PYTHON | FileKind.SCENARIOS | FileKind.KATA_SETTINGS | FileKind.TODO_LIST

NO_BACKUP = _("there is no backup to restore. To return to your last green light, run `kata back`.")
NO_SUCH_BACKUP = _("there is no backup {number}: see `kata undo --list`.")
INCOMPLETE = _(
    "backup {number} is incomplete, so nothing was changed: {path} is missing or altered."
    " Put that back, or move {folder} elsewhere and copy what you need from it."
)


@dataclass(frozen=True)
class About:
    time: str = "?"
    # The one that it was made before.
    command: str = "?"
    # Of each file. Release 1.0 kept neither these nor the files' modes.
    checksums: dict[str, object] | None = None
    # Files of other kinds that the command could change, whether or not they existed before it.
    others: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Backup:
    folder: Path

    @property
    def number(self) -> int:
        return int(self.folder.name)

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @property
    def unfinished(self) -> bool:
        return (self.folder / UNFINISHED).is_file()

    @cached_property
    def about(self) -> About:
        with contextlib.suppress(OSError, ValueError, RecursionError):
            match json.loads((self.folder / ABOUT).read_bytes()):
                case {"time": str(time), "command": str(command), **rest}:
                    listed, others = rest.get("checksums"), rest.get("others")
                    return About(
                        time,
                        command,
                        listed if isinstance(listed, dict) else None,
                        frozenset(map(str, others if isinstance(others, list) else ())),
                    )
        return About()

    def saved(self) -> Files:
        return changeable_files(self.files, self.about.others)

    @property
    def stage(self) -> str | None:
        with contextlib.suppress(KataError, OSError):
            return settings.read_settings(self.files).stage
        return None

    def lost(self) -> str | None:
        """The name of something that it once held, and no longer holds as it was."""
        saved = self.saved()
        if listed := self.about.checksums:
            found = checksums(saved)
            return next((name for name in listed if found.get(name) != listed[name]), None)
        # Without a list, only what is plain: every workspace has these, and no folder was empty.
        if (toml := saved.get(settings.FILE_NAME)) is None:
            return settings.FILE_NAME
        if saved.keys() <= {settings.FILE_NAME, TODO} and b"command" not in toml:
            return ADAPTER
        empty = (f for f in self.files.rglob("*") if f.is_dir() and not any(f.iterdir()))
        return next((f"{name_in(self.files, folder)}/*" for folder in empty), None)


def backups(workspace: Project) -> list[Backup]:
    folders = (workspace.private / BACKUPS).glob("*")
    return sorted((Backup(f) for f in folders if f.name.isdecimal()), key=lambda b: b.number)


def backup_to_restore(workspace: Project, number: int | None) -> Backup:
    """By default the newest, or after an interruption the last that was whole."""
    made = [backup for backup in backups(workspace) if number in (None, backup.number)]
    if not made:
        raise KataError(NO_BACKUP if number is None else NO_SUCH_BACKUP.format(number=number))
    backup = next((backup for backup in made if backup.unfinished), made[-1])
    if lost := backup.lost():
        folder = name_in(workspace.folder, backup.folder)
        raise KataError(INCOMPLETE.format(number=backup.number, path=lost, folder=folder))
    return backup


def changeable_files(folder: Path, others: Container[str] = ()) -> Files:
    """All that any command may overwrite or remove, and the others that this one may."""
    return {
        name: path.read_bytes()
        for path in work_files(folder)
        if is_kind(name := name_in(folder, path), ALWAYS_SAVED) or name in others
    }


def checksums(files: Files) -> dict[str, int]:
    return {name: zlib.crc32(data) for name, data in files.items()}


def modes_of(folder: Path, names: Iterable[str]) -> Modes:
    """Of these files, and of the folders that hold them."""
    paths = {part for name in map(PurePosixPath, names) for part in (name, *name.parents[:-1])}
    return {path: stat.S_IMODE((folder / path).stat().st_mode) for path in paths}


# JOINED: The only way that kata changes a participant's files: all of them are backed up first.
# JOINED:
# New files and the backup are written in full before the workspace is touched, so a full disk
# changes nothing. What follows is only renames and removals. If that is cut short, the backup still
# JOINED: bears its mark, and every command asks for `kata undo` until it has been run.


# None removes the file.
Changes = Mapping[str, bytes | None]

LINK = _("{path} is a link, and kata changes nothing through links: replace it with a copy.")
UNSAVED = _("{path} is in the way and cannot be backed up: move it first.")


def restore(workspace: Project, backup: Backup) -> Backup:
    folder = workspace.folder
    saved = {
        name: data
        for name, data in backup.saved().items()
        if not _belongs_to_another_workspace(folder, name)
    }
    # Without its kata.toml, the folder would be no workspace.
    current = changeable_files(folder, backup.about.others)
    removals = dict.fromkeys(current.keys() - {settings.FILE_NAME})
    modes = modes_of(backup.files, saved) if backup.about.checksums else {}
    return change(workspace, removals | saved, f"undo {backup.number}", modes)


def change(
    workspace: Project, changes: Changes, command: str, new_modes: Modes | None = None
) -> Backup:
    folder, staging = workspace.folder, workspace.private / "staging"
    with workspace.lock():
        _refuse_links(folder, changes)
        others = sorted(name for name in changes if not is_kind(name, ALWAYS_SAVED))
        current = changeable_files(folder, changes)
        modes = modes_of(folder, current)
        changes = {name: data for name, data in changes.items() if data != current.get(name)}
        _refuse_unsaved(folder, changes, current)
        shutil.rmtree(staging, ignore_errors=True)
        write_files(staging / "new", {n: data for n, data in changes.items() if data is not None})
        about = {"command": command, "checksums": checksums(current), "others": others}
        backup = _back_up(workspace, current, modes, about, staging / "backup")
        # Removals first: where case is ignored, Card.py and card.py are one file.
        for name in sorted(changes, key=lambda name: changes[name] is not None):
            staged = None if changes[name] is None else staging / "new" / name
            patiently(partial(_put, folder / name, staged))
        _set_modes(folder, modes | (new_modes or {}))
        for each in reversed(backups(workspace)):
            if each.unfinished:
                patiently((each.folder / UNFINISHED).unlink)
        shutil.rmtree(staging, ignore_errors=True)
    return backup


def _refuse_links(folder: Path, changes: Changes) -> None:
    for name in map(Path, changes):
        for part in (name, *name.parents[:-1]):
            if is_link(folder / part):
                raise KataError(LINK.format(path=part))


def _refuse_unsaved(folder: Path, changes: Changes, saved: Files) -> None:
    """Such as poker/card.py when poker/ looks like a virtual environment, or todo.md on Windows."""
    for name in changes.keys() - saved.keys():
        path = folder / name
        if path.exists() and not any(path.samefile(folder / other) for other in saved):
            raise KataError(UNSAVED.format(path=name))


def _belongs_to_another_workspace(folder: Path, name: str) -> bool:
    """Release 1.0 backed up, and removed, such files: only those that are gone come back."""
    holders = (folder / parent for parent in Path(name).parents[:-1])
    return (folder / name).exists() and any(map(is_project, holders))


def _back_up(
    workspace: Project, files: Files, modes: Modes, about: Mapping[str, object], draft: Path
) -> Backup:
    described = json.dumps({"time": events.now(), **about})
    write_files(draft / "files", files)
    _set_modes(draft / "files", modes)
    write_files(draft, {ABOUT: described.encode(), UNFINISHED: b""})
    number = max((backup.number for backup in backups(workspace)), default=0) + 1
    backup = Backup(workspace.private / BACKUPS / str(number))
    backup.folder.parent.mkdir(exist_ok=True)
    patiently(partial(draft.rename, backup.folder))
    return backup


def _set_modes(folder: Path, modes: Modes) -> None:
    for name, mode in modes.items():
        # It may have been removed, and a USB stick or a shared folder may have no modes.
        with contextlib.suppress(OSError):
            (folder / name).chmod(mode)


def _put(target: Path, staged: Path | None) -> None:
    if staged:
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)
    else:
        target.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # Unless that left its folder empty.
            os.removedirs(target.parent)
