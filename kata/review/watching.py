"""Tells cheaply whether anything in a room has changed, on a network share too."""

import contextlib
import math
import os
import shutil
import tempfile
import time
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from kata import history
from kata.errors import KataError
from kata.history.diffs import Frame
from kata.history.events import RecordedLight
from kata.history.lights import frames
from kata.process.child import thread_pool, usable_cores
from kata.project import BACKUPS, PRIVATE
from kata.project.files import NOT_THEIRS, readable
from kata.review import unpacking
from kata.review.hand_ins import Found, HandIn, gather
from kata.review.results import Note, Review, Team
from kata.review.team_progress import TeamProgress, read_team_progress
from kata.review.teams import Reviewer
from kata.text import _

Stamp = tuple[str, int, int, int, int]


def stamps(path: Path, ignoring: Container[str]) -> set[Stamp]:
    with contextlib.suppress(OSError):  # Gone, or being replaced: the next look will tell.
        return set(_within(str(path), ignoring) if path.is_dir() else [_stamp(str(path))])
    return set()


def _within(folder: str, ignoring: Container[str]) -> Iterator[Stamp]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.path in ignoring or _is_tooling(entry):
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield _stamp(entry.path)
            elif entry.name != BACKUPS or not folder.endswith(PRIVATE):
                yield entry.path, 0, 0, 0, 0
                yield from _within(entry.path, ignoring)


def _is_tooling(entry: os.DirEntry[str]) -> bool:
    name = entry.name
    return name in NOT_THEIRS or (name.startswith(".") and name != PRIVATE)


def _stamp(path: str) -> Stamp:
    """A copy may keep the size and the time of the file that it replaces."""
    status = os.lstat(path)
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


# JOINED:
# The hand-ins of a watched room, found again only as far as something has changed.


FETCH_SECONDS = 60
UNREACHABLE = _("it cannot be reached now, so its teams are shown as they last were.")


class Arrivals:
    def __init__(
        self, paths: Sequence[str], scratch: Path, fetcher: Executor, ignoring: Set[str]
    ) -> None:
        self._urls = [path for path in paths if unpacking.is_url(path)]
        self._local = [path for path in paths if path not in self._urls]
        self._fetcher, self._ignoring = fetcher, ignoring
        self._unpacked, self._clones = scratch / "unpacked", scratch / "clones"
        self._unpacked.mkdir()
        self._clones.mkdir()
        self._on_disk = self._cloned = Found([])
        self._stamps: dict[str, set[Stamp]] = {}
        self._unreachable: list[str] = []
        self._fetching: Future[Found] | None = None
        self._fetched_at = -math.inf
        # The files and folders that the last look found to be new, altered or gone.
        self.changed: set[Path] = set()

    @property
    def found(self) -> Found:
        taken = {each.name for each in self._on_disk.hand_ins}
        cloned = [
            replace(each, name=f"{each.name} (git)") if each.name in taken else each
            for each in self._cloned.hand_ins
        ]
        notes = [Note(readable(Path(path).name), UNREACHABLE) for path in self._unreachable]
        return Found.together([self._on_disk, Found(cloned, self._cloned.notes + notes)])

    def look(self) -> bool:
        return any([self._read_disks(), self._fetch()])

    def clear_away(self, in_use: Iterable[Path]) -> None:
        holders = {parent for folder in in_use for parent in folder.parents}
        clones = () if self._fetching else self._clones.iterdir()
        for place in {*self._unpacked.iterdir(), *clones} - holders:
            shutil.rmtree(place, ignore_errors=True)

    def _read_disks(self) -> bool:
        before, was_unreachable = self._stamps, self._unreachable
        self._unreachable = [path for path in before if not _is_there(path)]
        present = [path for path in self._local if path not in self._unreachable]
        self._stamps = before | {p: stamps(Path(p).resolve(), self._ignoring) for p in present}
        changed = {*chain(*before.values())} ^ {*chain(*self._stamps.values())}
        self.changed = {Path(each[0]) for each in changed}
        if self._stamps == before:
            return self._unreachable != was_unreachable
        try:
            if not before or not all(map(self._swap_zip, self.changed)):
                self._gather(present)
        except KataError:  # If it went just now, the next look will see that.
            if not before:
                raise
            self._stamps = before
        return True

    def _gather(self, present: list[str]) -> None:
        found = gather(present, self._unpacked, ignoring=self._ignoring)
        names = {each.name for each in found.hand_ins}
        out_of_reach = [
            e for e in self._on_disk.hand_ins if self._unreachable and e.name not in names
        ]
        self._on_disk = replace(found, hand_ins=found.hand_ins + out_of_reach)

    def _swap_zip(self, path: Path) -> bool:
        """The usual change, which spares unpacking the room: a team's NAME.zip comes again."""
        known = self._on_disk.hand_ins
        namesakes = [each for each in known if each.name.partition(" (")[0] == path.stem]
        if path.suffix != ".zip" or not path.is_file() or len(namesakes) != 1:
            return False
        old, again = namesakes[0], gather([str(path)], self._unpacked)
        was_unpacked = old.folder and old.folder.is_relative_to(self._unpacked)
        if not was_unpacked or again.notes or [each.name for each in again.hand_ins] != [old.name]:
            return False
        swapped = [again.hand_ins[0] if each is old else each for each in known]
        self._on_disk = replace(self._on_disk, hand_ins=swapped)
        return True

    def _fetch(self) -> bool:
        """A repository cannot say that it has changed, so it is cloned again in the background."""
        if self._fetching and self._fetching.done():
            self._cloned, self._fetching = self._fetching.result(), None
            self._fetched_at = time.monotonic()
            return True
        is_due = time.monotonic() > self._fetched_at + FETCH_SECONDS
        if self._urls and is_due and not self._fetching:
            self._fetching = self._fetcher.submit(gather, self._urls, self._clones)
        return False


def _is_there(path: str) -> bool:
    with contextlib.suppress(OSError):  # A dead share has errors of its own.
        return Path(path).exists()
    return False


# JOINED:
# Follows a room as hand-ins arrive. Lights are read at once, and checks catch up behind them.


# Of each look, so that a room's first replays keep no light waiting.
REPLAY_SECONDS = 0.3


@dataclass
class _Seat:
    """One team, from look to look."""

    hand_in: HandIn
    progress: TeamProgress = field(default_factory=TeamProgress)
    checked: Team | None = None
    # Of the code last sent to be checked.
    fingerprint: int | None = None
    check: Future[Team] | None = None
    folder_in_check: Path | None = None
    replayed: list[RecordedLight] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)

    @property
    def team(self) -> Team:
        """While a new hand-in is half copied or being checked, the last result stands."""
        team = self.checked or Team(self.hand_in.name)
        problem = self.hand_in.problem or team.problem
        team = replace(team, problem=problem, is_checking=bool(self.check))
        return replace(team, progress=self.progress, frames=self.frames)


class Room:
    def __init__(self, arrivals: Arrivals, reviewer: Reviewer, pool: Executor) -> None:
        self.arrivals, self.reviewer, self.pool = arrivals, reviewer, pool
        self._seats: dict[str, _Seat] = {}

    @property
    def review(self) -> Review:
        return Review([seat.team for seat in self._seats.values()], self.arrivals.found.notes)

    def look(self) -> bool:
        """Whether there may be news. It never waits for a check."""
        if has_arrived := self.arrivals.look():
            self._seats = {each.name: self._seated(each) for each in self.arrivals.found.hand_ins}
        if is_news := any([has_arrived, *map(self._check, self._seats.values())]):
            folders = (
                f for s in self._seats.values() for f in (s.hand_in.folder, s.folder_in_check)
            )
            self.arrivals.clear_away(filter(None, folders))
        return is_news

    def read_replays(self) -> bool:
        """Whether it read any. Only lights that are new are worked out."""
        deadline, is_news = time.monotonic() + REPLAY_SECONDS, False
        for seat in self._seats.values():
            steps, folder = seat.progress.steps, seat.hand_in.folder
            if folder and steps != seat.replayed and time.monotonic() < deadline:
                is_continued = steps[: len(seat.replayed)] == seat.replayed
                known = seat.frames if is_continued else []
                with suppress(OSError):
                    seat.frames = known + frames(history.read(folder), steps[len(known) :])
                    seat.replayed, is_news = steps, True
        return is_news

    def _seated(self, hand_in: HandIn) -> _Seat:
        seat, folder = self._seats.get(hand_in.name), hand_in.folder
        touched = (folder in path.parents for path in self.arrivals.changed)
        if seat and seat.hand_in == hand_in and not any(touched):
            return seat
        seat = replace(seat or _Seat(hand_in), hand_in=hand_in)
        return replace(seat, progress=read_team_progress(folder)) if folder else seat

    def _check(self, seat: _Seat) -> bool:
        is_news = False
        if seat.check and seat.check.done():
            seat.checked, is_news = seat.check.result(), True
            seat.check = seat.folder_in_check = None
        is_stale = seat.hand_in.folder and seat.fingerprint != seat.progress.fingerprint
        if is_stale and (seat.check is None or seat.check.cancel()):
            seat.check = self.pool.submit(self.reviewer.review, seat.hand_in)
            seat.fingerprint, seat.folder_in_check = seat.progress.fingerprint, seat.hand_in.folder
        return is_news


@contextmanager
def watched_room(paths: Sequence[str], reviewer: Reviewer, ignoring: Set[str]) -> Iterator[Room]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        thread_pool(1) as fetcher,
        # One core is left for the lights.
        thread_pool(max(usable_cores() - 1, 1)) as pool,
    ):
        yield Room(Arrivals(paths, Path(scratch), fetcher, ignoring), reviewer, pool)
