"""What has happened in a workspace: .kata/history.jsonl, one event a line, only ever added to."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from kata import course
from kata.course import Assignment
from kata.errors import KataError
from kata.project import HISTORY, PRIVATE, Project
from kata.project.writing import append_lines
from kata.testrun.results import Light

LINE_COUNTS = range(10**9)
BLOCK = 8192


@dataclass(frozen=True)
class Event:
    time: datetime
    stage: Assignment
    kind: str
    details: dict[Any, Any]


@dataclass(frozen=True)
class History:
    events: list[Event]
    damaged_lines: list[int]

    @property
    def passed(self) -> set[Assignment]:
        return {event.stage for event in self.events if event.kind == "passed"}

    @property
    def solved(self) -> set[Assignment]:
        """Those whose worked solution spoils nothing: it was passed, or it was supplied."""
        supplied = {event.stage.parent for event in self.events if event.kind == "supplied"}
        return {each for last in self.passed | supplied if last for each in last.lineage}


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def record(workspace: Project, kind: str, **details: object) -> None:
    with workspace.lock():
        append(workspace, kind, details)


def append(workspace: Project, kind: str, details: dict[str, object]) -> Event:
    """For a caller who holds the lock."""
    time = now()
    line = json.dumps({"time": time, "stage": workspace.settings.stage, "event": kind, **details})
    append_lines(workspace.private / HISTORY, [line])
    return Event(
        datetime.fromisoformat(time), course.find(workspace.settings.stage or ""), kind, details
    )


def newest_first(folder: Path) -> Iterator[Event]:
    """Reads no further back than the caller goes."""
    path = folder / PRIVATE / HISTORY
    end, partial = path.stat().st_size if path.is_file() else 0, b""
    while end:
        start = max(end - BLOCK, 0)
        with path.open("rb") as file:
            file.seek(start)
            lines = (file.read(end - start) + partial).split(b"\n")
        end, partial = start, lines.pop(0) if start else b""
        yield from filter(None, map(_event, reversed(lines)))


def read(folder: Path) -> History:
    """A line that cannot be read costs only itself."""
    path = folder / PRIVATE / HISTORY
    events, damaged = [], []
    for number, line in enumerate(path.read_bytes().splitlines() if path.is_file() else (), 1):
        if event := _event(line):
            events.append(event)
        elif line.strip():
            damaged.append(number)
    return History(events, damaged)


def _event(line: bytes) -> Event | None:
    with contextlib.suppress(ValueError, RecursionError, KataError):
        match json.loads(line):
            case {"time": str(time), "stage": str(stage), "event": str(kind), **details}:
                when = datetime.fromisoformat(time)
                if when.tzinfo and (kind != "light" or _is_a_light(details)):
                    return Event(when, course.find(stage), kind, details)
    return None


def _is_a_light(details: object) -> bool:
    match details:
        case {"light": light, "added": int(added), "removed": int(removed)}:
            return light in list(Light) and added in LINE_COUNTS and removed in LINE_COUNTS
    return False
