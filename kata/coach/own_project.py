"""Sets up an own project: one that is not on the course, and that kata does not lay out."""

import re
from pathlib import Path

from kata import sample
from kata.errors import KataError
from kata.history import lights
from kata.project import (
    make_private_folder,
    open_project,
    refuse_stashed_settings,
    settings,
)
from kata.project.files import composed, is_unused
from kata.project.writing import write_files
from kata.text import Language, _

AGENTS = "AGENTS.md"
PYPROJECT = "pyproject.toml"
# With this, a plain `pytest` too finds the code that lies beside tests/.
PYTEST_SETTINGS = b'[tool.pytest.ini_options]\npythonpath = ["."]\n'

# Where people keep all sorts of files: in the home folder, at a drive's root, or in one another.
PERSONAL_FOLDER = re.compile(
    "Desktop|Documents|Downloads|Pictures|デスクトップ|ドキュメント|ダウンロード"
    "|OneDrive( - .+)?|Dropbox|Google Drive|My Drive|マイドライブ"
)
# Windows' drives and homes as WSL shows them, and the drives that macOS and Linux attach.
MOUNTED_DRIVE = re.compile(r"/mnt/[a-z](/Users(/[^/]+)?)?|/(Volumes|(run/)?media/[^/]+)/[^/]+")

NOT_ONE_PROJECT = _(
    "{folder} is a place for all sorts of files, which kata would record and hand in. Go into your"
    " project's own folder, or make one with `kata start DIR --own`."
)
COACHED_ALREADY = _("{folder} is a workspace already: go into it, and run `kata test`.")


def assistant_rules(language: Language) -> Path:
    """Return kata's own copy of the rules for a coding assistant."""
    return Path(__file__).with_name("templates") / f"AGENTS.{language}.txt"


def was_made_by_kata(folder: Path) -> bool:
    """Say whether the project began as an unused folder, by the settings that kata gave it."""
    path = folder / PYPROJECT
    return path.is_file() and path.read_bytes().splitlines() == PYTEST_SETTINGS.splitlines()


def is_general_folder(folder: Path) -> bool:
    """Say whether this is a drive's root, the home folder or above it, or a place like Desktop."""
    folder = folder.resolve()
    while PERSONAL_FOLDER.fullmatch(composed(folder.name)):
        folder = folder.parent
    is_drive = folder == folder.parent or MOUNTED_DRIVE.fullmatch(folder.as_posix())
    return bool(is_drive) or Path.home().resolve().is_relative_to(folder)


def start(folder: Path, language: Language, handout: Path | None = None) -> None:
    """Add kata's own files to a project. An unused folder becomes an empty pytest project."""
    if folder.is_file():
        raise KataError(_("{folder} is not a folder.").format(folder=folder))
    if (folder / settings.FILE_NAME).exists():
        raise KataError(COACHED_ALREADY.format(folder=folder))
    if is_general_folder(folder):
        raise KataError(NOT_ONE_PROJECT.format(folder=folder.resolve()))
    if folder.is_dir():
        refuse_stashed_settings(folder)
    if is_unused(folder):
        rules = assistant_rules(language).read_bytes()
        write_files(folder, {PYPROJECT: PYTEST_SETTINGS, AGENTS: rules})
        (folder / "tests").mkdir()
    values: dict[str, bool | str] = {"own": True, "lang": language}
    if handout == sample.NAME:
        values["steps"] = sample.copy_into(folder, language)
    elif handout:
        values["steps"] = str(handout.resolve())
    write_files(folder, {settings.FILE_NAME: settings.with_values(folder, **values)})
    make_private_folder(folder)
    lights.mark_as_seen(open_project(folder), before={})
