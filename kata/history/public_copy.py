"""Copies the history for a hand-in, which the whole room can read.

A file that git ignores is private, and is left out of every snapshot. A test's name or parameters
may come from such a file, so the copy has numbers in their place.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kata import history
from kata.history import lights, store
from kata.history.events import FilesSeen, Probed, RecordedLight
from kata.history.lights import Results
from kata.project import HISTORY, PRIVATE, STORE, Project, files, read_record

# Where a line of the history names a snapshot, or a light's results.
DIGEST = re.compile(rb'(?:(?<="files": ")|(?<="baseline": ")|(?<="results": "))[0-9a-f]+')


def public_records(project: Project) -> dict[str, bytes]:
    """Return the history and the store by name, as if there had never been a private file."""
    with project.lock():  # Or a light might be caught half recorded.
        past, lines = history.read(project.folder), read_record(project.folder, HISTORY)
        ours = store.Store(project.folder)  # Not the shared one, as the watch has its own thread.
        ours.refresh()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, PRIVATE).mkdir()
        is_private = files.privacy_in(project.folder)
        digests = _copy_public(past, ours, store.Store(Path(scratch)), is_private)
        lines = DIGEST.sub(lambda old: digests.get(old[0].decode(), "").encode(), lines)
        return {HISTORY: lines, STORE: read_record(Path(scratch), STORE)}


def _copy_public(
    past: history.History, ours: store.Store, public: store.Store, is_private: Callable[[str], bool]
) -> dict[str, str]:
    """Copy what the events refer to, and return each new digest by its old one."""
    digests: dict[str, str] = {}
    snapshot = results = answers = None
    private_at = _private_names(past, ours, is_private)
    numbers: dict[str, int] = {}
    for event in past.events:
        if isinstance(event, Probed) and (data := ours.read(event.answers)):
            answers = public.add(data, answers)
        if not isinstance(event, RecordedLight | FilesSeen):
            continue
        for digest in filter(None, {event.files, lights.baseline_of(event)}):
            if (every := ours.files(digest)) is None:
                continue
            shown = {name: data for name, data in every.items() if name not in private_at[digest]}
            snapshot = digests[digest] = public.add_snapshot(shown, snapshot)
            tested = event.results if isinstance(event, RecordedLight) else None
            if tested and (found := lights.parsed_results(ours.read(tested))):
                # In every light or in none, so that a test is known from one light to the next.
                if any(private_at.values()):
                    found = _public_results(found, shown, numbers)
                results = digests[tested] = public.add(lights.serialized(found), results)
    return digests


def _private_names(
    past: history.History, ours: store.Store, is_private: Callable[[str], bool]
) -> dict[str, set[str]]:
    """Return for each snapshot the files that git ignores now, or ignored at its light."""
    private_at: dict[str, set[str]] = defaultdict(set)
    was_private: set[str] = set()
    for event in lights.sightings(past):
        if isinstance(event, RecordedLight):
            was_private = set(lights.margins_at(past, event).private)
        for digest in filter(None, {event.files, lights.baseline_of(event)}):
            names = ours.listing(digest) or {}
            private_at[digest] |= {n for n in names if n in was_private or is_private(n)}
    return private_at


def _public_results(results: Results, shown: dict[str, bytes], numbers: dict[str, int]) -> Results:
    """Return the results with a number for each name or case that may come from a private file."""
    tests = b"\n".join(data for name, data in shown.items() if files.is_test(name))

    def public(case: str) -> str:
        function, has_parameters, _parameters = case.partition("[")
        file, name = function.partition("::")[0], function.rpartition("::")[2]
        if file not in shown and name.encode(errors="replace") not in tests:
            function = f"private::test_{numbers.setdefault(function, len(numbers) + 1)}"
        number = has_parameters and numbers.setdefault(case, len(numbers) + 1)
        return f"{function}[{number}]" if number else function

    lines_run = results.lines_run
    return replace(
        results,
        tests={public(case): passed for case, passed in results.tests.items()},
        scenarios={public(case): passed for case, passed in results.scenarios.items()},
        broken_files=list(map(public, results.broken_files)),
        lines_run=lines_run and {name: lines_run[name] for name in lines_run if name in shown},
    )
