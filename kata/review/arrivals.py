"""The hand-ins of a watched room, found again only as far as something has changed."""

import contextlib
import math
import shutil
import time
from collections.abc import Iterable, Sequence, Set
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import chain
from pathlib import Path

from kata.errors import KataError
from kata.project.files import readable
from kata.review import repositories
from kata.review.file_signatures import Stamp, stamps
from kata.review.hand_ins import Found, gather
from kata.review.results import Note
from kata.text import _

FETCH_SECONDS = 60
UNREACHABLE = _("it cannot be reached now, so its teams are shown as they last were.")


class Arrivals:
    def __init__(
        self, paths: Sequence[str], scratch: Path, fetcher: Executor, ignoring: Set[str]
    ) -> None:
        self._urls = [path for path in paths if repositories.is_url(path)]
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
