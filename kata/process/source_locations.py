"""Finds the line of the participant's own code at which something went wrong."""

import re
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def place_of_error(error: BaseException, folder: Path) -> Place | None:
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno or 1))
    return _first_own(reversed(frames), folder)


def place_in_dumps(dumps: str, folder: Path) -> Place | None:
    """From the latest of faulthandler's stack dumps that passes through the folder."""
    for stack in reversed(dumps.split("(most recent call first)")):
        frames = re.findall(r'File "(.*)", line (\d+)', stack)
        if place := _first_own(((_unescape(f, folder), int(n)) for f, n in frames), folder):
            return place
    return None


def describe(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # A participant's __str__ can fail too.
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _first_own(frames: Iterable[tuple[str, int]], folder: Path) -> Place | None:
    for filename, line in frames:
        if own := own_file(filename, folder):
            return Place(own, line)
    return None


@lru_cache(maxsize=4096)
def own_file(filename: str, folder: Path) -> str | None:
    path = Path(filename)
    if not path.is_relative_to(folder) or "site-packages" in path.parts:
        return None
    return path.relative_to(folder).as_posix()


def _unescape(filename: str, folder: Path) -> str:
    """faulthandler writes ASCII only. A Windows path has backslashes that are no escapes."""
    prefix = str(folder).encode("ascii", "backslashreplace").decode()
    if not filename.startswith(prefix):
        return filename
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return str(folder) + re.sub(escape, lambda m: chr(int(m[1][1:], 16)), filename[len(prefix) :])
