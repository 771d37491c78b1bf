"""Reads the files that a snapshot keeps: code, tests, their data and the build's settings."""

import contextlib
import json
import stat
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from kata.errors import KataError
from kata.project import Project
from kata.project.credentials import is_credential
from kata.project.files import (
    FileKind,
    holds_work,
    is_build_folder,
    is_compiled,
    is_kind,
    name_in,
    names_met,
    reports_in,
    work_files,
)
from kata.project.ignoring import ignored_among
from kata.testrun.results import Run

LARGEST_FILE = 1_000_000
MOST_BYTES = 5_000_000
# What a snapshot's listing takes for each file, besides its name.
LISTING_BYTES = 24
# We cannot see what every run reads, so a little data is kept in case. More than this is not.
MOST_UNREAD = 100

CODE_AND_TESTS = FileKind.SOURCE | FileKind.IN_TEST_FOLDER
ALWAYS_KEPT = FileKind.SOURCE | FileKind.CONFIGURATION | FileKind.BUILD_SETTINGS
NEVER_KEPT = FileKind.GENERATED | FileKind.KATA_SETTINGS | FileKind.TODO_LIST


@dataclass(frozen=True)
class FileNotes:
    """The notes on a snapshot say what `back` and a hand-in must know besides its contents."""

    # The files and folders that were there, and that the snapshot lacks.
    left_out: list[str] = field(default_factory=list)
    executable: list[str] = field(default_factory=list)
    # The files that git ignored at the time. The rule may be gone by the hand-in.
    private: list[str] = field(default_factory=list)
    # The data that the run read, which the tests therefore need.
    read: list[str] = field(default_factory=list)


def capture(project: Project, read: Container[str] = ()) -> dict[str, bytes]:
    """Return the files as they are now, with those that a run is known to read, and no key.

    Call it before a run, since what is saved during the run has not earned its light.
    """
    folder, files, room = project.folder, {}, MOST_BYTES
    met = names_met(folder, ALWAYS_KEPT, partial(is_build_folder, folder), also=read)
    reports = {name_in(folder, path) for path in reports_in(folder, project.settings.test_report)}
    wanted = {*met, *_likely_data(project)} - reports
    # Source files come first, in case the room runs out.
    for name in sorted(wanted, key=lambda name: (not is_kind(name, FileKind.SOURCE), name)):
        path, entry = folder / name, len(json.dumps(name)) + LISTING_BYTES
        if not is_kind(name, NEVER_KEPT) and not is_compiled(path):
            with contextlib.suppress(OSError):  # An editor may be replacing it.
                status = path.lstat()
                is_plain_file = stat.S_ISREG(status.st_mode)
                if is_plain_file and status.st_size <= min(room - entry, LARGEST_FILE):
                    files[name] = path.read_bytes()
                    room -= len(files[name]) + entry
    return _without_keys(files)


def _without_keys(files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if not is_credential(name, data)}


def _likely_data(project: Project) -> Iterator[str]:
    """Name the data at the top of the project, and in each folder there that has only a little."""
    folder = project.folder
    is_built = partial(is_build_folder, folder)
    # Nothing shows what a `test_command` reads, so any file may be its data.
    kinds = None if project.settings.test_command else FileKind.DATA | FileKind.IN_TEST_FOLDER
    tops = [p.name for p in folder.iterdir() if p.is_dir() and holds_work(p) and not is_built(p)]
    for top in ("", *sorted(tops)):
        skipping = is_built if top else Path.is_dir
        found = work_files(folder, kinds, skipping, under=top)
        names = (name_in(folder, path) for path in found)
        data = (name for name in names if not (is_kind(name, ALWAYS_KEPT) or _is_clutter(name)))
        if len(few := list(islice(data, MOST_UNREAD + 1))) <= MOST_UNREAD:
            yield from few


def _is_clutter(name: str) -> bool:
    """Say whether it is a note, an archive or a leftover. A page may well be a template."""
    is_data = name.endswith(".html") or is_kind(name, FileKind.IN_TEST_FOLDER)
    return not is_data and is_kind(name, FileKind.NOTES | FileKind.ARCHIVE | FileKind.LEFTOVER)


def as_it_ran(project: Project, before: dict[str, bytes], run: Run) -> dict[str, bytes]:
    """Return the captured files, with the run's data, and with its sources as it read them."""
    saved = {name: data for name, data in run.sources.items() if data != before.get(name)}
    unseen = {name for name in run.files_read - before.keys() if not is_kind(name, NEVER_KEPT)}
    now = capture(project, run.files_read) if saved or unseen else {}
    files = before | {name: now[name] for name in unseen & now.keys()}
    files |= {name: data for name, data in saved.items() if name in before or name in now}
    return _without_keys(files) if sum(map(len, files.values())) <= MOST_BYTES else now


def notes_on(project: Project, kept: Set[str], read: Iterable[str]) -> FileNotes:
    folder = project.folder
    read = set(read)
    met = names_met(folder, CODE_AND_TESTS, partial(is_build_folder, folder), read)
    try:
        ignored = ignored_among(folder, kept)
    except (KataError, OSError):  # `kata submit` refuses until the ignore file is mended.
        ignored = set()
    return FileNotes(
        left_out=[name for name in met if name not in kept],
        executable=[name for name in sorted(kept) if is_executable(folder / name)],
        private=sorted(ignored),
        read=sorted(name for name in read if not is_kind(name, FileKind.SOURCE)),
    )


def is_executable(path: Path) -> bool:
    return path.is_file() and bool(path.stat().st_mode & stat.S_IXUSR)


def is_code_or_test(name: str) -> bool:
    """Return whether `kata back` may remove it. Any other file might be somebody's notes."""
    return is_kind(name, CODE_AND_TESTS)
