"""Gives the history as others may see it: in a hand-in, in git, or on a page."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from kata import history
from kata.history import History, lights
from kata.history.case_ids import in_the_words_of
from kata.history.events import (
    Event,
    FilesSeen,
    Probed,
    RecordedLight,
    StepRead,
    Suggested,
    Tidied,
    from_line,
)
from kata.history.store import Store
from kata.project import HISTORY, PRIVATE, STORE, Project, read_record
from kata.project.sharing import Sharing

# The fields in which an event names a snapshot.
SNAPSHOTS = ("files", "before", "baseline")
# All that the first snapshot holds, in a project that kata made.
MADE_BY_KATA = {"pyproject.toml"}


class PublicStore(Store):
    """A view of a project's store, from which every file that may not leave is missing."""

    def __init__(self, project: Project, past: History) -> None:
        super().__init__(project.folder)
        self.refresh()
        self._snapshot_of_results = {each.results: each.files for each in past.lights}
        self._may_go: dict[tuple[str, str], bool] = {}
        # The rule that made git ignore a file at its light may be gone by now.
        self._ignored_in: dict[str | None, set[str]] = defaultdict(set)
        read, ignored = set[str](), list[str]()
        for event in lights.sightings(past):
            if isinstance(event, RecordedLight):
                notes = lights.parsed_notes(self.read(event.margins))
                read, ignored = read.union(notes.read), notes.private
            for snapshot in _snapshots_of(event):
                self._ignored_in[snapshot].update(ignored)
        listings = map(super().listing, self._ignored_in)
        self.sharing = Sharing(project, read, {name for each in listings for name in each or ()})

    def listing(self, snapshot: str | None) -> dict[str, str] | None:
        if (every := super().listing(snapshot)) is None:
            return None
        for name, digest in every.items() - self._may_go.keys():
            self._may_go[name, digest] = not self.sharing.why_not(name, self.read(digest) or b"")
        shown = every.keys() - self._ignored_in[snapshot]
        return {n: digest for n, digest in every.items() if n in shown and self._may_go[n, digest]}

    def names(self) -> set[str]:
        """Return the name of every file of which the view shows a version."""
        return {name for each in list(self._ignored_in) for name in self.listing(each) or ()}

    def results(self, digest: str | None) -> bytes | None:
        """Return a light's results, with no word in them that its public files lack."""
        if (results := lights.parsed_results(self.read(digest))) is None:
            return None
        shown = self.files(self._snapshot_of_results.get(digest)) or {}
        scenarios, lines = results.scenarios, results.lines_run
        broken = in_the_words_of(shown, dict.fromkeys(results.broken_files, False))
        public = replace(
            results,
            tests=in_the_words_of(shown, results.tests),
            scenarios={key: scenarios[key] for key in scenarios if key.split("::")[0] in shown},
            broken_files=list(broken),
            lines_run=lines and {name: lines[name] for name in lines if name in shown},
        )
        return lights.serialized(public)


def public_history(project: Project) -> History:
    """Read the history as if there had never been a file that may not leave."""
    past = history.read(project.folder)
    return replace(past, view=PublicStore(project, past))


def shares_versions(project: Project, past: History) -> bool:
    """Say whether earlier versions of files may leave without being asked for.

    They may from a project that is there for practice. In any other, an old version may hold
    anything, and its owner can no longer see it.
    """
    settings, first = project.settings, next(iter(lights.sightings(past)), None)
    if not settings.own or settings.share_history or settings.steps or past.of_kind(StepRead):
        return True
    return (
        isinstance(first, FilesSeen) and {*(past.store.listing(first.files) or ())} == MADE_BY_KATA
    )


def may_show_versions(project: Project, past: History) -> bool:
    """Say whether a review may replay the history. A hand-in's has left the laptop already."""
    has_left = not any(past.store.read(each.margins) for each in past.lights)
    return has_left or shares_versions(project, past)


def copy_whole(public: History, lines: list[bytes]) -> dict[str, bytes]:
    """Return the history's and the store's files by name, with all that the view shows."""
    ours, digests = public.store, dict[str | None, str]()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, PRIVATE).mkdir()
        copy = Store(Path(scratch))
        snapshot = results = answers = None  # Each is packed against the one before it.
        for event in public.events:
            if isinstance(event, Probed) and (data := ours.read(event.answers)):
                answers = copy.add(data, answers)
            if isinstance(event, RecordedLight) and (data := ours.results(event.results)):
                results = digests[event.results] = copy.add(data, results)
            for old in _snapshots_of(event):
                if old not in digests and (files := ours.files(old)) is not None:
                    snapshot = digests[old] = copy.add_snapshot(files, snapshot)
        return {
            HISTORY: _rewritten(lines, digests, iter([])),
            STORE: read_record(Path(scratch), STORE),
        }


def copy_lights(lines: list[bytes], details: list[dict[str, object]]) -> dict[str, bytes]:
    """Return the same files with an empty store, and with more details on each light in turn."""
    return {HISTORY: _rewritten(lines, {}, iter(details)), STORE: b""}


def _rewritten(
    lines: list[bytes], digests: Mapping[str | None, str], details: Iterator[dict[str, object]]
) -> bytes:
    """Return the lines with the copy's digests. The rest of each stays, as it is known by that."""
    copied = []
    for line in lines:
        event = from_line(line)
        more = next(details, {}) if isinstance(event, RecordedLight) else {}
        if isinstance(event, RecordedLight | FilesSeen) and b'"files"' in line:
            fields = json.loads(line)
            stored = fields.keys() & {*SNAPSHOTS, "results", "margins"}
            fields |= {name: digests.get(getattr(event, name, None)) for name in stored}
            line = json.dumps(fields | more).encode()
        # A design finding quotes names from the code. A damaged line might be one.
        if event and not isinstance(event, Suggested | Tidied):
            copied.append(line + b"\n")
    return b"".join(copied)


def _snapshots_of(event: Event) -> list[str]:
    return [digest for name in SNAPSHOTS if (digest := getattr(event, name, None))]
