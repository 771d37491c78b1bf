"""Writes files so that a kill, a full disk or a pulled cable loses nothing that was there."""

import contextlib
import glob
import os
import secrets
import time
from collections.abc import Callable, Mapping
from pathlib import Path

# Hidden, and named as sync clients name their own temporary files, so that they leave it alone.
DRAFT = ".~{name}.{token}.tmp"
RETRIES = 40
RETRY_SECONDS = 0.05


def write_whole(path: Path, data: bytes, mode: int | None = None) -> None:
    """Replace the file in one step, so that a reader sees either the old one or the new one."""
    draft = path.with_name(DRAFT.format(name=path.name, token=secrets.token_hex(4)))
    try:
        _write_to_disk(draft, data)
        if mode and mode != draft.stat().st_mode:  # A USB stick refuses any change of mode.
            draft.chmod(mode)
        patiently(lambda: draft.replace(path))
    finally:
        # This also finds the drafts that a kill has left.
        for left in path.parent.glob(DRAFT.format(name=glob.escape(path.name), token="?" * 8)):
            with contextlib.suppress(OSError):  # It must not hide why the write failed.
                left.unlink()


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files that nobody reads yet, making the folders that they need."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        _write_to_disk(folder / name, data)


def append_lines(path: Path, lines: list[str]) -> None:
    """Add the lines, on a line of their own even if a kill left the last one unfinished."""
    with path.open("a+b") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        is_torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * is_torn + "".join(f"{line}\n" for line in lines).encode())


def patiently(action: Callable[[], object]) -> object:
    """Retry a rename or a removal, which Windows refuses while a virus scanner reads the file."""
    for _attempt in range(RETRIES):
        try:
            return action()
        except PermissionError:
            time.sleep(RETRY_SECONDS)
    return action()


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
