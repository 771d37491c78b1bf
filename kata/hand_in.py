"""A workspace as one zip: the work, its history and the files behind each light."""

import contextlib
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
STEPS = f"{PRIVATE}/{store.FILE_NAME}"


def packed(workspace: Project) -> bytes:
    folder, buffer = workspace.folder, io.BytesIO()
    work = work_files(folder, skipping=is_cache)
    paths = [path for path in work if not is_kind(name_in(folder, path), FileKind.LEFTOVER)]
    records = [path for path in (folder / LIGHTS, folder / STEPS) if path.is_file()]
    copies.refuse_too_much(path.stat().st_size for path in paths + records)
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in paths:
            zipped.write(path, readable(name_in(folder, path)))
        with workspace.lock():  # Or a light might be caught half recorded.
            for path in records:
                zipped.write(path, name_in(folder, path))
    return buffer.getvalue()


def is_earlier_hand_in(archive: Path, workspace: Project) -> bool:
    """Whether all that happened in the zip's workspace has happened in this one too."""
    try:
        with zipfile.ZipFile(archive) as zipped, zipped.open(LIGHTS) as file:
            theirs = set(file.read(copies.MOST_BYTES).splitlines())
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        return False
    ours = workspace.folder / LIGHTS
    return bool(theirs) and ours.is_file() and theirs <= set(ours.read_bytes().splitlines())


# Hands a workspace in: one zip under the team's name, in a folder that the facilitator reads.


# Neither git nor the zip takes this file, so the path stays on this machine.
DESTINATION_FILE = "submit.json"

UNREACHABLE = _("the folder {folder} cannot be reached: check its name, and that it is connected.")
UNWRITTEN = _("{path} could not be written: {cause}")
TAKEN = _(
    "{path} is another workspace's: choose another name with `kata submit --team NAME`,"
    " or delete that file if it is your own."
)


@dataclass(frozen=True)
class Destination:
    folder: Path
    # Whether the watch submits after each light.
    automatic: bool = False


def remembered_destination(workspace_folder: Path) -> Destination | None:
    with contextlib.suppress(FileNotFoundError, ValueError):
        match json.loads((workspace_folder / PRIVATE / DESTINATION_FILE).read_bytes()):
            case {"folder": str(folder), "automatic": bool(automatic)}:
                return Destination(Path(folder), automatic)
    return None


def remember_destination(workspace: Project, destination: Destination) -> None:
    facts = {"folder": str(destination.folder), "automatic": destination.automatic}
    write_whole(workspace.private / DESTINATION_FILE, json.dumps(facts).encode())


def submit(workspace: Project, destination: Destination, name: str) -> Path:
    """A folder or a name that is refused is not remembered."""
    _free_place(workspace, destination.folder, name)
    team.remember(workspace, name)
    path = deliver(workspace, destination.folder, name)
    remember_destination(workspace, destination)
    return path


def deliver(workspace: Project, folder: Path, name: str) -> Path:
    data = packed(workspace)
    path = _free_place(workspace, folder, name)
    try:
        write_whole(path, data)
    except OSError as error:
        cause = problem_in(error, with_path=False)
        raise KataError(UNWRITTEN.format(path=path, cause=cause)) from error
    return path


def zip_in(folder: Path, name: str) -> Path:
    return folder / f"{team.file_stem(name)}.zip"


def _free_place(workspace: Project, folder: Path, name: str) -> Path:
    # Never made: where a stick is not mounted, that would hand in to nobody.
    if not folder.is_dir():
        raise KataError(UNREACHABLE.format(folder=folder))
    path = zip_in(folder, name)
    if path.exists() and not is_earlier_hand_in(path, workspace):
        raise KataError(TAKEN.format(path=path))
    return path


# JOINED: Hands in again after each light, for a team that has asked for that.


CLOSING_SECONDS = 3

NOT_HANDED_IN = _("Not handed in, and the next light tries again: {problem}")


class Resubmitter:
    """On a thread of its own, because a dead network share can block for a minute."""

    def __init__(self, folder: Path) -> None:
        # Why the last attempt failed, if it did.
        self.note: Text | None = None
        self._folder = folder
        self._lock = threading.Lock()
        self._is_due = False
        self._thread: threading.Thread | None = None

    def after_light(self) -> None:
        """Lights that come during an attempt share the next one."""
        with self._lock:
            self._is_due = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def wait(self, seconds: float = CLOSING_SECONDS) -> None:
        """Gives the last light a moment to arrive."""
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
        """Read anew each time: `kata submit` may have been run in another terminal."""
        destination = remembered_destination(self._folder)
        if destination and destination.automatic and (name := team.name_of(self._folder)):
            deliver(open_project(self._folder), destination.folder, name)
