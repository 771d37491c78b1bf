"""Copies a project, so that its code runs away from the original and from anybody's secrets."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from kata.errors import KataError
from kata.project.files import name_in, readable, work_files
from kata.text import _

# A real hand-in is about 50 files and 100 kB.
MOST_FILES = 10_000
MOST_BYTES = 200_000_000
# What runtimes need in order to start. Anything else may be a token or a password.
PASSED_ON = {
    *("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
    *("PYTHONPATH", "PYTHONHOME", "JAVA_HOME", "GEM_HOME", "GEM_PATH", "NODE_PATH"),
    # Without its build cache, Go compiles its standard library again for every team.
    *("GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "XDG_CACHE_HOME", "PHPRC", "PHP_INI_SCAN_DIR"),
}

TOO_MANY = _("it holds more than {limit:,} files.")
TOO_LARGE = _("it holds more than {limit:g} MB.")


def refuse_too_much(sizes: Iterable[int]) -> None:
    """Refuse files that are too many or too large, without reading further than the limit."""
    total = 0
    for count, size in enumerate(sizes, start=1):
        total += size
        if count > MOST_FILES:
            raise KataError(TOO_MANY.format(limit=MOST_FILES))
        if total > MOST_BYTES:
            raise KataError(TOO_LARGE.format(limit=MOST_BYTES / 1e6))


def copy_solution(folder: Path, copy: Path) -> Path:
    """Copy the participant's files into a new folder, and return that folder."""
    refuse_too_much(path.stat().st_size for path in work_files(folder))
    copy.mkdir()
    for path in work_files(folder):
        target = copy.joinpath(*map(readable, name_in(folder, path).split("/")))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    return copy


def bare_environment(scratch: Path) -> dict[str, str]:
    """Return only the variables that runtimes need, with `scratch` for temporary files."""
    passed_on = {name: value for name, value in os.environ.items() if name.upper() in PASSED_ON}
    return passed_on | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
