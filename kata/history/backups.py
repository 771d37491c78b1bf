"""Changes a participant's files, backing them all up first, and restores such a backup.

The new files and the backup are written in full before the project is touched, so a full disk
changes nothing. What follows is only renames and removals. If that is cut short, the backup is
still marked as unfinished, and every command asks for `kata undo` until it has been run.
"""

import contextlib
import json
import os
import shutil
import stat
import zlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from kata.errors import KataError
from kata.history import events, migration
from kata.history.saved_json import parsed_json
from kata.project import BACKUPS, UNFINISHED, Project, settings
from kata.project.files import FileKind, is_kind, is_link, name_in, work_files
from kata.project.writing import patiently, write_files
from kata.text import _

Files = dict[str, bytes]
Modes = dict[PurePosixPath, int]
# By name, what a file is to hold. None removes the file.
Changes = Mapping[str, bytes | None]

ABOUT = "about.json"
# What kata supplies, and so may replace. Add no kind: `undo` would remove the files of that
# kind, as a backup that is already on a laptop lacks them.
ALWAYS_SAVED = FileKind.PYTHON | FileKind.SCENARIOS | FileKind.KATA_SETTINGS | FileKind.TODO_LIST
# Added to a copy's name where a test runner might find it: `node --test` looks even into .kata.
DISGUISE = ".saved"

NO_BACKUP = _("there is no backup to restore. To return to your last green light, run `kata back`.")
NO_SUCH_BACKUP = _("there is no backup {number}: see `kata undo --list`.")
INCOMPLETE = _(
    "backup {number} is incomplete, so nothing was changed: {path} is missing or altered."
    " Put that back, or move {folder} elsewhere and copy what you need from it."
)
LINK = _("{path} is a link, and kata changes nothing through links: replace it with a copy.")
SAVED_MEANWHILE = _("{path} was saved just now, so nothing was changed. Run the command again.")
SAVED_TOO_LATE = _(
    "{path} was saved just now, so kata stopped halfway. `kata undo` puts the files back, and keeps"
    " that save in a backup."
)
IN_USE = _(
    "{path} could not be replaced. Close any program that has it open, then run `kata undo`."
)
UNSAVED = _("{path} is in the way and cannot be backed up: move it first.")


@dataclass(frozen=True)
class About:
    """Holds a backup's about.json. The defaults stand for one that cannot be read."""

    time: str = "?"
    # The command that was about to run.
    command: str = "?"
    # By file. Without them, the modes of the copies are not to be trusted either.
    checksums: dict[str, object] | None = None
    # Files of other kinds that the command could change, whether or not they existed before it.
    others: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Backup:
    """A backup is one numbered folder in .kata/backups."""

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

    @property
    def time(self) -> datetime:
        """Return when it was made. Unlike the time in ABOUT, this can always be read."""
        return datetime.fromtimestamp(self.folder.stat().st_mtime).astimezone()

    @cached_property
    def about(self) -> About:
        try:
            written = parsed_json((self.folder / ABOUT).read_bytes())
        except OSError:
            return About()
        match written:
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
        return {name: path.read_bytes() for name, path in self._copies().items()}

    def modes(self) -> Modes:
        """Return the permissions that the saved files and their folders had."""
        modes = _modes_of(self.files, (name_in(self.files, p) for p in self._copies().values()))
        return {PurePosixPath(str(p).removesuffix(DISGUISE)): mode for p, mode in modes.items()}

    def _copies(self) -> dict[str, Path]:
        """Return the path of each copy, by its file's name in the project."""
        found = {name_in(self.files, p).removesuffix(DISGUISE): p for p in work_files(self.files)}
        others = self.about.others
        return {
            name: p for name, p in found.items() if name in others or is_kind(name, ALWAYS_SAVED)
        }

    @property
    def stage(self) -> str | None:
        """Return the assignment's id as it was saved, or None if it cannot be read."""
        try:
            return settings.read_settings(self.files).stage
        except (KataError, OSError):
            return None

    def lost(self) -> str | None:
        """Return the name of a file that has gone from the backup or been altered, if any has."""
        saved = self.saved()
        if listed := self.about.checksums:
            found = _checksums(saved)
            return next((name for name in listed if found.get(name) != listed[name]), None)
        return migration.lost_from_unlisted_backup(self.files, saved)


def backups(project: Project) -> list[Backup]:
    folders = (project.private / BACKUPS).glob("*")
    return sorted((Backup(f) for f in folders if f.name.isdecimal()), key=lambda b: b.number)


def backup_to_restore(project: Project, number: int | None) -> Backup:
    """Return the backup with this number, and refuse it if it is incomplete.

    Without a number, return the newest, or the one from just before an interrupted change.
    """
    made = [backup for backup in backups(project) if number in (None, backup.number)]
    if not made:
        raise KataError(NO_BACKUP if number is None else NO_SUCH_BACKUP.format(number=number))
    backup = next((backup for backup in made if backup.unfinished), made[-1])
    if lost := backup.lost():
        folder = name_in(project.folder, backup.folder)
        raise KataError(INCOMPLETE.format(number=backup.number, path=lost, folder=folder))
    return backup


def changeable_files(folder: Path, others: Container[str] = ()) -> Files:
    """Read the files that any command may overwrite or remove, and these others as well."""
    paths = work_files(folder, ALWAYS_SAVED, also=others)
    return {name_in(folder, path): path.read_bytes() for path in paths}


def _checksums(files: Files) -> dict[str, int]:
    return {name: zlib.crc32(data) for name, data in files.items()}


def _modes_of(folder: Path, names: Iterable[str]) -> Modes:
    """Return the permissions of these files, and of the folders that hold them."""
    paths = {part for name in map(PurePosixPath, names) for part in (name, *name.parents[:-1])}
    return {path: stat.S_IMODE((folder / path).stat().st_mode) for path in paths}


def restore(project: Project, backup: Backup) -> Backup:
    """Put the files back as the backup has them, and return a backup of what was replaced."""
    changes = changes_to_restore(project, backup)
    modes = backup.modes() if backup.about.checksums else {}
    return change(project, changes, f"undo {backup.number}", modes)


def changes_to_restore(project: Project, backup: Backup) -> Changes:
    folder = project.folder
    saved = migration.files_to_restore(folder, backup.saved())
    # Without its kata.toml, the folder would be no project.
    current = changeable_files(folder, backup.about.others)
    return dict.fromkeys(current.keys() - {settings.FILE_NAME}) | saved


def change(
    project: Project,
    changes: Changes,
    command: str,
    new_modes: Modes | None = None,
    executable: Iterable[str] = (),
) -> Backup:
    """Make the changes on behalf of a command, and return the backup that undoes them."""
    folder, staging = project.folder, project.private / "staging"
    with project.lock():
        _refuse_links(folder, changes)
        others = sorted(name for name in changes if not is_kind(name, ALWAYS_SAVED))
        current = changeable_files(folder, changes)
        modes = _modes_of(folder, current)
        changes = {name: data for name, data in changes.items() if data != current.get(name)}
        _refuse_unsaved(folder, changes, current)
        shutil.rmtree(staging, ignore_errors=True)
        write_files(staging / "new", {n: data for n, data in changes.items() if data is not None})
        about = {"command": command, "checksums": _checksums(current), "others": others}
        backup = _back_up(project, current, modes, about, staging / "backup")
        if saved := next((name for name in changes if _differs(folder, name, current)), None):
            shutil.rmtree(backup.folder)
            raise KataError(SAVED_MEANWHILE.format(path=saved))
        # Removals first: where case is ignored, Card.py and card.py are one file.
        for name in sorted(changes, key=lambda name: changes[name] is not None):
            staged = None if changes[name] is None else staging / "new" / name
            try:
                patiently(partial(_put, folder, name, staged, current))
            except PermissionError as error:
                raise KataError(IN_USE.format(path=Path(name))) from error
        _set_modes(folder, modes | (new_modes or {}))
        for name in executable:  # Whoever may read it may run it.
            mode = stat.S_IMODE((folder / name).stat().st_mode)
            _set_modes(folder, {PurePosixPath(name): mode | (mode & 0o444) >> 2})
        for each in reversed(backups(project)):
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
    """Refuse to overwrite a file that the backup would miss.

    One is poker/card.py when poker/ looks like a virtual environment.
    """
    for name in changes.keys() - saved.keys():
        path = folder / name
        if path.exists() and not any(path.samefile(folder / other) for other in saved):
            raise KataError(UNSAVED.format(path=name))


def _back_up(
    project: Project, files: Files, modes: Modes, about: Mapping[str, object], draft: Path
) -> Backup:
    described = json.dumps({"time": events.now().isoformat(), **about})
    write_files(draft / "files", files)
    _set_modes(draft / "files", modes)
    # In reverse, so that a file called a.js.saved is out of the way before a.js is renamed.
    for name in sorted(files.keys() - {settings.FILE_NAME}, reverse=True):
        # In a workspace pytest stays out of .kata, but an own project's settings may let it in.
        if project.settings.own or not is_kind(name, ALWAYS_SAVED):
            copy = draft / "files" / name
            patiently(partial(copy.rename, f"{copy}{DISGUISE}"))
    write_files(draft, {ABOUT: described.encode(), UNFINISHED: b""})
    number = max((backup.number for backup in backups(project)), default=0) + 1
    backup = Backup(project.private / BACKUPS / str(number))
    backup.folder.parent.mkdir(exist_ok=True)
    patiently(partial(draft.rename, backup.folder))
    return backup


def _set_modes(folder: Path, modes: Modes) -> None:
    for name, mode in modes.items():
        # It may have been removed, and a USB stick or a shared folder may have no modes.
        with contextlib.suppress(OSError):
            (folder / name).chmod(mode)


def _differs(folder: Path, name: str, backed_up: Files) -> bool:
    """Say whether the file holds something that the backup lacks, as after a late save."""
    path = folder / name
    return path.is_file() and path.read_bytes() not in backed_up.values()


def _put(folder: Path, name: str, staged: Path | None, backed_up: Files) -> None:
    target = folder / name
    if _differs(folder, name, backed_up):
        raise KataError(SAVED_TOO_LATE.format(path=name))
    if staged:
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)
    else:
        target.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # The folder stays unless it is now empty.
            os.removedirs(target.parent)
