"""Starts a workspace, and moves it: `kata start`, `next` and `goto`."""

from dataclasses import dataclass
from pathlib import Path

from cardgames import course
from cardgames.course import CourseAssignment
from cardgames.workspace import Workspace, contents, open_workspace, worked_frames
from cardgames.workspace.contents import Files
from cardgames.workspace.supplied import is_supplied_feature
from cardgames.workspace.todo_list import with_list
from kata import history
from kata.coach.todo import TODO
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.history import backups, lights
from kata.history.backups import Backup, Changes, changeable_files
from kata.history.events import Event, MovedOn, Started, Supplied, WentTo
from kata.new_adapter.stubs import with_stubs
from kata.project import Aim, settings
from kata.project.files import is_unused
from kata.project.writing import write_files
from kata.text import Language, Text, _

IN_USE = _("{folder} is in use: name a new or an empty folder.")
ONLY_PYTHON = _("the worked solution is in Python and this workspace is not: add --keep.")
NOT_YOUR_CODE = _(
    "{id} is about code that you inherit, so give it a workspace of its own:"
    " `kata start DIR --stage {id}`."
)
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
    """An arrival is the outcome of changing to another assignment."""

    backup: Backup
    # What the participant would not expect, and so must be told.
    notices: list[Text]


def start(
    folder: Path,
    stage: CourseAssignment,
    language: Language,
    solved: bool,
    frame: int | None = None,
) -> None:
    if not is_unused(folder):
        raise KataError(IN_USE.format(folder=folder))
    if frame is None:
        work = contents.code(stage, language, solved) | contents.new_todo(stage, language)
    else:
        work = worked_frames.files_after(stage, language, frame)
    write_files(
        folder,
        contents.project_files(language)
        | work
        | contents.features(stage, language)
        | {settings.FILE_NAME: settings.new_settings(stage.id, language)},
    )
    (folder / "tests").mkdir(exist_ok=True)  # Inherited code comes with none.
    _record(folder, Started())
    lights.mark_as_seen(open_workspace(folder), before={})
    own_stage = solved or frame is not None
    _record(folder, *([Supplied(own_stage)] if own_stage or stage.parent else []))


def start_workspace(
    folder: Path, id: str, language: Language, solved: bool, frame: int | None
) -> None:
    """Start at the assignment with this id, for `kata start`."""
    start(folder, course.find(id), language, solved, frame)


def move_on(workspace: Workspace, stage: CourseAssignment, language: Language) -> Arrival:
    """Unlock the assignment that follows the current one, for `kata next`."""
    arrival = _unlock(workspace, stage, language, f"next ({workspace.stage.id} -> {stage.id})")
    _record(workspace.folder, MovedOn())
    return arrival


def go_with_own_code(workspace: Workspace, stage: CourseAssignment, language: Language) -> Arrival:
    """Go to any assignment with the participant's own code, for `kata goto --keep`."""
    root = stage.lineage[0]
    if root.aim is Aim.PIN and root not in workspace.stage.lineage:
        raise KataError(NOT_YOUR_CODE.format(id=stage.id))
    arrival = _unlock(workspace, stage, language, f"goto {stage.id} --keep")
    _record(workspace.folder, WentTo(kept_code=True))
    return arrival


def _unlock(
    workspace: Workspace, stage: CourseAssignment, language: Language, command: str
) -> Arrival:
    """Add an assignment's features, its list and the adapter's stubs, and leave the code alone."""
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
    notices = _naming(LOCKED_AGAIN, locked - edited, stage) + _naming(KEPT, edited, stage)
    arrival = _switch(workspace, stage, language, changes, command)
    return Arrival(arrival.backup, notices + arrival.notices)


def catch_up(workspace: Workspace, stage: CourseAssignment, language: Language) -> Arrival:
    """Replace all code and features with the worked solution up to the assignment's parent."""
    if workspace.settings.command:
        if stage.lineage[0].aim is Aim.PIN:
            raise KataError(NOT_YOUR_CODE.format(id=stage.id))
        raise KataError(ONLY_PYTHON)
    current = changeable_files(workspace.folder)
    supplied = contents.code(stage, language) | contents.features(stage, language)
    gone = current.keys() - {*supplied, TODO, settings.FILE_NAME}
    arrival = _switch(
        workspace, stage, language, dict.fromkeys(gone) | supplied, f"goto {stage.id}"
    )
    _record(workspace.folder, Supplied(backup=arrival.backup.number), WentTo())
    notices = _naming(_("Now only in the backup: {names}"), gone | _edited_features(current), stage)
    return Arrival(arrival.backup, notices + arrival.notices)


def _switch(
    workspace: Workspace,
    stage: CourseAssignment,
    language: Language,
    changes: Changes,
    command: str,
) -> Arrival:
    """Make these changes, and bring kata.toml and TODO.md to the assignment with them."""
    path = workspace.folder / TODO
    todo = with_list(path.read_bytes() if path.exists() else b"# TODO\n", stage, language)
    notes = {settings.FILE_NAME: settings.with_values(workspace.folder, stage=stage.id)}
    if todo:
        notes[TODO] = todo
    before = lights.files_now(workspace)
    backup = backups.change(workspace, {**changes, **notes}, command)
    lights.mark_as_seen(open_workspace(workspace.folder), before)
    return Arrival(backup, [] if todo else [NO_LIST.format(id=stage.id)])


def _edited_features(files: Files) -> set[str]:
    names = files.keys() & set(map(contents.feature_name, course.ASSIGNMENTS))
    return {name for name in names if not is_supplied_feature(name, files[name])}


def _naming(notice: Text, names: set[str], stage: CourseAssignment) -> list[Text]:
    return [notice.format(id=stage.id, names=", ".join(sorted(names)))] if names else []


def _record(folder: Path, *events: Event) -> None:
    """Record events under the assignment that kata.toml names now."""
    workspace = open_workspace(folder)
    for event in events:
        history.record(workspace, event)
