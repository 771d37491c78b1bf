"""The only way that kata changes a participant's files: all of them are backed up first.

New files and the backup are written in full before the workspace is touched, so a full disk
changes nothing. What follows is only renames and removals. If that is cut short, the backup still
bears its mark, and every command asks for `kata undo` until it has been run.
"""

import contextlib
import json
import os
import shutil
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kata import settings
from kata.errors import KataError
from kata.text import Text
from kata.workspace import BACKUPS, UNFINISHED, Workspace, history
from kata.workspace.contents import TODO, Files
from kata.workspace.files import CODE, is_link, name_in, work_files

# None removes the file.
Changes = Mapping[str, bytes | None]

RETRIES = 40

LINK = Text(
    "{path} is a link, and kata changes nothing through links: replace it with a copy.",
    "{path} はリンクです。kata はリンクの先を変更しないので、実体のコピーに置き換えてください。",
)
UNSAVED = Text(
    "{path} is in the way and cannot be backed up: move it first.",
    "{path} をバックアップできないので、先に別の場所へ移してください。",
)
NO_BACKUP = Text("there is no backup to restore.", "元に戻せるバックアップがありません。")
NO_SUCH_BACKUP = Text(
    "there is no backup {number}: see `kata undo --list`.",
    "{number}番のバックアップはありません（`kata undo --list` を参照）。",
)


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
    def about(self) -> dict[str, str]:
        """Its `time`, and the `command` that it was made before."""
        with contextlib.suppress(OSError, ValueError):
            return dict(json.loads((self.folder / "about.json").read_bytes()))
        return {"time": "?", "command": "?"}


def backups(workspace: Workspace) -> list[Backup]:
    folders = (workspace.private / BACKUPS).glob("*")
    return sorted((Backup(f) for f in folders if f.name.isdecimal()), key=lambda b: b.number)


def backup_to_restore(workspace: Workspace, number: int | None) -> Backup:
    """By default the newest, or after an interruption the last that was whole."""
    made = backups(workspace)
    if number is not None:
        made = [backup for backup in made if backup.number == number]
    if not made:
        raise KataError(NO_BACKUP if number is None else NO_SUCH_BACKUP.format(number=number))
    return next((backup for backup in made if (backup.folder / UNFINISHED).exists()), made[-1])


def restore(workspace: Workspace, backup: Backup) -> Backup:
    removals = dict.fromkeys(changeable_files(workspace.folder))
    return change(workspace, removals | changeable_files(backup.files), f"undo {backup.number}")


def changeable_files(folder: Path) -> Files:
    """All that any command may overwrite or remove."""
    return {
        name: path.read_bytes()
        for path in work_files(folder)
        if (name := name_in(folder, path)) in (settings.FILE_NAME, TODO) or path.suffix in CODE
    }


def change(workspace: Workspace, changes: Changes, command: str) -> Backup:
    folder, staging = workspace.folder, workspace.private / "staging"
    with workspace.lock():
        _refuse_links(folder, changes)
        current = changeable_files(folder)
        changes = {name: data for name, data in changes.items() if data != current.get(name)}
        _refuse_unsaved(folder, changes, current)
        shutil.rmtree(staging, ignore_errors=True)
        write_files(staging / "new", {n: data for n, data in changes.items() if data is not None})
        backup = _back_up(workspace, current, command, staging / "backup")
        # Removals first: where case is ignored, Card.py and card.py are one file.
        for name in sorted(changes, key=lambda name: changes[name] is not None):
            _put_patiently(folder / name, None if changes[name] is None else staging / "new" / name)
        for each in reversed(backups(workspace)):
            (each.folder / UNFINISHED).unlink(missing_ok=True)
        shutil.rmtree(staging, ignore_errors=True)
    return backup


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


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


def _back_up(workspace: Workspace, files: Files, command: str, partial: Path) -> Backup:
    about = json.dumps({"time": history.now(), "command": command})
    write_files(partial / "files", files)
    write_files(partial, {"about.json": about.encode(), UNFINISHED: b""})
    number = max((backup.number for backup in backups(workspace)), default=0) + 1
    (workspace.private / BACKUPS).mkdir(exist_ok=True)
    return Backup(partial.rename(workspace.private / BACKUPS / str(number)))


def _put_patiently(target: Path, staged: Path | None) -> None:
    """Windows refuses while the watch, or a virus scanner, has the file open for a moment."""
    for _ in range(RETRIES):
        with contextlib.suppress(PermissionError):
            return _put(target, staged)
        time.sleep(0.05)
    return _put(target, staged)


def _put(target: Path, staged: Path | None) -> None:
    if staged:
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)
    else:
        target.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # Unless that left its folder empty.
            os.removedirs(target.parent)
