"""Tells cheaply whether anything in a room has changed, on a network share too."""

import contextlib
import os
from collections.abc import Container, Iterator
from pathlib import Path

from kata.project import BACKUPS, PRIVATE
from kata.project.files import NOT_THEIRS

Stamp = tuple[str, int, int, int, int]


def stamps(path: Path, ignoring: Container[str]) -> set[Stamp]:
    with contextlib.suppress(OSError):  # Gone, or being replaced: the next look will tell.
        return set(_within(str(path), ignoring) if path.is_dir() else [_stamp(str(path))])
    return set()


def _within(folder: str, ignoring: Container[str]) -> Iterator[Stamp]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.path in ignoring or _is_tooling(entry):
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield _stamp(entry.path)
            elif entry.name != BACKUPS or not folder.endswith(PRIVATE):
                yield entry.path, 0, 0, 0, 0
                yield from _within(entry.path, ignoring)


def _is_tooling(entry: os.DirEntry[str]) -> bool:
    name = entry.name
    return name in NOT_THEIRS or (name.startswith(".") and name != PRIVATE)


def _stamp(path: str) -> Stamp:
    """A copy may keep the size and the time of the file that it replaces."""
    status = os.lstat(path)
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
