"""Hands a project in, as one zip in a folder that the facilitator reads.

The zip is named after the team, and holds the work and its history. The whole room can read it, so
`project/sharing.py` decides which files are in either.
"""

import hashlib
import io
import json
import os
import secrets
import threading
import zipfile
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from kata import history
from kata.coach.moves import moves_of
from kata.coach.summary import summary_of
from kata.errors import KataError, problem_in
from kata.history import migration, team
from kata.history.capturing import capture
from kata.history.events import TeamNamed
from kata.history.public_copy import PublicStore, copy_lights, copy_whole, shares_versions
from kata.history.saved_json import parsed_json
from kata.project import (
    HANDED_IN,
    HISTORY,
    PRIVATE,
    STORE,
    Project,
    copies,
    lines_beyond,
    open_project,
    read_record,
)
from kata.project.files import readable
from kata.project.git import ask_git
from kata.project.sharing import Selection
from kata.project.writing import write_whole
from kata.text import Text, _

LIGHTS = f"{PRIVATE}/{HISTORY}"
# Neither git nor the zip takes this file, so the path stays on this machine.
DESTINATION_FILE = "submit.json"
CLOSING_SECONDS = 3

UNREACHABLE = _("the folder {folder} cannot be reached: check its name, and that it is connected.")
UNWRITTEN = _("{path} could not be written: {cause}")
TAKEN = _(
    "{path} is another workspace's, or a copy's: choose another name with"
    " `kata submit --team NAME`, or delete that file if it is your own."
)
NOT_HANDED_IN = _("Not handed in, and the next light tries again: {problem}")


@dataclass(frozen=True)
class Contents:
    """The contents of a hand-in are some of the present files, and a copy of the history."""

    selection: Selection
    # The history's and the store's files, by name.
    records: dict[str, bytes]
    # The files of which only earlier versions go. None if no earlier version of any file goes.
    only_in_history: list[str] | None


def contents_of(project: Project) -> Contents:
    """Gather all that a hand-in would carry."""
    with project.lock():  # Or a light might be caught half recorded.
        past, lines = history.read(project.folder), read_record(project.folder, HISTORY)
        view = PublicStore(project, past)
    public, selection = replace(past, view=view), view.sharing.select()
    if shares_versions(project, past):
        earlier = sorted(view.names() - {*selection.names})
        return Contents(selection, copy_whole(public, lines.splitlines()), earlier)
    moves = moves_of(public, past.lights)
    details: list[dict[str, object]] = [{"move": moves.get(each.number)} for each in past.lights]
    if details:
        files = {n: data for n, data in capture(project).items() if n in selection.names}
        details[-1]["summary"] = summary_of(public, files, is_own=True).to_text()
    return Contents(selection, copy_lights(lines.splitlines(), details), None)


def packed(project: Project) -> bytes:
    """Return the zip's contents."""
    folder, buffer = project.folder, io.BytesIO()
    contents = contents_of(project)
    names, records = contents.selection.names, contents.records
    sizes = [(folder / name).stat().st_size for name in names]
    copies.refuse_too_much([*sizes, *map(len, records.values())])
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.comment = b" ".join(_marks(folder))
        for name in names:
            zipped.write(folder / name, readable(name))
        for name, data in records.items():
            zipped.writestr(f"{PRIVATE}/{name}", data)
    return buffer.getvalue()


def give_to_git(project: Project) -> None:
    """Put what is new in the history where git sees it, in new files so that no merge conflicts."""
    records, folder = contents_of(project).records, project.private / HANDED_IN
    folder.mkdir(exist_ok=True)
    stem = f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{secrets.token_hex(2)}"
    for name in (STORE, HISTORY):  # In this order, a kill leaves no light without its files.
        given = [path.read_bytes() for path in folder.glob(f"*-{name}")]
        if lines := lines_beyond(given, [records[name]]):
            write_whole(folder / f"{stem}-{name}", b"\n".join([*lines, b""]))


def is_hidden_from_git(project: Project) -> bool:
    """Return whether the user's own rules make git ignore what `give_to_git` writes."""
    return bool(ask_git(project.folder, "check-ignore", "--no-index", PRIVATE))


def _marks(folder: Path) -> list[bytes]:
    """Return two digests that tell a folder from its copies, which have the same history.

    A folder that is moved keeps its number, and one on a disk without numbers keeps its path.
    """
    facts = (folder.stat().st_ino or folder, folder.resolve())
    return [hashlib.sha256(os.fsencode(str(fact))).hexdigest().encode() for fact in facts]


def is_earlier_hand_in(archive: Path, project: Project) -> bool:
    """Return whether the zip came from this very folder, which still has all of its history."""
    try:
        with zipfile.ZipFile(archive) as zipped, zipped.open(LIGHTS) as file:
            theirs, comment = file.read(copies.MOST_BYTES), zipped.comment
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        return False
    ours = _marks(project.folder)
    if migration.marks_of_hand_in(comment, ours).isdisjoint(ours):
        return False
    return bool(theirs) and not lines_beyond([read_record(project.folder, HISTORY)], [theirs])


@dataclass(frozen=True)
class Destination:
    """A destination is the folder to which a team hands in."""

    folder: Path
    # Whether the watch submits after each light.
    automatic: bool = False


def remembered_destination(project_folder: Path) -> Destination | None:
    path = project_folder / PRIVATE / DESTINATION_FILE
    match parsed_json(path.read_bytes()) if path.exists() else None:
        case {"folder": str(folder), "automatic": bool(automatic)}:
            return Destination(Path(folder), automatic)
    return None


def remember_destination(project: Project, destination: Destination) -> None:
    facts = {"folder": str(destination.folder), "automatic": destination.automatic}
    write_whole(project.private / DESTINATION_FILE, json.dumps(facts).encode())


def submit(project: Project, destination: Destination, name: str) -> Path:
    """Hand in, and remember the team's name and the destination unless either is refused."""
    _free_place(project, destination.folder, name)
    team.remember(project, name)
    path = deliver(project, destination.folder, name)
    remember_destination(project, destination)
    return path


def deliver(project: Project, folder: Path, name: str) -> Path:
    data = packed(project)
    path = _free_place(project, folder, name)
    try:
        write_whole(path, data)
    except OSError as error:
        cause = problem_in(error, with_path=False)
        raise KataError(UNWRITTEN.format(path=path, cause=cause)) from error
    return path


def withdraw_renamed(project: Project, latest: Path) -> list[Path]:
    """Remove the zips that this project left under its earlier names, and return their paths."""
    names = {event.name for event in history.read(project.folder).of_kind(TeamNamed)}
    withdrawn = []
    for path in sorted(zip_in(latest.parent, name) for name in names):
        if path.is_file() and not path.samefile(latest) and is_earlier_hand_in(path, project):
            path.unlink()
            withdrawn.append(path)
    return withdrawn


def zip_in(folder: Path, name: str) -> Path:
    return folder / f"{team.file_stem(name)}.zip"


def _free_place(project: Project, folder: Path, name: str) -> Path:
    """Return the path for the zip, and refuse one that another team has taken."""
    # The folder is never made: where a stick is not mounted, that would hand in to nobody.
    if not folder.is_dir():
        raise KataError(UNREACHABLE.format(folder=folder))
    path = zip_in(folder, name)
    if path.exists() and not is_earlier_hand_in(path, project):
        raise KataError(TAKEN.format(path=path))
    return path


class Resubmitter:
    """Hands in again after each light, for a team that has asked for that.

    It works on threads of its own, because a dead network share can block for a minute.
    """

    def __init__(self, folder: Path) -> None:
        # Why the last attempt failed, if it did.
        self.note: Text | None = None
        self._folder = folder
        self._lock = threading.Lock()
        self._is_due = False
        self._thread: threading.Thread | None = None

    def after_light(self) -> None:
        """Ask for a hand-in. Lights that come during an attempt share the next one."""
        self._is_due = True
        self._thread = threading.Thread(target=self._attempt, daemon=True)
        self._thread.start()

    def wait(self, seconds: float = CLOSING_SECONDS) -> None:
        """Give the last light a moment to arrive."""
        if self._thread:
            self._thread.join(seconds)

    def _attempt(self) -> None:
        with self._lock:
            if not self._is_due:  # Another thread has handed this light in.
                return
            self._is_due = False
            try:
                self._submit()
                self.note = None
            except (KataError, OSError) as error:
                self.note = NOT_HANDED_IN.format(problem=problem_in(error))

    def _submit(self) -> None:
        # Read anew each time, as `kata submit` may have been run in another terminal.
        destination = remembered_destination(self._folder)
        if destination and destination.automatic and (name := team.name_of(self._folder)):
            deliver(open_project(self._folder), destination.folder, name)
