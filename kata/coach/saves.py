"""Notices when a file is saved, so that the watch can run the tests again.

The system's file events only say when to look. What counts is that the files differ.
"""

import stat
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kata.project.files import (
    COARSEST_SECONDS,
    FileKind,
    is_kind,
    name_in,
    names_met,
    reports_in,
    work_files,
)

# Watching every file would see a build's own output, and never rest.
WATCHED = FileKind.SOURCE | FileKind.CONFIGURATION | FileKind.MISNAMED_SCENARIOS
# If files change during more runs in a row than this, the runs are writing them.
MOST_REPEATS = 2
LARGEST_COMPARED = 1_000_000
MOMENT_MS = 50
POLL_MOMENTS = 2
# On WSL and Docker mounts, file events never come and no error says so.
LOOK_ANYWAY_MOMENTS = 8
# An editor's save may be several writes, or a write and a rename.
SETTLE_SECONDS = 0.02


class Version(NamedTuple):
    """A version tells one save of a file from the next."""

    time: int
    # Some file systems keep times only to the second.
    checksum: int


State = dict[Path, Version]


class Saves:
    """Watches the source files, the settings, and whatever else the last run read."""

    def __init__(self, folder: Path, poll: bool) -> None:
        self._folder, self._moments = folder, _moments(folder, poll)
        self._path_of = cache(folder.joinpath)  # Making the paths would be half of each look.
        self._inputs: set[Path] = set()
        self._seen = self._state()
        self._saved_by_hand: set[Path] = set()
        self._repeats = 0
        self._is_due = False

    def wait(self) -> bool:
        """Wait only a moment, so that the caller can read keys, and return whether a run is due."""
        return (self._is_due or next(self._moments)) and self.look()

    def look(self) -> bool:
        """Return whether a run is due. Call `run_ended` after that run."""
        if (state := self._state()) == self._seen and not self._is_due:
            return False
        before, self._seen, self._is_due = self._seen, self._settled(state), False
        if saved := _changed(before, self._seen):
            self._saved_by_hand, self._repeats = saved, 0
        return True

    def is_outdated(self) -> bool:
        return self._is_due or self._state() != self._seen

    def run_ended(self, inputs: Iterable[str]) -> None:
        """Count a change during the run as a save, unless it looks like the run's own doing."""
        changed = _changed(self._seen, state := self._state())
        self._repeats = self._repeats + 1 if changed else 0
        self._is_due = bool(changed & self._saved_by_hand) or 0 < self._repeats <= MOST_REPEATS
        # A run that was cut short names none.
        self._inputs = {self._folder / name for name in inputs} or self._inputs
        self._seen = {path: state.get(path, now) for path, now in self._state().items()}

    def _settled(self, state: State) -> State:
        while True:
            time.sleep(SETTLE_SECONDS)
            before, state = state, self._state()
            if state == before:
                return state

    def _state(self) -> State:
        names = names_met(self._folder, WATCHED, skipping=lambda _: False, also=())
        paths = {*map(self._path_of, names), *self._inputs}
        return {path: version for path in paths if (version := _version(path))}


def likely_inputs(folder: Path, report: str | None = None) -> set[str]:
    """Guess what a run in another language reads: the tests' data, and linked sources."""
    files = {*work_files(folder)} - {*reports_in(folder, report)}
    data = (path for path in files if is_kind(name_in(folder, path), FileKind.TEST_DATA))
    beside = (path for parent in {p.parent for p in files} for path in parent.glob("[!.]*"))
    links = (path for path in beside if path.is_symlink() and is_kind(path.name, WATCHED))
    return {name_in(folder, path) for path in (*data, *links)}


def _version(path: Path) -> Version | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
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


@lru_cache(maxsize=32_768)
def _checksum_at(path: Path, times: tuple[float, float]) -> int:
    """Read the file once for these times, since a large project is looked at very often."""
    return zlib.crc32(path.read_bytes())


def _changed(before: State, after: State) -> set[Path]:
    """Return the files whose content differs. A build may write the same files each time."""
    old, new = ({(path, v.checksum) for path, v in state.items()} for state in (before, after))
    return {path for path, _ in old ^ new}


def _moments(folder: Path, poll: bool) -> Iterator[bool]:
    """Yield, many times a second, whether to look at the files."""
    yield True
    try:
        yield from _polls() if poll else _file_events(folder)
    except (ImportError, OSError, RuntimeError):
        yield from _polls()


def _file_events(folder: Path) -> Iterator[bool]:
    import watchfiles  # Here, as a locked-down laptop may refuse to load its compiled part.

    events = watchfiles.watch(
        folder, step=5, debounce=50, rust_timeout=MOMENT_MS, yield_on_timeout=True
    )
    for moment, changes in enumerate(events):
        yield bool(changes) or moment % LOOK_ANYWAY_MOMENTS == 0


def _polls() -> Iterator[bool]:
    for moment in count():
        time.sleep(MOMENT_MS / 1000)
        yield moment % POLL_MOMENTS == 0
