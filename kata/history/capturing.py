"""Which files a light keeps: code, tests, their data and the build's settings, in any language."""

import contextlib
from pathlib import Path, PurePosixPath

from kata.project import Project, settings
from kata.project.files import SOURCE, TEST_FOLDERS, name_in, work_files

LARGEST_FILE = 1_000_000
MOST_BYTES = 5_000_000

DATA = {".json", ".jsonl", ".csv", ".tsv", ".yaml", ".yml", ".xml", ".toml", ".ini", ".cfg"}
BUILD_SETTINGS = {
    *(".properties", ".gradle", ".kts", ".sbt", ".csproj", ".fsproj", ".mod", ".sum", ".cabal"),
    *("Makefile", "Gemfile", "Rakefile"),
}
BUILD_FOLDERS = {
    *("build", "_build", "dist", "out", "target", "obj", "Debug", "Release", "vendor", "deps"),
    *("coverage", "htmlcov", "TestResults"),
}
BUILD_OUTPUT = {".class", ".jar", ".o", ".obj", ".so", ".dll", ".exe", ".pyc", ".beam", ".log"}
COMPILED_FROM = {".js": ".ts", ".mjs": ".mts"}


def capture(workspace: Project) -> dict[str, bytes]:
    """Call it before a run: what is saved during the run has not earned its light."""
    folder, files, room = workspace.folder, {}, MOST_BYTES
    found = work_files(folder, skipping=lambda path: _is_built(path, folder))
    paths = {name_in(folder, path): path for path in found}
    for name in sorted(paths, key=lambda name: paths[name].suffix not in SOURCE):
        if _is_kept(name) and not _is_compiled(paths[name]):
            with contextlib.suppress(OSError):  # An editor may be replacing it.
                if paths[name].stat().st_size <= min(room, LARGEST_FILE):
                    files[name] = paths[name].read_bytes()
                    room -= len(files[name])
    return files


def as_it_ran(
    workspace: Project, before: dict[str, bytes], read: dict[str, bytes]
) -> dict[str, bytes]:
    """A save that came between `capture` and the run's reading of the file has earned the light."""
    saved = {name: data for name, data in read.items() if data != before.get(name)}
    kept = {*before, *capture(workspace)} if saved else set()
    return before | {name: data for name, data in saved.items() if name in kept}


def is_code_or_test(name: str) -> bool:
    """Any other file might as well be the participant's notes."""
    path = PurePosixPath(name)
    return path.suffix in SOURCE or not TEST_FOLDERS.isdisjoint(path.parts[:-1])


def _is_kept(name: str) -> bool:
    path = PurePosixPath(name)
    if name == settings.FILE_NAME or path.suffix in BUILD_OUTPUT:
        return False
    return is_code_or_test(name) or (path.suffix or path.name) in DATA | BUILD_SETTINGS


def _is_built(path: Path, folder: Path) -> bool:
    """Under src/, or with an __init__.py, a folder called `build` is one of their packages."""
    if path.name not in BUILD_FOLDERS:
        return path.suffix == ".egg-info"
    return "src" not in path.relative_to(folder).parts and not (path / "__init__.py").exists()


def _is_compiled(path: Path) -> bool:
    return path.suffix in COMPILED_FROM and path.with_suffix(COMPILED_FROM[path.suffix]).exists()
