"""Starts a workspace, and unlocks assignments in it."""

from pathlib import Path

from kata import settings
from kata.course import Assignment
from kata.course.export import ADAPTER
from kata.errors import KataError
from kata.text import Language, Text
from kata.textfiles import read_text, with_line_ends_of
from kata.workspace import Workspace, contents
from kata.workspace.contents import TODO, Files
from kata.workspace.stubs import with_stubs

# What git, editors and file managers leave in a folder that is otherwise new.
NOT_A_USE = {".git", ".venv", ".idea", ".vscode", ".DS_Store", "desktop.ini", "Thumbs.db"}

IN_USE = Text(
    "{folder} is in use: name a new or an empty folder.",
    "{folder} はすでに使われています。新しいフォルダーか、空のフォルダーを指定してください。",
)


def start(folder: Path, stage: Assignment, language: Language, solved: bool) -> None:
    if folder.exists() and (folder.is_file() or {p.name for p in folder.iterdir()} - NOT_A_USE):
        raise KataError(IN_USE.format(folder=folder))
    _write(
        folder,
        contents.furniture(language)
        | contents.code(stage, language, solved)
        | contents.features(stage, language)
        | {TODO: f"# TODO\n\n{contents.todo_list(stage, language)}".encode()}
        | {settings.FILE_NAME: settings.new_settings(stage, language)},
    )


def unlock(workspace: Workspace, stage: Assignment, language: Language) -> None:
    """Leaves the participant's code alone: it only adds files, and appends to two."""
    folder = workspace.folder
    features = contents.features(stage, language)
    _write(
        folder,
        {name: data for name, data in features.items() if not (folder / name).exists()}
        | {ADAPTER: with_stubs((folder / ADAPTER).read_bytes(), stage, language)}
        | {TODO: _longer_todo(folder / TODO, stage, language)}
        | {settings.FILE_NAME: settings.with_stage(folder, stage)},
    )


def _longer_todo(path: Path, stage: Assignment, language: Language) -> bytes:
    todo = read_text(path) if path.exists() else "# TODO\n"
    return (todo + with_line_ends_of(todo, f"\n{contents.todo_list(stage, language)}")).encode()


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
