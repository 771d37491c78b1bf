"""Which files in a folder are the participant's work."""

import os
from collections.abc import Iterator
from pathlib import Path

NOT_THEIRS = {"__pycache__", "__MACOSX", "node_modules", "site-packages"}
CODE = {".py", ".feature"}


def work_files(folder: Path) -> Iterator[Path]:
    """Not hidden files, links, caches or virtual environments."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_theirs(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _is_theirs(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in NOT_THEIRS:
        return False
    return not any((folder / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))


def name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()
