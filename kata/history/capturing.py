"""Reads the files that a snapshot keeps: code, tests, their data and the build's settings."""

import contextlib
from functools import partial

from kata.project import Project
from kata.project.files import FileKind, is_build_folder, is_compiled, is_kind, name_in, work_files

LARGEST_FILE = 1_000_000
MOST_BYTES = 5_000_000

CODE_AND_TESTS = FileKind.SOURCE | FileKind.IN_TEST_FOLDER
KEPT = CODE_AND_TESTS | FileKind.DATA | FileKind.CONFIGURATION | FileKind.BUILD_SETTINGS
NEVER_KEPT = FileKind.GENERATED | FileKind.KATA_SETTINGS


def capture(project: Project) -> dict[str, bytes]:
    """Return the files as they are now.

    Call it before a run, since what is saved during the run has not earned its light.
    """
    folder, files, room = project.folder, {}, MOST_BYTES
    found = work_files(folder, KEPT, skipping=partial(is_build_folder, folder))
    paths = {name_in(folder, path): path for path in found}
    # Source files come first, in case the room runs out.
    for name in sorted(paths, key=lambda name: not is_kind(name, FileKind.SOURCE)):
        if not is_kind(name, NEVER_KEPT) and not is_compiled(paths[name]):
            with contextlib.suppress(OSError):  # An editor may be replacing it.
                if paths[name].stat().st_size <= min(room, LARGEST_FILE):
                    files[name] = paths[name].read_bytes()
                    room -= len(files[name])
    return files


def as_it_ran(
    project: Project, before: dict[str, bytes], read: dict[str, bytes]
) -> dict[str, bytes]:
    """Return the captured files, updated with those that were saved before the run read them."""
    saved = {name: data for name, data in read.items() if data != before.get(name)}
    kept = {*before, *capture(project)} if saved else set()
    return before | {name: data for name, data in saved.items() if name in kept}


def is_code_or_test(name: str) -> bool:
    """Return whether `kata back` may remove it. Any other file might be somebody's notes."""
    return is_kind(name, CODE_AND_TESTS)
