"""Records lights with their files and test results, and groups them into cycles."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import lru_cache, partial

from kata import history
from kata.history import History, migration
from kata.history.capturing import ALWAYS_KEPT, MOST_UNREAD, FileNotes, capture, notes_on
from kata.history.case_ids import in_the_words_of, numbered
from kata.history.diffs import Frame, changes_between
from kata.history.events import FilesSeen, RecordedLight
from kata.history.saved_json import parsed_json
from kata.history.store import SAFE_NAME
from kata.project import Project
from kata.project.files import TODO, FileKind, is_kind, is_test
from kata.testrun.results import EXIT_STATUS, TEST_REPORT, Light, Run
from kata.text import _

HEXADECIMAL = re.compile("[0-9a-f]+")

AFTER_COMMAND = _("After `kata {command}`.")

# By a file's name and what it was edited to, what it was before. None stands for no file.
Edits = dict[tuple[str, bytes | None], bytes | None]


@dataclass(frozen=True)
class Results:
    """The results say how each test and scenario of one light ended."""

    # Whether the participant's own tests had nothing to mend. A regression does not count.
    tests_pass: bool
    # Whether each one passed, by its key. A test's has a number in place of its parameters.
    tests: dict[str, bool] = field(default_factory=dict)
    scenarios: dict[str, bool] = field(default_factory=dict)
    # The test files that could not be imported.
    broken_files: list[str] = field(default_factory=list)
    has_regression: bool = False
    # The lines of code that the tests ran, if that was measured: for each file, a hexadecimal
    # number in which bit n stands for line n.
    lines_run: dict[str, str] | None = None
    # A checksum of TODO.md, which no snapshot keeps.
    todo: int = 0

    @classmethod
    def of(cls, run: Run, project: Project) -> "Results":
        tests, todo = run.tests, project.folder / TODO
        code = {name: lines for name, lines in (run.lines_run or {}).items() if not is_test(name)}
        masks = {name: f"{sum(1 << line for line in lines):x}" for name, lines in code.items()}
        files = [problem.name for problem in tests.problems if "::" not in problem.name]
        return cls(
            tests_pass=tests.first_problem is None,
            tests=numbered(tests.outcomes),
            scenarios=run.scenarios.outcomes_without_luck,
            broken_files=[name for name in files if name not in (TEST_REPORT, EXIT_STATUS)],
            has_regression=run.regression is not None,
            lines_run=None if run.lines_run is None else masks,
            todo=zlib.crc32(todo.read_bytes()) if todo.is_file() else 0,
        )

    @property
    def scenarios_pass(self) -> bool:
        return all(self.scenarios.values())

    def ran(self, file: str, line: int) -> bool:
        return bool(self._mask(file) >> line & 1)

    def ran_more_than(self, other: "Results") -> bool:
        """Say whether a line ran here that is known not to have run in the other."""
        files = self.lines_run if self.lines_run and other.lines_run is not None else ()
        return any(self._mask(file) & ~other._mask(file) for file in files)

    def _mask(self, file: str) -> int:
        return int((self.lines_run or {}).get(file, "0"), 16)


@dataclass(frozen=True)
class Cycle:
    """A cycle is red or amber lights, the green that ends them, and any greens that follow."""

    failing: list[RecordedLight]
    passing: list[RecordedLight]

    @property
    def lights(self) -> list[RecordedLight]:
        return self.failing + self.passing

    @property
    def is_complete(self) -> bool:
        return bool(self.failing and self.passing)


@dataclass(frozen=True)
class Timeline:
    """A timeline holds the lights of one assignment."""

    stage: str
    lights: list[RecordedLight]

    @property
    def cycles(self) -> list[Cycle]:
        return [cycle for cycle in self.stretches if cycle.is_complete]

    @property
    def stretches(self) -> list[Cycle]:
        """Return the cycles, with any greens before the first and any reds after the last."""
        found: list[Cycle] = []
        for each in self.lights:
            is_green = each.light is Light.GREEN
            if not found or (found[-1].passing and not is_green):
                found.append(Cycle([], []))
            (found[-1].passing if is_green else found[-1].failing).append(each)
        return found

    @property
    def largest_size(self) -> int:
        return max(each.added + each.removed for each in self.lights)

    @property
    def longest_red(self) -> timedelta:
        """Return the longest time from a red or amber light to the next green, or the last run."""
        longest, since = timedelta(), None
        for each in self.lights:
            if since:
                longest = max(longest, each.time - since)
            since = None if each.light is Light.GREEN else since or each.time
        return longest

    def to_json(self, moves: Mapping[int, str]) -> dict[str, object]:
        return {
            "id": self.stage,
            "runs": [_to_json(each) | {"move": moves.get(each.number)} for each in self.lights],
            "longest_red_seconds": int(self.longest_red.total_seconds()),
            "largest_step_lines": self.largest_size,
        }


def timelines(past: History) -> list[Timeline]:
    by_stage = defaultdict(list)
    for light in past.lights:
        by_stage[light.stage].append(light)
    return [Timeline(stage, lights) for stage, lights in by_stage.items()]


def timeline_of(past: History, stage: str | None) -> Timeline:
    return Timeline(stage or "", [light for light in past.lights if light.stage == (stage or "")])


def files_of(past: History, light: RecordedLight) -> dict[str, bytes] | None:
    """Return a light's snapshot, or None if it was not kept or is damaged."""
    return past.store.files(light.files)


def results_of(past: History, light: RecordedLight) -> Results | None:
    """Return a light's test results, or None if they were not kept or are damaged."""
    return parsed_results(past.store.results(light.results))


def notes_at(past: History, light: RecordedLight) -> FileNotes:
    """Return the notes on a light's files. A hand-in has none, so they may be empty."""
    return parsed_notes(past.store.read(light.margins))


def distinct_results(past: History) -> list[Results]:
    """Return the results of all the lights, oldest first, leaving out those that repeat."""
    store, digests = past.store, dict.fromkeys(light.results for light in past.lights)
    return list(filter(None, (parsed_results(store.results(digest)) for digest in digests)))


def frames(past: History, lights: Iterable[RecordedLight]) -> list[Frame]:
    """Return each of these lights with the change that gave it, for a replay."""
    store, wanted, found = past.store, {light.number for light in lights}, []
    start, seen = None, FilesSeen()
    for event in sightings(past):
        if isinstance(event, RecordedLight) and event.number in wanted:
            before, after = store.files(start), store.files(event.files)
            if before == after and seen.after_command:  # It took back only untested edits.
                before = store.files(seen.before or start)
            changes = None if before is None or after is None else changes_between(before, after)
            command = seen.after_command
            caption = AFTER_COMMAND.format(command=command) if command else None
            found.append(Frame(event.number, event.light, changes, caption))
        seen = event if isinstance(event, FilesSeen) else FilesSeen()
        # What `back` and `undo` restored is shown, and what kata supplied is not.
        if not seen.after_command:
            start = baseline_of(event)
    return found


def record_light(
    project: Project,
    light: Light,
    files: Mapping[str, bytes] | None = None,
    results: Results | None = None,
    read: Iterable[str] = (),
) -> RecordedLight:
    """Record a light, by default with the files as they are now. `read` names what its run read."""
    files = files_now(project) if files is None else files
    notes = notes_on(project, set(filter(SAFE_NAME.fullmatch, files)), read)
    if results and not project.settings.uses_pytest:
        results = replace(results, tests=in_the_words_of(files, results.tests))
    with project.lock():
        past = history.read(project.folder)
        store, previous = past.store, _last_snapshot(past)
        last = past.lights[-1] if past.lights else RecordedLight(light, 0, 0)
        # The store is written first, so that a kill leaves no light without its files.
        event = RecordedLight(
            Light(light),
            *size_of_change(past, files),
            number=last.number + 1,
            files=store.add_snapshot(files, previous),
            results=store.add(serialized(results), last.results) if results else None,
            margins=store.add(serialized(notes), last.margins),
        )
        return history.append(project, event)


def size_of_change(past: History, files: Mapping[str, bytes]) -> tuple[int, int]:
    """Return how many lines of source were added and removed since the files were last seen."""
    before = past.store.files(baseline_of([FilesSeen(), *sightings(past)][-1]))
    changes = [] if before is None else changes_between(before, files)
    counted = [change for change in changes if is_kind(change.name, FileKind.SOURCE)]
    return sum(change.added for change in counted), sum(change.removed for change in counted)


def files_now(project: Project) -> dict[str, bytes]:
    """Capture the files, with the data of the last snapshot: a run that fails early reads none."""
    past = history.read(project.folder)
    last = past.store.listing(_last_snapshot(past)) or {}
    data = {name for name in last if not is_kind(name, ALWAYS_KEPT)}
    return capture(project, data if len(data) <= MOST_UNREAD else ())


def mark_as_seen(project: Project, before: Mapping[str, bytes], command: str | None = None) -> None:
    """Record that kata has changed the files from `before`, so that it counts as nobody's work.

    `command` names one that restores earlier files.
    """
    after = files_now(project)
    with project.lock():
        past = history.read(project.folder)
        baseline = dict[str, bytes | None](after)
        for (name, edited), original in _untested_edits(past, before).items():
            if after.get(name) == edited:
                baseline[name] = original
            elif edited and not command and after.get(name, b"").startswith(edited):
                # Kata added its stubs below the edit.
                baseline[name] = (original or b"") + after[name].removeprefix(edited)
        kept = {name: data for name, data in baseline.items() if data is not None}
        save = partial(past.store.add_snapshot, previous=_last_snapshot(past))
        history.append(project, FilesSeen(save(after), command, save(before), save(kept)))


def _untested_edits(past: History, now: Mapping[str, bytes]) -> Edits:
    """Return the edits that no light has seen, even those that only `undo` could bring back."""
    edits: Edits = {}
    store, baseline = past.store, None
    for event in sightings(past):
        if isinstance(event, FilesSeen):
            edits |= _edits(store.files(baseline), store.files(event.before))
        elif edits and (ran := store.files(event.files)):
            edits = {(name, new): old for (name, new), old in edits.items() if ran.get(name) != new}
        baseline = baseline_of(event)
    return edits | _edits(store.files(baseline), now)


def _edits(old: Mapping[str, bytes] | None, new: Mapping[str, bytes] | None) -> Edits:
    if old is None or new is None:
        return {}
    return {(name, new.get(name)): old.get(name) for name, _data in old.items() ^ new.items()}


def baseline_of(event: RecordedLight | FilesSeen) -> str | None:
    """Return the snapshot from which the change after this event is measured."""
    return event.baseline or event.files if isinstance(event, FilesSeen) else event.files


def sightings(past: History) -> list[RecordedLight | FilesSeen]:
    """Return the events that hold a snapshot."""
    return [event for event in past.events if isinstance(event, RecordedLight | FilesSeen)]


def _last_snapshot(past: History) -> str | None:
    return next((event.files for event in reversed(sightings(past))), None)


def serialized(facts: Results | FileNotes) -> bytes:
    return json.dumps(vars(facts)).encode()


@lru_cache(maxsize=1024)
def parsed_results(saved: bytes | None) -> Results | None:
    match parsed_json(saved):
        case {
            "tests_pass": bool(tests_pass),
            "tests": dict(tests),
            "scenarios": dict(scenarios),
            "broken_files": list(broken),
            "has_regression": bool(regression),
            "lines_run": dict() | None as lines,
            "todo": int(todo),
        } if all(HEXADECIMAL.fullmatch(str(mask)) for mask in (lines or {}).values()):
            masks = lines and {file: str(mask) for file, mask in lines.items()}
            tests = migration.outcomes_of_tests(tests)
            return Results(tests_pass, tests, scenarios, broken, regression, masks, todo)
    return None


@lru_cache(maxsize=1024)
def parsed_notes(saved: bytes | None) -> FileNotes:
    try:
        lists = json.loads(saved or b"{}").items()
        return FileNotes(**{name: list(map(str, names)) for name, names in lists})
    except (ValueError, RecursionError, TypeError, AttributeError):  # A hand-in can hold anything.
        return FileNotes()


def _to_json(light: RecordedLight) -> dict[str, object]:
    size = {"added": light.added, "removed": light.removed}
    return {"number": light.number, "time": light.time.isoformat(), "light": light.light, **size}
