"""Follows a room as hand-ins arrive. Lights are read at once, and checks catch up behind them."""

import tempfile
import time
from collections.abc import Iterator, Sequence, Set
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.history.diffs import Frame
from kata.history.lights import RecordedLight, frames
from kata.process.child import thread_pool, usable_cores
from kata.review.arrivals import Arrivals
from kata.review.hand_ins import HandIn
from kata.review.results import Review, Team
from kata.review.team_progress import Standing, read_standing
from kata.review.teams import Reviewer

# Of each look, so that a room's first replays keep no light waiting.
REPLAY_SECONDS = 0.3


@dataclass
class _Seat:
    """One team, from look to look."""

    hand_in: HandIn
    standing: Standing = field(default_factory=Standing)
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
        return replace(team, standing=self.standing, frames=self.frames)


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
            steps, folder = seat.standing.steps, seat.hand_in.folder
            if folder and steps != seat.replayed and time.monotonic() < deadline:
                is_continued = steps[: len(seat.replayed)] == seat.replayed
                known = seat.frames if is_continued else []
                with suppress(OSError):
                    seat.frames = known + frames(folder, steps[len(known) :])
                    seat.replayed, is_news = steps, True
        return is_news

    def _seated(self, hand_in: HandIn) -> _Seat:
        seat, folder = self._seats.get(hand_in.name), hand_in.folder
        touched = (folder in path.parents for path in self.arrivals.changed)
        if seat and seat.hand_in == hand_in and not any(touched):
            return seat
        seat = replace(seat or _Seat(hand_in), hand_in=hand_in)
        return replace(seat, standing=read_standing(folder)) if folder else seat

    def _check(self, seat: _Seat) -> bool:
        is_news = False
        if seat.check and seat.check.done():
            seat.checked, is_news = seat.check.result(), True
            seat.check = seat.folder_in_check = None
        is_stale = seat.hand_in.folder and seat.fingerprint != seat.standing.fingerprint
        if is_stale and (seat.check is None or seat.check.cancel()):
            seat.check = self.pool.submit(self.reviewer.review, seat.hand_in)
            seat.fingerprint, seat.folder_in_check = seat.standing.fingerprint, seat.hand_in.folder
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
