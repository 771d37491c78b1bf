"""Starts a workspace, and moves it between assignments."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from kata import course
from kata.adapter.stubs import with_stubs
from kata.contract import ADAPTER
from kata.course import Assignment, material
from kata.errors import KataError
from kata.history import backups, events, lights
from kata.history.backups import Backup, Changes, changeable_files
from kata.project import settings
from kata.project.writing import write_files
from kata.text import LANGUAGES, Language, Text, _
from kata.workbook import Workspace, contents, open_workspace, worked_steps
from kata.workbook.contents import TODO, Files
from kata.workbook.todo import with_list

# What git, editors and file managers leave in a folder that is otherwise new.
NOT_A_USE = {".git", ".venv", ".idea", ".vscode", ".DS_Store", "desktop.ini", "Thumbs.db"}

IN_USE = _("{folder} is in use: name a new or an empty folder.")
ONLY_PYTHON = _("the worked solution is in Python and this workspace is not: add --keep.")
LOCKED_AGAIN = _(
    "Removed, since `kata test` and `kata check` now cover only the way to {id}: {names}"
)
KEPT = _("Kept, since it differs from what kata supplies: {names}")
NO_LIST = _(
    "TODO.md is not in UTF-8, so the new list was not added. Save it as UTF-8, and"
    " `kata goto {id} --keep` adds the list."
)


@dataclass(frozen=True)
class Arrival:
    backup: Backup
    # What the participant would not expect, and so must be told.
    remarks: list[Text]


def start(
    folder: Path, stage: Assignment, language: Language, solved: bool, step: int | None = None
) -> None:
    if folder.exists() and (folder.is_file() or {p.name for p in folder.iterdir()} - NOT_A_USE):
        raise KataError(IN_USE.format(folder=folder))
    if step is None:
        work = contents.code(stage, language, solved) | contents.new_todo(stage, language)
    else:
        work = worked_steps.files_after(stage, language, step)
    write_files(
        folder,
        contents.project_files(language)
        | work
        | contents.features(stage, language)
        | {settings.FILE_NAME: settings.new_settings(stage.id, language)},
    )
    _arrive(folder, supplied=True, own_stage=solved or step is not None)


def unlock(workspace: Workspace, stage: Assignment, language: Language, command: str) -> Arrival:
    """Leaves the participant's code alone, but for stubs at the end of the adapter."""
    folder, current = workspace.folder, changeable_files(workspace.folder)
    wanted = contents.features(stage, language)
    locked = (current.keys() - wanted.keys()) & set(map(contents.feature_name, course.ASSIGNMENTS))
    edited = locked & _edited_features(current)
    changes: dict[str, bytes | None] = {
        **dict.fromkeys(locked - edited),
        **{name: data for name, data in wanted.items() if not (folder / name).exists()},
    }
    if not workspace.settings.command:
        changes[ADAPTER] = with_stubs(current.get(ADAPTER, b""), stage, language)
    remarks = _naming(LOCKED_AGAIN, locked - edited, stage) + _naming(KEPT, edited, stage)
    move = _move(workspace, stage, language, changes, command)
    _arrive(folder, supplied=False)
    return Arrival(move.backup, remarks + move.remarks)


def catch_up(workspace: Workspace, stage: Assignment, language: Language) -> Arrival:
    """Replaces all code and features with the worked solution up to the assignment's parent."""
    if workspace.settings.command:
        raise KataError(ONLY_PYTHON)
    current = changeable_files(workspace.folder)
    supplied = contents.code(stage, language) | contents.features(stage, language)
    gone = current.keys() - {*supplied, TODO, settings.FILE_NAME}
    move = _move(workspace, stage, language, dict.fromkeys(gone) | supplied, f"goto {stage.id}")
    _arrive(workspace.folder, supplied=True, backup=move.backup.number)
    remarks = _naming(_("Now only in the backup: {names}"), gone | _edited_features(current), stage)
    return Arrival(move.backup, remarks + move.remarks)


def undo(workspace: Workspace, backup: Backup) -> Backup:
    replaced = backups.restore(workspace, backup)
    events.record(workspace, "undone", restored=backup.number, backup=replaced.number)
    lights.mark_as_seen(workspace, "undo")
    return replaced


def _move(
    workspace: Workspace, stage: Assignment, language: Language, changes: Changes, command: str
) -> Arrival:
    path = workspace.folder / TODO
    todo = with_list(path.read_bytes() if path.exists() else b"# TODO\n", stage, language)
    notes = {settings.FILE_NAME: settings.with_values(workspace.folder, stage=stage.id)}
    if todo:
        notes[TODO] = todo
    backup = backups.change(workspace, {**changes, **notes}, command)
    return Arrival(backup, [] if todo else [NO_LIST.format(id=stage.id)])


def _edited_features(files: Files) -> set[str]:
    """Other line ends are no edit: git changes them on Windows."""
    return {
        name
        for each in course.ASSIGNMENTS
        if (name := contents.feature_name(each)) in files
        and files[name].splitlines()
        not in (material.feature_file(each, code).read_bytes().splitlines() for code in LANGUAGES)
        and _checksum(files[name]) not in material.released_checksums(each)
    }


def _checksum(feature: bytes) -> str:
    return format(zlib.crc32(b"\n".join(feature.splitlines())), "08x")


def _naming(remark: Text, names: set[str], stage: Assignment) -> list[Text]:
    return [remark.format(id=stage.id, names=", ".join(sorted(names)))] if names else []


def _arrive(folder: Path, supplied: bool, **details: object) -> None:
    workspace = open_workspace(folder)
    lights.mark_as_seen(workspace)
    if supplied and (workspace.stage.parent or any(details.values())):
        events.record(workspace, "supplied", **details)
