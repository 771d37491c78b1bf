"""Finds the participant's own line in an error or a stack, and names it from their folder."""

import re
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    """A line of a file, which is named from the project's folder."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def place_of_error(error: BaseException, folder: Path) -> Place | None:
    """Return the participant's innermost line in the error's traceback."""
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno or 1))
    return _first_own(reversed(frames), folder)


def place_in_dumps(dumps: str, folder: Path) -> Place | None:
    """Return the participant's innermost line in the last faulthandler dump that has one."""
    for stack in reversed(dumps.split("(most recent call first)")):
        frames = re.findall(r'File "(.*)", line (\d+)', stack)
        if place := _first_own(((_unescape(f, folder), int(n)) for f, n in frames), folder):
            return place
    return None


def describe(error: BaseException) -> str:
    """Return the error as the last line of a traceback would show it."""
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # A participant's __str__ can fail too.
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def without_folder(text: str, folder: Path) -> str:
    """Return the text with each path inside the folder written from there, as its owner would."""
    # An error may quote a path, which doubles Windows's backslashes.
    spellings = {str(folder), folder.as_posix(), repr(str(folder))[1:-1]}
    path = f"(?:{'|'.join(map(re.escape, spellings))})"
    return re.sub(path, ".", re.sub(rf"(?:file:/+)?{path}[/\\]+", "", text))


def _first_own(frames: Iterable[tuple[str, int]], folder: Path) -> Place | None:
    for filename, line in frames:
        if own := own_file(filename, folder):
            return Place(own, line)
    return None


@lru_cache(maxsize=4096)
def own_file(filename: str, folder: Path) -> str | None:
    """Return the file's name within the folder, or None if it is outside or a library's."""
    path = Path(filename)
    if not path.is_relative_to(folder) or "site-packages" in path.parts:
        return None
    return path.relative_to(folder).as_posix()


def _unescape(filename: str, folder: Path) -> str:
    """Undo the escapes with which faulthandler writes a file's name in ASCII.

    Only the part inside the folder is decoded: a Windows path has backslashes that are no escapes.
    """
    prefix = str(folder).encode("ascii", "backslashreplace").decode()
    if not filename.startswith(prefix):
        return filename
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return str(folder) + re.sub(escape, lambda m: chr(int(m[1][1:], 16)), filename[len(prefix) :])
