"""Which files in a folder are the participant's work."""

import os
import re
import stat
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from kata.project import PRIVATE, settings
from kata.textfiles import decoded

NOT_THEIRS = {"__pycache__", "__MACOSX", "node_modules", "site-packages"}
ENVIRONMENT_MARK = "pyvenv.cfg"
# What `python -m venv .` puts among their own folders, apart from site-packages.
ENVIRONMENT_FOLDERS = {"bin", "Scripts", "include", "Include", "share"}
# What kata supplies, and so may replace.
CODE = {".py", ".feature"}
# Listed, because watching every file would see a build's own output and never rest.
SOURCE = CODE | {
    *(".rb", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".java", ".kt", ".scala"),
    *(".groovy", ".clj", ".cs", ".fs", ".vb", ".go", ".rs", ".c", ".h", ".cc", ".cpp", ".hpp"),
    *(".swift", ".php", ".pl", ".pm", ".lua", ".ex", ".exs", ".erl", ".hs", ".ml", ".dart", ".sh"),
}
TEST_FOLDERS = {"test", "tests", "Tests", "spec", "specs", "__tests__", "features", "testdata"}
# test_card.py, card_test.go, card.spec.ts, CardTest.java, TestCard.java; but not contest.py.
TEST_NAME = re.compile(
    r"(^|[_.-])(tests?|specs?|conftest)[_.-]|(Tests?|Spec)\.|^Test[A-Z]|\.feature$"
)


def work_files(folder: Path, skipping: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """Not hidden files, links, caches, virtual environments or other workspaces."""
    for parent, folders, files in os.walk(folder):
        inner = (Path(parent, name) for name in sorted(folders))
        folders[:] = [path.name for path in inner if is_their_folder(path) and not skipping(path)]
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def is_test(name: str) -> bool:
    """By the conventions of the usual languages. The tests' helpers and data count too."""
    *folders, file = PurePosixPath(name).parts
    in_tests = any(each in TEST_FOLDERS or each.endswith(".Tests") for each in folders)
    return in_tests or bool(TEST_NAME.search(file))


def append_lines(path: Path, lines: list[str]) -> None:
    """A last line that a kill left torn does not take the first new one with it."""
    with path.open("a+b") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + "".join(f"{line}\n" for line in lines).encode())


def is_their_folder(folder: Path) -> bool:
    return not (is_tooling(folder) or is_environment(folder) or is_workspace(folder))


def is_tooling(path: Path) -> bool:
    """Nobody's work is to be looked for in it."""
    if path.name.startswith(".") or path.name in NOT_THEIRS or is_link(path):
        return True
    return path.name in ENVIRONMENT_FOLDERS and is_environment(path.parent)


def is_environment(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in (ENVIRONMENT_MARK, "conda-meta"))


def is_workspace(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in (settings.FILE_NAME, PRIVATE))


def name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def is_link(path: Path) -> bool:
    """A junction too, which Windows does not call a symbolic link."""
    if sys.platform == "win32" and path.exists():
        return path.is_symlink() or path.lstat().st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return path.is_symlink()


# JOINED:
# File names, as Japanese Windows and macOS leave them.


def composed(name: str) -> str:
    """macOS stores ペ as ヘ and a mark, and Python imports by the composed name."""
    return unicodedata.normalize("NFC", name)


def readable(name: str) -> str:
    return composed(decoded(os.fsencode(name)))
