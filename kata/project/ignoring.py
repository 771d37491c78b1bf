"""Finds the files that git ignores, since people keep what is private in them."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from kata.process.command_lines import find_program
from kata.project import is_under_git
from kata.project.files import composed
from kata.project.git import ask_git, try_git
from kata.textfiles import read_text, unicode_encoding

RULES = ".gitignore"
# Git ends a line at a zero byte, so in UTF-16 it takes *.txt for a * that ignores everything.
LONE_STAR = re.compile(rb"^\*\0", re.MULTILINE)


def ignored_among(folder: Path, names: Collection[str]) -> set[str]:
    """Return the names that git ignores and does not track. The files need not exist any more.

    Git itself answers. We read a .gitignore only where git cannot: when there is no git, or when
    Notepad or PowerShell has saved the file in another encoding than UTF-8.
    """
    in_repository = _check_ignore(folder, names) if _has_a_say(folder) else None
    by_git = _ask_an_empty_repository(folder, names) if in_repository is None else in_repository
    ignored, by_us = set(by_git or ()), set[str]()
    for place in {place for name in names for place in PurePosixPath(name).parents}:
        rules = folder / place / RULES
        if rules.is_file() and (_is_misread_by_git(saved := rules.read_bytes()) or by_git is None):
            by_us |= _named_by(read_text(rules), place, names)
            if LONE_STAR.search(saved):
                ignored = {name for name in ignored if place not in PurePosixPath(name).parents}
    ignored |= by_us
    if ignored and in_repository is not None:
        ignored -= set(ask_git(folder, "ls-files", "-z").split("\0"))
    return ignored


def _has_a_say(folder: Path) -> bool:
    """Say whether the project is in a repository, and not in one that ignores all of it."""
    if (folder / ".git").exists():
        return True
    return is_under_git(folder) and not ask_git(folder, "check-ignore", "--no-index", ".")


def _ask_an_empty_repository(folder: Path, names: Collection[str]) -> set[str] | None:
    """Ask what git would ignore if the project were made a repository today."""
    if not find_program("git"):
        return None
    return _check_ignore(folder, names, f"--git-dir={_empty_repository()}", "--work-tree=.")


@cache  # The watch asks at every light.
def _empty_repository() -> str:
    scratch = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    ask_git(Path(scratch), "init", "--bare", "--template=")
    return scratch


def _check_ignore(folder: Path, names: Collection[str], *options: str) -> set[str] | None:
    # With its index, git refuses a name in a submodule. Without ./, a colon begins a pattern.
    listed = "".join(f"./{name}\0" for name in names)
    answer = try_git(folder, *options, "check-ignore", "--no-index", "--stdin", "-z", given=listed)
    return None if answer is None else {each[2:] for each in answer.split("\0")[:-1]}


def _is_misread_by_git(rules: bytes) -> bool:
    return b"\0" in rules or not (rules.isascii() or unicode_encoding(rules) == "utf_8")


def _named_by(rules: str, place: PurePosixPath, names: Collection[str]) -> set[str]:
    """Return the names that the rules of one folder ignore. When in doubt, a file is ignored."""
    from pathspec import GitIgnoreSpec  # Slow to import, and most projects do without.

    lines = []
    # PowerShell's >> adds UTF-16 to any file, which puts a zero byte after each letter.
    for line in composed(rules.replace("\0", "").lower()).splitlines():
        with suppress(ValueError, re.error):  # Git too passes over a line that means nothing.
            GitIgnoreSpec.from_lines([line])
            lines.append(line)
    spec = GitIgnoreSpec.from_lines(lines)

    def is_named(path: PurePosixPath) -> bool:
        # No rule brings back a file whose folder is ignored.
        parts = [*(f"{folder}/" for folder in path.parents[:-1]), str(path)]
        return any(spec.match_file(composed(part.lower())) for part in parts)

    paths = {name: PurePosixPath(name) for name in names}
    below = {name: path.relative_to(place) for name, path in paths.items() if place in path.parents}
    return {name for name, path in below.items() if is_named(path)}
