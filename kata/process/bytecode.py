"""Keeps stale bytecode out of every run of a project's code.

Python knows a source only by its size and its time in whole seconds. So after two saves of the same
size within a second, it takes the bytecode of the first for that of the second.

Windows does not say when a file or a folder was renamed, so there a rename can still go unnoticed.
"""

import contextlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

# Some file systems keep times only to two seconds.
DOUBTFUL_SECONDS = 2
# Nobody saves a file in these, and they are large.
LIBRARY_FOLDERS = {"site-packages", "node_modules"}


def remove_doubtful_bytecode(folder: Path, prefix: Path | None = None) -> None:
    """Remove the project's bytecode, unless it was written well after its source.

    It is in the folders called __pycache__, unless Python was given a `sys.pycache_prefix`.
    """
    if prefix is None:
        _remove_doubtful(folder, "__pycache__/*.pyc", folder)
    else:
        for mirror in mirrors_of(folder):
            _remove_doubtful(prefix / mirror, "*.pyc", folder)


def _remove_doubtful(top: Path, pattern: str, folder: Path) -> None:
    moved_at: dict[Path, float] = {}
    for parent, folders, _files in os.walk(top):
        folders[:] = [name for name in folders if name[0] != "." and name not in LIBRARY_FOLDERS]
        sources = folder / Path(parent).relative_to(top)
        moved_at[sources] = max(_time_of_move(sources), moved_at.get(sources.parent, 0))
        for cached in Path(parent).glob(pattern):
            source = sources / f"{cached.name.partition('.')[0]}.py"
            with contextlib.suppress(OSError):  # Its source has gone, or another worker came first.
                status = source.stat()
                # A file that was copied or moved here keeps its old `st_mtime`.
                saved = max(status.st_mtime, status.st_ctime, moved_at[sources])
                if cached.stat().st_mtime <= saved + DOUBTFUL_SECONDS:
                    cached.unlink()


def _time_of_move(folder: Path) -> float:
    """Return when a folder was moved here, or 0. Moving it changes none of its files' times."""
    try:
        status = folder.stat()
    except OSError:  # It has gone, and its bytecode is never looked for.
        return 0
    # A new file in it sets both times, and a move only the first.
    return status.st_ctime if status.st_ctime > status.st_mtime else 0


def mirrors_of(folder: PurePath) -> set[PurePath]:
    """Return where a folder's bytecode is kept, relative to a `sys.pycache_prefix`."""
    inner = folder.relative_to(folder.anchor)
    # pytest leaves out the name of a Windows network share, and Python keeps it.
    share = folder.drive.lstrip("\\") if folder.drive.startswith("\\") else ""
    return {inner, share / inner}


def import_from(folder: Path, code: Iterable[str]) -> None:
    """Have this process import the project's code, as it is now, from the folders named."""
    remove_doubtful_bytecode(folder)
    sys.path[:0] = entries = [str(folder / entry) for entry in code]
    for entry in entries:  # An editable install has had Python look there already.
        sys.path_importer_cache.pop(entry, None)
