"""Decides what each file and folder in a project is. Nothing else in kata does.

Snapshots, backups, the watch, the hand-in, the audit and the review each name the kinds of file
that they want. To add a language or a format, add its ending to ENDINGS. To add a kind of file,
add it to FileKind and to ENDINGS, and name it where it is wanted.
"""

import os
import re
import stat
import sys
import unicodedata
from collections.abc import Callable, Container, Iterator
from enum import Flag, auto
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path, PurePath

from kata.project import PRIVATE, settings
from kata.textfiles import decoded

TODO = "TODO.md"
# Some file systems keep times only to this.
COARSEST_SECONDS = 2


class FileKind(Flag):
    """Says what a file is. It may be several things: test_card.py is PYTHON and a TEST."""

    PYTHON = auto()
    OTHER_LANGUAGE = auto()
    SCENARIOS = auto()
    MISNAMED_SCENARIOS = auto()  # Notepad adds .txt, and Explorer hides that it did.
    CONFIGURATION = auto()
    BUILD_SETTINGS = auto()
    DATA = auto()
    NOTES = auto()
    GENERATED = auto()
    ARCHIVE = auto()
    LEFTOVER = auto()  # An editor's or the system's, or an earlier hand-in.
    KATA_SETTINGS = auto()
    TODO_LIST = auto()
    TEST = auto()  # The tests' helpers and data too.
    IN_TEST_FOLDER = auto()
    ADAPTER = auto()  # It connects the code to an exercise, and holds no behaviour.

    CODE = PYTHON | OTHER_LANGUAGE
    SOURCE = CODE | SCENARIOS


# A file without an ending is listed by its name.
ENDINGS = {
    FileKind.PYTHON: {".py"},
    FileKind.OTHER_LANGUAGE: {
        *(".rb", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".java", ".kt", ".scala"),
        *(".groovy", ".clj", ".cs", ".fs", ".vb", ".go", ".rs", ".c", ".h", ".cc", ".cpp", ".hpp"),
        *(".swift", ".php", ".pl", ".pm", ".lua", ".ex", ".exs", ".erl", ".hs", ".ml", ".dart"),
        *(".sh", ".vue", ".svelte", ".cts", ".cljs", ".cljc", ".cxx", ".jl", ".nim", ".zig"),
        ".elm",
    },
    FileKind.SCENARIOS: {".feature"},
    FileKind.CONFIGURATION: {".toml", ".ini", ".cfg", ".properties"},
    FileKind.BUILD_SETTINGS: {
        *(".gradle", ".kts", ".sbt", ".csproj", ".fsproj", ".vbproj", ".sln", ".cabal", ".gemspec"),
        *("pyproject.toml", "setup.cfg", "pytest.ini", "pytest.toml", "tox.ini", "mypy.ini"),
        *("requirements.txt", "Pipfile", "Pipfile.lock", "poetry.lock", "uv.lock"),
        *("package.json", "package-lock.json", "yarn.lock", "tsconfig.json", "deno.json"),
        *("Gemfile", "Gemfile.lock", "Rakefile", "composer.json", "composer.lock", "phpunit.xml"),
        *("pom.xml", "build.xml", "gradlew", "gradlew.bat", "gradle-wrapper.properties"),
        *("go.mod", "go.sum", "Cargo.toml", "Cargo.lock", "pubspec.yaml", "stack.yaml", "deps.edn"),
        *("Makefile", "CMakeLists.txt"),
    },
    FileKind.DATA: {".json", ".jsonl", ".csv", ".tsv", ".yaml", ".yml", ".xml"},
    FileKind.NOTES: {".md", ".html", ".pdf", ".docx", ".xlsx", ".pptx"},
    FileKind.GENERATED: {
        *(".class", ".jar", ".o", ".obj", ".so", ".dll", ".exe", ".pyc", ".beam", ".log"),
    },
}
# Every kind that the end of a name gives away, so that a walk can pass over the rest quickly.
TELLING_ENDINGS = ENDINGS | {
    FileKind.MISNAMED_SCENARIOS: {".feature.txt"},
    FileKind.KATA_SETTINGS: {settings.FILE_NAME},
    FileKind.TODO_LIST: {TODO},
}
ARCHIVE_ENDINGS = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".lzh"}
LEFTOVERS = (
    *("*.zip", "*.pyc", "*.bak", "*.orig", "*~", "#*#"),
    *("*.code-workspace", "*.iml", "Thumbs.db", "desktop.ini"),
)
COMPILED_FROM = {".js": ".ts", ".mjs": ".mts"}
# `kata adapter` writes these beside the adapter, to speak the line protocol.
PROTOCOL_FILES = {"zz_kata.go", "kata_main.go", "KataProtocol.java"}

TEST_FOLDERS = {"test", "tests", "Tests", "spec", "specs", "__tests__", "features", "testdata"}
# test_card.py, card_test.go, card.spec.ts, CardTest.java, TestCard.java; but not contest.py.
TEST_NAME = re.compile(
    r"(^|[_.-])(tests?|specs?|conftest)[_.-]|(Tests?|Spec)\.|^Test[A-Z]|\.feature$"
)

PYTHON_TEST = re.compile(rb"^[ \t]*(?:async )?def (test[^\s(]*)", re.MULTILINE)
DOCSTRING = re.compile(rb'""".*?"""|\'\'\'.*?\'\'\'', re.DOTALL)
# How a test begins in JUnit, xUnit, Rust, RSpec, Jest, Go, PHPUnit and Minitest.
OTHER_TEST = re.compile(
    rb"""^[ \t]*(?:@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\]|\#\[test\]
    |(?:it|test|specify)(?:\.each|[ \t(]+["'`{])|(?:func|def|(?:public\ )?function)\ [Tt]est)""",
    re.MULTILINE | re.VERBOSE,
)

# JUnit XML, as against a pom.xml or a phpunit.xml that the same glob may match.
REPORT_OPENING = re.compile(rb"[^<]*(<[?!][^>]*>\s*)*<testsuite")

TOOL_FOLDERS = {"__pycache__", "__MACOSX", "node_modules", "site-packages"}
LITTER = {".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".git", "__pycache__"}
# What git, editors and file managers leave in a folder that is otherwise new.
NOT_A_USE = {".git", ".venv", ".idea", ".vscode", ".DS_Store", "desktop.ini", "Thumbs.db"}
# What systems keep at the root of a USB stick or a share, in lower case.
DRIVE_FOLDERS = {
    *("$recycle.bin", "recycler", "recycled", "system volume information", "found.000"),
    *("lost+found", "lost.dir", "#recycle", "@recycle", "@eadir", "network trash folder"),
}
DEPENDENCY_FOLDERS = {"vendor", "deps"}
BUILD_FOLDERS = DEPENDENCY_FOLDERS | {
    *("build", "_build", "dist", "out", "target", "obj", "Debug", "Release"),
    *("coverage", "htmlcov", "TestResults"),
}
ENVIRONMENT_MARK = "pyvenv.cfg"
# What `python -m venv .` puts among the project's own folders, apart from site-packages.
ENVIRONMENT_FOLDERS = {"bin", "Scripts", "include", "Include", "share"}


# Files, by name. A name is a path inside the project, with forward slashes.


@lru_cache(maxsize=32_768)  # The watch asks about every file whenever it looks for a save.
def kinds_of(name: str) -> FileKind:
    """Return all that a file of this name is. It need not exist, so a zip's entry will do."""
    path = PurePath(name)
    folders = path.parts[:-1]
    in_test_folder = not TEST_FOLDERS.isdisjoint(folders)
    in_test_project = any(folder.endswith(".Tests") for folder in folders)  # As in .NET.
    verdicts = {kind: bool({path.suffix, path.name} & its) for kind, its in ENDINGS.items()}
    verdicts |= {
        FileKind.MISNAMED_SCENARIOS: name.endswith(".feature.txt"),
        FileKind.ARCHIVE: path.suffix.lower() in ARCHIVE_ENDINGS,
        FileKind.LEFTOVER: any(fnmatch(path.name, pattern) for pattern in LEFTOVERS),
        FileKind.KATA_SETTINGS: name == settings.FILE_NAME,
        FileKind.TODO_LIST: name == TODO,
        FileKind.ADAPTER: name.lower().startswith("adapter.") or name in PROTOCOL_FILES,
        FileKind.TEST: in_test_folder or in_test_project or bool(TEST_NAME.search(path.name)),
        FileKind.IN_TEST_FOLDER: in_test_folder,
    }
    return FileKind(sum(kind.value for kind, holds in verdicts.items() if holds))


def is_kind(name: str, kinds: FileKind) -> bool:
    """Return whether the file is of any of these kinds."""
    return bool(kinds_of(name) & kinds)


def is_test(name: str) -> bool:
    return is_kind(name, FileKind.TEST)


def is_tooling_name(part: str) -> bool:
    """Return whether one part of a path is hidden or a tool's. kata's own folder is neither."""
    is_hidden = part.startswith(".") and part != PRIVATE
    return is_hidden or part in TOOL_FOLDERS or part.lower() in DRIVE_FOLDERS


def is_litter(path: PurePath) -> bool:
    """Return whether systems and tools leave it everywhere, so that it is not worth a mention."""
    name = path.name
    return name in LITTER or name.lower() in DRIVE_FOLDERS or name.startswith(("._", ".~"))


def name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def natural_order(name: str) -> list[str]:
    """Return a key that sorts team 2 before team 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def composed(name: str) -> str:
    """Return the name as Python imports it: macOS stores ペ as ヘ and a mark."""
    return unicodedata.normalize("NFC", name)


def readable(name: str) -> str:
    """Return a name from the disk as text, even if Japanese Windows or macOS wrote it."""
    return composed(decoded(os.fsencode(name)))


# Tests, by what a file holds.


def tests_in(name: str, source: bytes) -> list[str]:
    """Return one entry for each test in a test file: in Python its name, else its first word."""
    if is_kind(name, FileKind.PYTHON) and is_test(name):
        return python_tests_in(source)
    # Rust keeps its tests beside the code.
    if is_kind(name, FileKind.OTHER_LANGUAGE) and (is_test(name) or name.endswith(".rs")):
        return [opening.decode().strip() for opening in OTHER_TEST.findall(source)]
    return []


@lru_cache(maxsize=64)  # Each light's tests are the next one's earlier tests.
def python_tests_in(source: bytes) -> list[str]:
    """Return the names of the test functions, even if the source does not parse."""
    names = PYTHON_TEST.findall(DOCSTRING.sub(b"", source))
    return [name.decode(errors="replace") for name in names]


# Files and folders, on the disk.


def work_files(
    folder: Path,
    kinds: FileKind | None = None,
    skipping: Callable[[Path], bool] = lambda _: False,
    also: Container[str] = (),
    under: str = "",
) -> Iterator[Path]:
    """Yield the participant's files, or those that are of any of these kinds or named in `also`.

    Hidden files, links, tools' folders, virtual environments and other projects are never theirs.
    `skipping` picks more folders to stay out of, and `under` the only one to look in.
    """
    paths = (folder / name for name in names_met(folder, kinds, skipping, also, under))
    return (path for path in paths if path.is_file() and not path.is_symlink())


def names_met(
    folder: Path,
    kinds: FileKind | None,
    skipping: Callable[[Path], bool],
    also: Container[str],
    under: str = "",
) -> Iterator[str]:
    """Yield the names of what `work_files` meets: its files, and the links and folders it omits.

    A project may hold many thousands of data files, so most are passed over by their ending alone.
    """
    by_name = (kind for kind in kinds or () if kind is not FileKind.IN_TEST_FOLDER)
    endings = tuple(ending for kind in by_name for ending in TELLING_ENDINGS.get(kind, {""}))
    for parent, folders, files in os.walk(folder / under):
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        omitted = {n for n in folders if skipping(path := Path(parent, n)) or not holds_work(path)}
        folders[:] = sorted(set(folders) - omitted)
        yield from (prefix + name for name in sorted(omitted))
        wants_all = kinds is None or is_kind(f"{prefix}file", kinds & FileKind.IN_TEST_FOLDER)
        for name in (prefix + name for name in sorted(files) if not name.startswith(".")):
            is_of_a_kind = kinds and name.endswith(endings) and is_kind(name, kinds)
            if wants_all or is_of_a_kind or name in also:
                yield name


def reports_in(folder: Path, pattern: str | None) -> Iterator[Path]:
    """Yield the test reports that match `test_report`. They are a run's output, and not work."""
    for path in filter(Path.is_file, folder.glob(pattern) if pattern else ()):
        with path.open("rb") as file:
            opening = file.read(1000)
        if REPORT_OPENING.match(opening) or not opening:  # A runner that dies may leave it empty.
            yield path


def holds_work(folder: Path) -> bool:
    return not (is_tooling(folder) or is_environment(folder) or is_project(folder))


def is_tooling(path: Path) -> bool:
    """Return whether it is hidden, a link or a tool's, so that nobody's work is in it."""
    if path.name == PRIVATE or is_tooling_name(path.name) or is_link(path):
        return True
    return path.name in ENVIRONMENT_FOLDERS and is_environment(path.parent)


def is_environment(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in (ENVIRONMENT_MARK, "conda-meta"))


def is_project(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in (settings.FILE_NAME, PRIVATE))


def is_unused(folder: Path) -> bool:
    """Return whether the folder is yet to be made, or holds nobody's work."""
    if not folder.exists():
        return True
    return folder.is_dir() and {path.name for path in folder.iterdir()} <= NOT_A_USE


def is_cache(folder: Path) -> bool:
    return (folder / "CACHEDIR.TAG").exists()


def is_build_folder(project: Path, folder: Path) -> bool:
    if folder.name not in BUILD_FOLDERS:
        return folder.suffix == ".egg-info"
    # Under src/, or with an __init__.py, a folder called `build` is one of their packages.
    return "src" not in folder.relative_to(project).parts and not (folder / "__init__.py").exists()


def is_spare_output(project: Path, folder: Path) -> bool:
    """Return whether a build made the folder, and neither kata.toml nor the adapter names it."""
    if folder.name in DEPENDENCY_FOLDERS or not is_build_folder(project, folder):
        return False
    mention = re.compile(rb"""[\s"'/=:]%b["'/\\]""" % re.escape(os.fsencode(folder.name)))
    wiring = [project / settings.FILE_NAME, *project.glob("[Aa]dapter.*")]
    return not any(path.is_file() and mention.search(path.read_bytes()) for path in wiring)


def is_compiled(path: Path) -> bool:
    """Return whether it is JavaScript that was made from the TypeScript beside it."""
    return path.suffix in COMPILED_FROM and path.with_suffix(COMPILED_FROM[path.suffix]).exists()


def is_link(path: Path) -> bool:
    """Return whether it is a symbolic link, or on Windows a junction."""
    if sys.platform == "win32" and path.exists():
        return path.is_symlink() or path.lstat().st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return path.is_symlink()
