"""Sums up what a review needs from a history's snapshots, so that a hand-in can do without them."""

import hashlib
import json
from dataclasses import dataclass, field

from kata.coach.design import code_in
from kata.coach.edits import Edit, Files
from kata.history import History, lights
from kata.history.capturing import ALWAYS_KEPT
from kata.history.events import RecordedLight
from kata.project.files import is_kind


@dataclass(frozen=True)
class Summary:
    """A summary holds counts and names, and no line of any file."""

    # The lines of code that were there when the history began, unless kata supplied them.
    lines_before: int = 0
    # The code that differs from the first snapshot's.
    changed: list[str] = field(default_factory=list)
    # The fingerprint of the files that gave the last light, or "" if they are not known.
    tested: str = ""

    def to_text(self) -> str:
        return json.dumps(vars(self))

    def is_outdated_by(self, files: Files) -> bool:
        """Say whether these files are known to differ from those that gave the last light."""
        return self.tested not in ("", _fingerprint(files))


def summary_of(past: History, files: Files, is_own: bool) -> Summary:
    """Work out the summary from the snapshots and the present files, or read a hand-in's."""
    if past.lights and (written := past.lights[-1].summary):
        return _parsed(written)
    first = next(iter(lights.sightings(past)), None)
    # A workspace's first snapshot is kata's, if it precedes any light.
    is_theirs = is_own or isinstance(first, RecordedLight)
    inherited = code_in((past.store.files(first.files) if first and is_theirs else None) or {})
    tested = lights.files_of(past, past.lights[-1]) if past.lights else None
    return Summary(
        Edit({}, inherited).code_growth,
        [name for name, data in code_in(files).items() if first and data != inherited.get(name)],
        "" if tested is None else _fingerprint(tested),
    )


def _parsed(written: str) -> Summary:
    try:
        match json.loads(written):
            case {"lines_before": int(lines), "changed": list(changed), "tested": str(tested)}:
                return Summary(lines, list(map(str, changed)), tested)
    except (ValueError, RecursionError):  # A hand-in's history can say anything.
        return Summary()
    return Summary()


def _fingerprint(files: Files) -> str:
    """Return a digest of the sources and settings. Git may change their line ends on the way."""
    texts = (files[name].splitlines() for name in files if is_kind(name, ALWAYS_KEPT))
    return hashlib.sha256(repr(sorted(texts)).encode()).hexdigest()
