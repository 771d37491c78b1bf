"""The lights in a workspace's history: the files that gave each, and the cycles that they make."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from kata.course import Assignment
from kata.history import events as history
from kata.history.capturing import capture
from kata.history.diffs import Frame, changes_between
from kata.history.store import open_store
from kata.project import Project
from kata.project.files import SOURCE
from kata.testrun.results import Light
from kata.text import _

AFTER_COMMAND = _("After `kata {command}`.")


@dataclass(frozen=True)
class RecordedLight:
    number: int
    time: datetime
    light: Light
    added: int
    removed: int
    # In the store: the files that gave this light, and those that its change began from.
    snapshot: str | None = None
    previous: str | None = None
    # The command with which kata itself changed the files since the light before, if any.
    after_command: str | None = None

    def to_json(self) -> dict[str, object]:
        size = {"added": self.added, "removed": self.removed}
        return {"number": self.number, "time": self.time.isoformat(), "light": self.light, **size}


@dataclass(frozen=True)
class Cycle:
    """Red or amber lights, the green that ends them, and later greens, which are refactoring."""

    failing: list[RecordedLight]
    passing: list[RecordedLight]

    @property
    def steps(self) -> list[RecordedLight]:
        return self.failing + self.passing

    @property
    def is_complete(self) -> bool:
        return bool(self.failing and self.passing)


@dataclass(frozen=True)
class Timeline:
    assignment: Assignment
    steps: list[RecordedLight]

    @property
    def cycles(self) -> list[Cycle]:
        return [cycle for cycle in self.stretches if cycle.is_complete]

    @property
    def stretches(self) -> list[Cycle]:
        """The cycles, with any greens before the first and any reds after the last."""
        found: list[Cycle] = []
        for step in self.steps:
            is_green = step.light is Light.GREEN
            if not found or (found[-1].passing and not is_green):
                found.append(Cycle([], []))
            (found[-1].passing if is_green else found[-1].failing).append(step)
        return found

    @property
    def largest_step(self) -> int:
        return max(step.added + step.removed for step in self.steps)

    @property
    def longest_red(self) -> timedelta:
        """From a red or amber light to the next green, or else to the last run."""
        longest, since = timedelta(), None
        for step in self.steps:
            if since:
                longest = max(longest, step.time - since)
            since = None if step.light is Light.GREEN else since or step.time
        return longest

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.assignment.id,
            "runs": [step.to_json() for step in self.steps],
            "longest_red_seconds": int(self.longest_red.total_seconds()),
            "largest_step_lines": self.largest_step,
        }


def timelines(folder: Path) -> list[Timeline]:
    return timelines_in(history.read(folder))


def timelines_in(past: history.History) -> list[Timeline]:
    steps = defaultdict(list)
    number, last_seen = 0, None
    for event in past.events:
        if event.kind == "light":
            # Release 1.0 gave no numbers, and a history merged by git may repeat some.
            number = max(number + 1, _number(event) or 0)
            steps[event.stage].append(_step(event, number, last_seen))
        if event.kind in ("light", "seen"):
            last_seen = event
    return [Timeline(assignment, its_steps) for assignment, its_steps in steps.items()]


def files_of(folder: Path, step: RecordedLight) -> dict[str, bytes] | None:
    """None if they were not kept, as by release 1.0, or are damaged."""
    return open_store(folder).files(step.snapshot)


def frames(folder: Path, steps: Iterable[RecordedLight]) -> list[Frame]:
    """For the viewer. The folder may be a hand-in: it is only read."""
    store, found = open_store(folder), []
    for step in steps:
        before, after = store.files(step.previous), store.files(step.snapshot)
        changes = None if before is None or after is None else changes_between(before, after)
        caption = AFTER_COMMAND.format(command=step.after_command) if step.after_command else None
        found.append(Frame(step.number, step.light, changes, caption))
    return found


def record_light(
    workspace: Project, light: Light, files: Mapping[str, bytes] | None = None
) -> RecordedLight:
    files = capture(workspace) if files is None else files
    with workspace.lock():
        store, last_seen = open_store(workspace.folder), _last_seen(workspace)
        before = store.files(previous := _text(last_seen, "files"))
        changes = [] if before is None else changes_between(before, files)
        counted = [change for change in changes if Path(change.name).suffix in SOURCE]
        number = _last_number(workspace) + 1
        facts = {
            "light": light,
            "number": number,
            "added": sum(change.added for change in counted),
            "removed": sum(change.removed for change in counted),
            # Stored first, so that a kill leaves no light without its files.
            "files": store.add(files, previous),
        }
        return _step(history.append(workspace, "light", facts), number, last_seen)


def mark_as_seen(workspace: Project, command: str | None = None) -> None:
    """The next change is measured from here, so that files kata supplies count as nobody's step."""
    with workspace.lock():
        previous = _text(_last_seen(workspace), "files")
        snapshot = open_store(workspace.folder).add(capture(workspace), previous)
        history.append(workspace, "seen", {"files": snapshot, "after_command": command})


def _step(event: history.Event, number: int, last_seen: history.Event | None) -> RecordedLight:
    return RecordedLight(
        number,
        event.time,
        Light(event.details["light"]),
        event.details["added"],
        event.details["removed"],
        snapshot=_text(event, "files"),
        previous=_text(last_seen, "files"),
        after_command=_text(last_seen, "after_command"),
    )


def _last_seen(workspace: Project) -> history.Event | None:
    events = history.newest_first(workspace.folder)
    return next((event for event in events if event.kind in ("light", "seen")), None)


def _last_number(workspace: Project) -> int:
    unnumbered = 0
    for event in history.newest_first(workspace.folder):
        if event.kind == "light":
            if number := _number(event):
                return number + unnumbered
            unnumbered += 1
    return unnumbered


def _number(event: history.Event) -> int | None:
    number = event.details.get("number")
    return number if type(number) is int and number in history.LINE_COUNTS else None


def _text(event: history.Event | None, key: str) -> str | None:
    value = event.details.get(key) if event else None
    return value if isinstance(value, str) else None
