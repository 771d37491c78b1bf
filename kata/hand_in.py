"""Hands a project in, as one zip in a folder that the facilitator reads.

The zip is named after the team, and holds the work, its history and the snapshots.
"""

import io
import json
import threading
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from kata.errors import KataError, problem_in
from kata.history import store, team
from kata.project import HISTORY, PRIVATE, Project, copies, open_project
from kata.project.files import FileKind, is_cache, is_kind, name_in, readable, work_files
from kata.project.writing import write_whole
from kata.text import Text, _

LIGHTS = f"{PRIVATE}/{HISTORY}"
SNAPSHOTS = f"{PRIVATE}/{store.FILE_NAME}"
# Neither git nor the zip takes this file, so the path stays on this machine.
DESTINATION_FILE = "submit.json"
CLOSING_SECONDS = 3

UNREACHABLE = _("the folder {folder} cannot be reached: check its name, and that it is connected.")
UNWRITTEN = _("{path} could not be written: {cause}")
TAKEN = _(
    "{path} is another workspace's: choose another name with `kata submit --team NAME`,"
    " or delete that file if it is your own."
)
NOT_HANDED_IN = _("Not handed in, and the next light tries again: {problem}")


def packed(project: Project) -> bytes:
    """Return the zip's contents."""
    folder, buffer = project.folder, io.BytesIO()
    work = work_files(folder, skipping=is_cache)
    paths = [path for path in work if not is_kind(name_in(folder, path), FileKind.LEFTOVER)]
    records = [path for path in (folder / LIGHTS, folder / SNAPSHOTS) if path.is_file()]
    copies.refuse_too_much(path.stat().st_size for path in paths + records)
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in paths:
            zipped.write(path, readable(name_in(folder, path)))
        with project.lock():  # Or a light might be caught half recorded.
            for path in records:
                zipped.write(path, name_in(folder, path))
    return buffer.getvalue()


def is_earlier_hand_in(archive: Path, project: Project) -> bool:
    """Return whether all of the zip's history is in this project's history too."""
    try:
        with zipfile.ZipFile(archive) as zipped, zipped.open(LIGHTS) as file:
            theirs = set(file.read(copies.MOST_BYTES).splitlines())
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        return False
    ours = project.folder / LIGHTS
    return bool(theirs) and ours.is_file() and theirs <= set(ours.read_bytes().splitlines())


@dataclass(frozen=True)
class Destination:
    """A destination is the folder to which a team hands in."""

    folder: Path
    # Whether the watch submits after each light.
    automatic: bool = False


def remembered_destination(project_folder: Path) -> Destination | None:
    try:
        written = json.loads((project_folder / PRIVATE / DESTINATION_FILE).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    match written:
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

    It works on a thread of its own, because a dead network share can block for a minute.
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
        with self._lock:
            self._is_due = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def wait(self, seconds: float = CLOSING_SECONDS) -> None:
        """Give the last light a moment to arrive."""
        if thread := self._thread:
            thread.join(seconds)

    def _work(self) -> None:
        while self._take_turn():
            try:
                self._submit()
                self.note = None
            except (KataError, OSError) as error:
                self.note = NOT_HANDED_IN.format(problem=problem_in(error))

    def _take_turn(self) -> bool:
        with self._lock:
            was_due, self._is_due = self._is_due, False
            if not was_due:
                self._thread = None
            return was_due

    def _submit(self) -> None:
        # Read anew each time, as `kata submit` may have been run in another terminal.
        destination = remembered_destination(self._folder)
        if destination and destination.automatic and (name := team.name_of(self._folder)):
            deliver(open_project(self._folder), destination.folder, name)
