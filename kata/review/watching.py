"""Follows a room as hand-ins arrive. Lights are read at once, and checks catch up behind them."""

import math
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence, Set
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.errors import KataError
from kata.process.child import thread_pool, usable_cores
from kata.project import BACKUPS, PRIVATE
from kata.project.files import is_tooling_name, readable
from kata.review.account import Account, read_account
from kata.review.comparing import compare
from kata.review.differences import Difference
from kata.review.hand_ins import Found, HandIn, gather
from kata.review.results import Note, Review, Team
from kata.review.room_handout import mistyped_examples, room_handout
from kata.review.team_progress import TeamProgress, read_team_progress
from kata.review.teams import Reviewer
from kata.review.unpacking import is_url
from kata.text import _

FETCH_SECONDS = 60
# How long one look may spend on accounts, so that no light is kept waiting.
ACCOUNT_SECONDS = 0.3

UNREACHABLE = _("it cannot be reached now, so its teams are shown as they last were.")

# For each path, what the disk says of it that changes when it is written.
Listing = dict[str, tuple[int, ...]]


class Inbox:
    """The places that teams hand in to, and the hand-ins that were there at the last look."""

    def __init__(
        self, paths: Sequence[str], scratch: Path, fetcher: Executor, ignoring: Set[str]
    ) -> None:
        self._urls = [path for path in paths if is_url(path)]
        self._local = [path for path in paths if not is_url(path)]
        self._fetcher, self._ignoring = fetcher, ignoring
        self._unpacked, self._clones = scratch / "unpacked", scratch / "clones"
        self._unpacked.mkdir()
        self._clones.mkdir()
        self._on_disk = self._cloned = Found([])
        self._listings: dict[str, Listing] = {}
        self._unreachable: list[str] = []
        self._fetching: Future[Found] | None = None
        self._fetched_at = -math.inf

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
        """Bring `found` up to date, and return whether it may have changed."""
        return any([self._read_disks(), self._fetch()])

    def remove_old_copies(self, in_use: Iterable[Path]) -> None:
        holders = {parent for folder in in_use for parent in folder.parents}
        clones = () if self._fetching else self._clones.iterdir()
        for place in {*self._unpacked.iterdir(), *clones} - holders:
            shutil.rmtree(place, ignore_errors=True)

    def _read_disks(self) -> bool:
        before, was_unreachable = self._listings, self._unreachable
        # Path.exists would raise the errors that a dead network share gives.
        self._unreachable = [path for path in before if not os.path.exists(path)]  # noqa: PTH110
        present = [path for path in self._local if path not in self._unreachable]
        listings = before | {path: _listing(path, self._ignoring) for path in present}
        if listings == before:
            return self._unreachable != was_unreachable
        try:
            found = gather(present, self._unpacked, ignoring=self._ignoring, is_watched=True)
        except KataError:
            if before:  # A place went just now, which the next look will see.
                return True
            raise
        if self._unreachable:
            names = {each.name for each in found.hand_ins}
            found.hand_ins.extend(each for each in self._on_disk.hand_ins if each.name not in names)
        self._on_disk, self._listings = found, listings
        return True

    def _fetch(self) -> bool:
        """Clone the repositories again in the background, as they cannot say what has changed."""
        if self._fetching and self._fetching.done():
            self._cloned, self._fetching = self._fetching.result(), None
            self._fetched_at = time.monotonic()
            return True
        is_due = time.monotonic() > self._fetched_at + FETCH_SECONDS
        if self._urls and is_due and not self._fetching:
            self._fetching = self._fetcher.submit(gather, self._urls, self._clones)
        return False


def _listing(place: str, ignoring: Set[str]) -> Listing:
    """List a file, or all that is in a folder, without reading any of it."""
    root = Path(place).resolve()
    listing: Listing = {} if os.path.isdir(root) else {place: _signature(root)}  # noqa: PTH112
    for parent, folders, files in os.walk(root):
        paths = (Path(parent, name) for name in [*folders, *files] if not is_tooling_name(name))
        watched = [
            p for p in paths if str(p) not in ignoring and p.parts[-2:] != (PRIVATE, BACKUPS)
        ]
        folders[:] = [path.name for path in watched if path.name in folders]
        # A folder's own time also changes when the review writes its reports there.
        listing |= {str(path): () if path.name in folders else _signature(path) for path in watched}
    return listing


def _signature(file: Path) -> tuple[int, ...]:
    try:
        status = file.lstat()
    except OSError:  # It is being replaced, and the next look will find the new one.
        return ()
    # A copy may keep the size and the modification time of the file that it replaces.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


@dataclass
class _WatchedTeam:
    """One team's state, which the room keeps from look to look."""

    hand_in: HandIn
    progress: TeamProgress = field(default_factory=TeamProgress)
    checked: Team | None = None
    # The fingerprint of the code that was last sent to be checked.
    fingerprint: int | None = None
    check: Future[Team] | None = None
    folder_in_check: Path | None = None
    # The progress from when the account was last read.
    accounted: TeamProgress | None = None
    account: Account | None = None

    @property
    def team(self) -> Team:
        """Return its row. The last result stands while a new hand-in is half copied or checked."""
        team = self.checked or Team(self.hand_in.name)
        problem = self.hand_in.problem or team.problem
        team = replace(team, problem=problem, is_checking=bool(self.check))
        return replace(team, progress=self.progress, account=self.account)


class Room:
    """A review that is kept current. A team is checked again only for new code or a new task."""

    def __init__(self, inbox: Inbox, reviewer: Reviewer, pool: Executor) -> None:
        self.inbox, self.reviewer, self.pool = inbox, reviewer, pool
        self._teams: dict[str, _WatchedTeam] = {}
        self._differences: list[Difference] = []
        self._comparison: Future[list[Difference]] | None = None
        # The teams' fingerprints and folders when the last comparison began.
        self._compared: dict[str, int | None] = {}
        self._folders_in_comparison: list[Path | None] = []

    @property
    def review(self) -> Review:
        teams = [each.team for each in self._teams.values()]
        # A team may have gone since the comparison.
        differences = [each for each in self._differences if each.teams <= self._teams.keys()]
        notes = self.inbox.found.notes + mistyped_examples(self.reviewer.handout)
        return Review(teams, notes, differences)

    def look(self) -> bool:
        """Take in new hand-ins and finished checks, and return whether there were any."""
        if has_arrived := self.inbox.look():
            handout = room_handout(each.folder for each in self.inbox.found.hand_ins)
            self.reviewer = replace(self.reviewer, handout=handout)
            self._teams = {each.name: self._take_in(each) for each in self.inbox.found.hand_ins}
        teams = self._teams.values()
        if is_news := any([has_arrived, *map(self._keep_checked, teams), self._keep_compared()]):
            in_use = [each.hand_in.folder for each in teams] + self._folders_in_comparison
            in_use += [each.folder_in_check for each in teams]
            self.inbox.remove_old_copies(filter(None, in_use))
        return is_news

    def read_accounts(self) -> bool:
        """Bring the accounts of the teams that moved up to date, and return whether any had."""
        deadline, is_news = time.monotonic() + ACCOUNT_SECONDS, False
        exercise_of, with_replay = self.reviewer.exercise_for, self.reviewer.with_work
        for watched in self._teams.values():
            folder = watched.hand_in.folder
            if folder and watched.progress != watched.accounted and time.monotonic() < deadline:
                watched.account = read_account(folder, exercise_of, watched.account, with_replay)
                watched.accounted, is_news = watched.progress, True
        return is_news

    def _take_in(self, hand_in: HandIn) -> _WatchedTeam:
        watched = self._teams.get(hand_in.name) or _WatchedTeam(hand_in)
        watched.hand_in = hand_in
        if hand_in.folder:
            watched.progress = read_team_progress(hand_in.folder, self.reviewer.exercise_for)
        return watched

    def _keep_checked(self, watched: _WatchedTeam) -> bool:
        """Start a check if the code has changed, and return whether an earlier one has ended."""
        has_ended = False
        if watched.check and watched.check.done():
            watched.checked, has_ended = watched.check.result(), True
            watched.check = watched.folder_in_check = None
        is_stale = watched.hand_in.folder and watched.fingerprint != watched.progress.fingerprint
        if is_stale and (watched.check is None or watched.check.cancel()):
            watched.check = self.pool.submit(self.reviewer.review, watched.hand_in)
            watched.fingerprint = watched.progress.fingerprint
            watched.folder_in_check = watched.hand_in.folder
        return has_ended

    def _keep_compared(self) -> bool:
        """Compare the teams once their checks have caught up, and return whether that has ended."""
        has_ended = False
        if self._comparison and self._comparison.done():
            self._differences, has_ended = self._comparison.result(), True
            self._comparison, self._folders_in_comparison = None, []
        teams, handout = self._teams.values(), self.reviewer.handout
        now = {each.hand_in.name: each.fingerprint for each in teams}
        is_busy = self._comparison or any(each.check for each in teams)
        if handout is None:
            self._differences = []
        elif now != self._compared and not is_busy:
            with_folders = [(each.team, each.hand_in.folder) for each in teams]
            self._comparison = self.pool.submit(
                compare, handout, with_folders, self.reviewer.timeout
            )
            self._compared, self._folders_in_comparison = now, [f for _team, f in with_folders]
        return has_ended


@contextmanager
def watched_room(paths: Sequence[str], reviewer: Reviewer, ignoring: Set[str]) -> Iterator[Room]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        thread_pool(1) as fetcher,
        # One core is left for the lights.
        thread_pool(max(usable_cores() - 1, 1)) as pool,
    ):
        yield Room(Inbox(paths, Path(scratch), fetcher, ignoring), reviewer, pool)
