"""Finds the teams' solutions in whatever a facilitator names, and accounts for all the rest."""

import contextlib
import difflib
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path

from kata.contract import ADAPTER
from kata.errors import KataError, problem_in
from kata.history import team
from kata.project import settings
from kata.project.files import (
    FileKind,
    is_environment,
    is_kind,
    is_litter,
    is_tooling,
    name_in,
    natural_order,
    readable,
    work_files,
)
from kata.review import unpacking
from kata.review.results import Note
from kata.text import Text, _, plain

DEEPEST = 8
# A zip of the whole room may hold each team's own.
MOST_NESTED_ZIPS = 2

NO_ADAPTER = _("it has no adapter: neither adapter.py nor kata.toml.")
MISNAMED = _("it has no adapter: should {found} be named {wanted}?")
LOOSE = _("a loose file. A hand-in is a folder or a zip file.")
LEFT_OUT = _("hidden, empty, a link or installed packages.")
ENCLOSED = _("it lies inside another solution. To check it, give its own path.")


@dataclass(frozen=True)
class HandIn:
    """One team's folder, or the problem that leaves it without one."""

    name: str
    folder: Path | None = None
    problem: Text | None = None


@dataclass(frozen=True)
class Found:
    """The hand-ins in some place, and a note on everything else there."""

    hand_ins: list[HandIn]
    notes: list[Note] = field(default_factory=list)

    @staticmethod
    def together(parts: Iterable["Found"]) -> "Found":
        parts = list(parts)
        return Found([h for p in parts for h in p.hand_ins], [n for p in parts for n in p.notes])


def gather(
    paths: Sequence[str],
    scratch: Path,
    pool: Executor | None = None,
    ignoring: Set[str] = frozenset(),
    is_watched: bool = False,
) -> Found:
    """Find the hand-ins. Zips and repositories are unpacked in `scratch`; folders stay put."""
    for path in paths:
        if not unpacking.is_url(path) and not Path(path).exists():
            raise KataError(_("there is no folder or file {path}.").format(path=path))
    each = pool.map if pool else map
    urls = unpacking.repository_names([path for path in paths if unpacking.is_url(path)])

    def search(path: str) -> Found:
        if path in urls:
            return _Search(scratch).in_repository(path, urls[path])
        found = _Search(scratch, ignoring).on_disk(Path(path), alone=len(paths) == 1)
        is_room = is_watched or len(paths) == 1
        return Found([], found.notes) if is_room and _is_vacant(Path(path), found) else found

    found = Found.together(each(search, paths))
    return Found(_with_unique_names(_with_team_names(found.hand_ins)), found.notes)


@dataclass(frozen=True)
class _Search:
    """A walk down from one path that a facilitator named.

    `depth` and `zips` are how many more folders and zip files it may enter. A path that is named
    alone is the `room`: all that it holds are teams, with adapters or not.
    """

    scratch: Path
    # What the review itself writes.
    ignoring: Set[str] = frozenset()
    not_unpacked: set[Path] = field(default_factory=set)

    def on_disk(self, path: Path, alone: bool) -> Found:
        return self._at(path.resolve(), DEEPEST, MOST_NESTED_ZIPS, room=alone)

    def in_repository(self, url: str, name: str) -> Found:
        try:
            unpacking.clone(url, folder := self._new_place())
        except KataError as error:
            return _refused(name, error.message)
        return self._within(folder, name, DEEPEST, zips=0, room=False)

    def _at(self, path: Path, depth: int, zips: int, room: bool) -> Found:
        name = _name_of(path)
        try:
            if path.is_dir():
                return self._within(path, name, depth, zips, room)
            if path.suffix.lower() != ".zip":
                raise KataError(_("it is no folder or zip file: unpack it first."))
            if zips == 0:
                raise KataError(NO_ADAPTER)
            self.not_unpacked.update(unpacking.unpack(path, folder := self._new_place()))
            found = self._within(folder, name, DEEPEST, zips - 1, room)
            return found if len(found.hand_ins) > 1 else _one(found.hand_ins[0], name, found.notes)
        except (KataError, OSError) as error:
            return _refused(name, problem_in(error, with_path=False))

    def _within(self, folder: Path, name: str, depth: int, zips: int, room: bool) -> Found:
        """Decide whether a folder is a solution, a room of teams, or one team's wrapping."""
        misnamed = _misnamed_adapter(folder)
        if _is_solution(folder):
            hand_in = HandIn(name, None if misnamed else folder, misnamed)
            inside = (f"{name}/{readable(name_in(folder, p))}" for p in _enclosed(folder))
            return Found([hand_in], [Note(path, ENCLOSED) for path in inside])
        room = room and not _is_workbook(folder)
        entries, notes = self._possible_teams(folder) if depth else ([], [])
        wrapper = room and len(entries) == 1
        found = {entry: self._at(entry, depth - 1, zips, wrapper) for entry in entries}
        below = Found.together(found.values())
        solutions = [hand_in for hand_in in below.hand_ins if hand_in.folder]
        promising = [hand_in for hand_in in below.hand_ins if hand_in.problem != NO_ADAPTER]
        notes += below.notes
        if room and promising:
            if wrapper and len(below.hand_ins) == 1:
                return _one(below.hand_ins[0], _name_of(entries[0]), notes)
            return Found(below.hand_ins, notes)
        if len(solutions) > 1:
            rows = [replace(each, name=f"{name}/{each.name}") for each in below.hand_ins]
            return Found(rows, _under(name, notes))
        chosen = (solutions or promising or [HandIn(name, problem=misnamed or NO_ADAPTER)])[0]
        notes += [
            Note(hand_in.name + (entry.suffix if entry.is_file() else ""), hand_in.problem)
            for entry, its in found.items()
            for hand_in in its.hand_ins
            if hand_in.problem and (hand_in is not chosen or entry.is_file())
        ]
        # A team with no solution has its row, and what else it holds needs no listing.
        return _one(chosen, name, _under(name, notes) if promising or room else [])

    def _possible_teams(self, folder: Path) -> tuple[list[Path], list[Note]]:
        """Return the entries that may be teams, and a note on each of the rest."""
        absent = (path for path in self.not_unpacked if path.parent == folder)
        paths = sorted([*folder.iterdir(), *absent], key=lambda path: natural_order(path.name))
        paths = [path for path in paths if str(path) not in self.ignoring]
        reasons = {p: _why_no_team(p) for p in paths if not is_litter(p)}
        notes = [Note(readable(path.name), why) for path, why in reasons.items() if why]
        return [path for path, why in reasons.items() if not why], notes

    def _new_place(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch), "hand-in")


def _is_vacant(place: Path, found: Found) -> bool:
    """Return whether it is a folder to which nobody has handed in any code yet."""
    has_adapter = any(hand_in.problem != NO_ADAPTER for hand_in in found.hand_ins)
    return place.is_dir() and not has_adapter and not any(work_files(place, FileKind.CODE))


def _refused(name: str, problem: Text) -> Found:
    return Found([HandIn(name, problem=problem)])


def _one(hand_in: HandIn, name: str, notes: list[Note]) -> Found:
    return Found([replace(hand_in, name=name)], notes)


def _under(name: str, notes: list[Note]) -> list[Note]:
    return [replace(note, name=f"{name}/{note.name}") for note in notes]


def _name_of(path: Path) -> str:
    return readable(path.name if path.is_dir() else path.stem)


def _with_team_names(hand_ins: list[HandIn]) -> list[HandIn]:
    """Use the names that teams gave themselves, unless several gave the same one."""
    names = [_team_name(hand_in) for hand_in in hand_ins]
    uses = Counter(names)
    return [
        replace(hand_in, name=name) if uses[name] == 1 else hand_in
        for hand_in, name in zip(hand_ins, names, strict=True)
    ]


def _team_name(hand_in: HandIn) -> str:
    with contextlib.suppress(OSError):  # The team's review reports an unreadable hand-in.
        if hand_in.folder and (name := team.name_of(hand_in.folder)):
            return name
    return hand_in.name


def _with_unique_names(hand_ins: list[HandIn]) -> list[HandIn]:
    named: dict[str, HandIn] = {}
    for hand_in in hand_ins:
        candidates = chain([hand_in.name], (f"{hand_in.name} ({n})" for n in count(2)))
        name = next(candidate for candidate in candidates if candidate not in named)
        named[name] = replace(hand_in, name=name)
    return list(named.values())


def _is_solution(folder: Path) -> bool:
    return (folder / ADAPTER).is_file() or (folder / settings.FILE_NAME).is_file()


def _is_workbook(folder: Path) -> bool:
    return (folder / "kata/cli/__init__.py").is_file()


def _why_no_team(path: Path) -> Text | None:
    """Return why a file or folder cannot be a hand-in, or None if it may be one."""
    with contextlib.suppress(OSError):  # What cannot be opened gets a row that says so.
        if is_tooling(path) or not path.exists():
            return LEFT_OUT
        if not path.is_dir():
            return None if is_kind(path.name, FileKind.ARCHIVE) else LOOSE
        if _is_solution(path):
            return None
        if path.name.lower() == "lib" and is_environment(path.parent):
            return LEFT_OUT
        if _is_ours(path):
            return _("part of the workbook itself.")
        # After `python -m venv .` an environment may hold a workspace.
        if is_environment(path) and not any(map(_is_solution, path.iterdir())):
            return LEFT_OUT
    return None


def _misnamed_adapter(folder: Path) -> Text | None:
    """Point out Adapter.py, adaptor.py, or kata.toml.txt from an Explorer that hides endings."""
    try:
        written = settings.read_settings(folder)
        if (folder / ADAPTER).is_file() or written.command or written.own:
            return None
    except KataError:  # The check reports broken settings.
        return None
    names = [readable(p.name) for p in folder.iterdir() if p.is_file() and not is_litter(p)]
    spelled = {plain(name).lower(): name for name in names}
    for wanted in [ADAPTER] if _is_solution(folder) else [settings.FILE_NAME, ADAPTER]:
        if matches := difflib.get_close_matches(wanted, spelled, n=1, cutoff=0.81):
            return MISNAMED.format(found=spelled[matches[0]], wanted=wanted)
    return None


def _enclosed(solution: Path) -> Iterator[Path]:
    """Yield the hand-ins inside a solution: a stray adapter.py makes a whole room look like one."""
    for parent, folders, files in os.walk(solution):
        theirs = [Path(parent, name) for name in sorted(folders)]
        theirs = [path for path in theirs if os.access(path, os.X_OK) and not _why_no_team(path)]
        # A package of theirs may well have a module named adapter.
        yield from (p for p in theirs if _is_solution(p) and not (p / "__init__.py").exists())
        folders[:] = [path.name for path in theirs if not _is_solution(path)]
        paths = (Path(parent, name) for name in sorted(files))
        yield from (path for path in paths if is_kind(path.name, FileKind.ARCHIVE))


def _is_ours(folder: Path) -> bool:
    """Return whether it is the source of kata or of its exercise, or the worked solutions."""
    if folder.name == "stages":
        return any(map(_is_solution, folder.glob("s[0-9]_[0-9]_*")))
    is_source = folder.name == "kata" or (folder / "exercise.py").is_file()
    return is_source and _is_workbook(folder.parent)
