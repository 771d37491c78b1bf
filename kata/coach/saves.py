"""Notices when a file is saved, so that the watch can run the tests again.

The system's file events only say when to look. What counts is that the files differ.
"""

import glob
import math
import os
import re
import stat
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import count, groupby, islice
from pathlib import Path
from typing import NamedTuple

from kata.project import Project
from kata.project.files import (
    COARSEST_SECONDS,
    FileKind,
    is_build_folder,
    is_kind,
    name_in,
    names_met,
    reports_in,
)

ALWAYS_WATCHED = FileKind.SOURCE | FileKind.CONFIGURATION | FileKind.MISNAMED_SCENARIOS
NEVER_READ = FileKind.GENERATED | FileKind.ARCHIVE | FileKind.LEFTOVER
# A folder with more files than this holds bulk data, which is too slow to look at.
MOST_IN_A_FOLDER = 300
# If files change during more runs in a row than this, the runs are writing them.
MOST_REPEATS = 2
# The same, for a file that a person is more likely to be saving than a run to be writing.
MOST_SAVES_IN_A_ROW = 20
LARGEST_COMPARED = 1_000_000
MOMENT_MS = 50
POLL_MOMENTS = 2
# On WSL and Docker mounts, file events never come and no error says so.
LOOK_ANYWAY_SECONDS = 0.4
# Where an event told of the last save, looking is only a precaution, and slow in a large project.
SELDOM_SECONDS = 3.0
# An editor's save may be several writes, or a write and a rename.
SETTLE_SECONDS = 0.005
# A file that has become empty or has gone is most likely in the middle of such a save.
HALF_SAVED_SECONDS = 0.04
# What a whole run is taken to last, until one has ended.
FIRST_GUESS_SECONDS = 2.0
# The part of a run's time that may go to looking at the files, which slows a large project.
LOOKING_SHARE = 0.1
STANDARD_OUTPUT = 1
EMPTY = zlib.crc32(b"")


class Version(NamedTuple):
    """A version tells one save of a file from the next."""

    time: int
    # Some file systems keep times only to the second.
    checksum: int


State = dict[Path, Version]


class ApprovedFiles:
    """Holds the name of every file in which an approval test keeps its expected text.

    A run writes that file, or finds it missing, so it is not among those that the run read.
    """

    def __contains__(self, name: object) -> bool:
        return bool(re.search(r"\.(approved|verified)\.\w+$", str(name)))


class Saves:
    """Watches the source files, the settings, and whatever else the tests read.

    A file that changes between runs was saved by hand. One that changes during a run may have
    been saved too, or written by the run, and only its behaviour over several runs tells which.
    """

    def __init__(self, folder: Path, poll: bool) -> None:
        self._folder, self._moments = folder, _moments(folder, poll)
        self._path_of = cache(folder.joinpath)  # Making the paths would be half of each look.
        self._inputs: set[Path] = set()
        # The folder and the ending of each data file among them.
        self._data: set[tuple[Path, str]] = set()
        self._sees_reads = True
        self._reports: set[str] = set()
        self._seen = self._state()
        self._saved_by_hand: set[Path] = set()
        # For each file, the number of runs in a row during which it was written.
        self._streaks: dict[Path, int] = {}
        # The files that some whole run did not write.
        self._left_alone: set[Path] = set()
        self._repeats = self._saves_in_a_row = 0
        self._usual_seconds = FIRST_GUESS_SECONDS
        self._next_look = 0.0
        self._is_due = False
        self._last_look, self._events_come = -math.inf, False

    def follow(self, project: Project) -> None:
        """Watch what this project's tests may read. Only pytest tells us what they do read."""
        found = reports_in(self._folder, project.settings.test_report)
        choice = project.settings.uses_pytest, {name_in(self._folder, path) for path in found}
        if choice != (self._sees_reads, self._reports):
            self._sees_reads, self._reports = choice
            self._seen = self._state()

    def wait(self) -> bool:
        """Wait only a moment, so that the caller can read keys, and return whether a run is due."""
        if self._is_due:
            return self.look()
        is_prompted = next(self._moments)
        pause = SELDOM_SECONDS if self._events_come else LOOK_ANYWAY_SECONDS
        if not is_prompted and time.monotonic() - self._last_look < pause:
            return False
        if is_saved := self.look():
            self._events_come = is_prompted
        self._last_look = time.monotonic()
        return is_saved

    def look(self) -> bool:
        """Return whether a run is due. Call `run_ended` or `run_stopped` after that run."""
        if (state := self._state()) == self._seen and not self._is_due:
            return False
        before, self._seen, self._is_due = self._seen, self._settled(state), False
        if saved := _changed(before, self._seen):
            # A run in another terminal writes the same files as ours.
            self._saved_by_hand = {p for p in saved if _is_source(p) or p not in self._streaks}
            self._repeats = self._saves_in_a_row = 0
        return True

    def is_outdated(self) -> bool:
        return self._is_due or self._state() != self._seen

    def should_stop(self, seconds: float) -> bool:
        """Return whether a save has made the run pointless, which has lasted this long.

        A run must not be stopped for what it writes itself. So a file that was not just saved by
        hand counts only once the run is overdue, and the next run is then given twice as long.
        """
        if (now := time.monotonic()) < self._next_look:
            return False
        changed = _changed(self._seen, self._state())
        self._next_look = now + (time.monotonic() - now) / LOOKING_SHARE
        if changed & self._saved_by_hand:
            return True
        edited = (path for path in changed & self._seen.keys() if not self._is_output(path))
        if seconds > 2 * self._usual_seconds and not all(map(self._is_built, edited)):
            self._usual_seconds *= 2
            return True
        return False

    def run_stopped(self, by_a_save: bool) -> None:
        """Take the files as a run that did not finish has left them."""
        self._seen, self._is_due = self._state(), by_a_save

    def run_ended(self, inputs: Iterable[str], seconds: float) -> None:
        """Count a change during the run as a save, unless it looks like the run's own doing."""
        before, state = self._seen, self._state()
        self._streaks = {
            # People seldom make a new file during a run, and tests often do.
            path: self._streaks.get(path, 0 if path in before else MOST_REPEATS) + 1
            for path, _ in before.items() ^ state.items()
        }
        # A run that was cut short names none.
        self._inputs = {self._folder / name for name in inputs} or self._inputs
        self._data = {(path.parent, path.suffix) for path in self._inputs if not _is_source(path)}
        self._seen = {path: state.get(path, now) for path, now in self._state().items()}
        self._left_alone |= self._seen.keys() - self._streaks.keys()
        self._is_due = self._calls_for_a_run(_changed(before, state))
        self._usual_seconds = seconds

    def _calls_for_a_run(self, changed: set[Path]) -> bool:
        """Say whether to run again for the files that changed during a run.

        Repeats are counted and limited, since the runs themselves may be writing those files.
        """
        if any(map(self._seems_saved, changed)):
            self._repeats, self._saves_in_a_row = 0, self._saves_in_a_row + 1
            is_due = self._saves_in_a_row <= MOST_SAVES_IN_A_ROW
        else:
            in_doubt = any(_is_source(path) or not self._is_output(path) for path in changed)
            self._repeats = self._repeats + 1 if in_doubt else 0
            is_due = 0 < self._repeats <= MOST_REPEATS
        return is_due or bool(changed & self._saved_by_hand)

    def _seems_saved(self, path: Path) -> bool:
        """Say whether a person is more likely than a run to have written this file.

        That takes two of three signs: it is a source, the tests read it, and a run left it alone.
        """
        signs = _is_source(path), path in self._inputs, path in self._left_alone
        return sum(signs) >= 2 and self._streaks[path] <= MOST_SAVES_IN_A_ROW

    def _is_output(self, path: Path) -> bool:
        return self._streaks.get(path, 0) > MOST_REPEATS

    def _is_built(self, path: Path) -> bool:
        inner = path.relative_to(self._folder).parents[:-1]
        return any(is_build_folder(self._folder, self._folder / each) for each in inner)

    def _settled(self, state: State) -> State:
        """Wait until the files have stopped changing, and return them as they then are."""
        while True:
            changed = _changed(self._seen, state)
            is_half = any(path not in state or state[path].checksum == EMPTY for path in changed)
            time.sleep(HALF_SAVED_SECONDS if is_half else SETTLE_SECONDS)
            before, state = state, self._state()
            if state == before:
                return state

    def _state(self) -> State:
        names = {*names_met(self._folder, ALWAYS_WATCHED, lambda _: False, ApprovedFiles())}
        if not self._sees_reads:
            names |= {*_likely_inputs(self._folder)} - self._reports
        paths = {*map(self._path_of, names), *self._inputs}
        paths.update(*(_files_ending_in(ending, place) for place, ending in self._data if ending))
        return {path: version for path in paths if (version := _version(path))}


def _likely_inputs(folder: Path) -> Iterator[str]:
    """Name what a command's tests may read, which is nearly any file but the notes."""
    met = names_met(folder, None, partial(is_build_folder, folder), also=())
    for _parent, group in groupby(met, key=os.path.dirname):
        if len(names := list(group)) <= MOST_IN_A_FOLDER:
            yield from (n for n in names if not is_kind(n, NEVER_READ) and not _is_note(n))


def _files_ending_in(ending: str, folder: Path) -> list[Path]:
    """Return the files that a test would find if it looked for more data like what it read."""
    # Unlike Path.glob in Python 3.11, this does not fail if the folder goes while it is read.
    matches = glob.iglob(f"*{glob.escape(ending)}", root_dir=folder)  # noqa: PTH207
    names = list(islice(matches, MOST_IN_A_FOLDER + 1))
    return [folder / name for name in names] if len(names) <= MOST_IN_A_FOLDER else []


def _is_note(name: str) -> bool:
    return name.endswith(".md") and not is_kind(name, FileKind.IN_TEST_FOLDER)


def _is_source(path: Path) -> bool:
    return is_kind(path.name, ALWAYS_WATCHED)


def _version(path: Path) -> Version | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or _is_our_output(status):
            return None
        if status.st_size > LARGEST_COMPARED:
            return Version(status.st_mtime_ns, status.st_mtime_ns)
        times = status.st_mtime, status.st_ctime
        # Once its times are well past, any save will change them.
        is_at_rest = time.time() - max(times) > COARSEST_SECONDS
        checksum = _checksum_at(path, times) if is_at_rest else zlib.crc32(path.read_bytes())
    except OSError:  # An editor may be replacing it.
        return None
    return Version(status.st_mtime_ns, checksum)


def _is_our_output(status: os.stat_result) -> bool:
    """Return whether the watch's own output was redirected into this file."""
    # On Windows a console has no file number, and nor have the files on some shares.
    return status.st_ino != 0 and os.path.samestat(status, os.fstat(STANDARD_OUTPUT))


@lru_cache(maxsize=32_768)
def _checksum_at(path: Path, times: tuple[float, float]) -> int:
    """Read the file once for these times, since a large project is looked at very often."""
    return zlib.crc32(path.read_bytes())


def _changed(before: State, after: State) -> set[Path]:
    """Return the files whose content differs. A build may write the same files each time."""
    old, new = ({(path, v.checksum) for path, v in state.items()} for state in (before, after))
    return {path for path, _ in old ^ new}


def _moments(folder: Path, poll: bool) -> Iterator[bool]:
    """Yield, many times a second, whether there is a reason to look at the files."""
    try:
        yield from _polls() if poll else _file_events(folder)
    except (ImportError, OSError, RuntimeError):
        yield from _polls()


def _file_events(folder: Path) -> Iterator[bool]:
    import watchfiles  # Here, as a locked-down laptop may refuse to load its compiled part.

    events = watchfiles.watch(
        folder, step=2, debounce=50, rust_timeout=MOMENT_MS, yield_on_timeout=True
    )
    return map(bool, events)


def _polls() -> Iterator[bool]:
    for moment in count():
        time.sleep(MOMENT_MS / 1000)
        yield moment % POLL_MOMENTS == 0
