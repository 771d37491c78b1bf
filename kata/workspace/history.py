"""What has happened in a workspace: .kata/history.jsonl, one event a line, only ever added to."""

import contextlib
import json
import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from kata import course
from kata.course import Assignment
from kata.errors import KataError
from kata.workspace import PRIVATE, Workspace

FILE_NAME = "history.jsonl"


@dataclass(frozen=True)
class Event:
    time: datetime
    stage: Assignment
    kind: str
    details: dict[Any, Any]


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def record(workspace: Workspace, kind: str, **details: object) -> None:
    line = json.dumps({"time": now(), "stage": workspace.stage.id, "event": kind, **details})
    with workspace.lock(), (workspace.private / FILE_NAME).open("a+b") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + line.encode() + b"\n")


def events(folder: Path) -> list[Event]:
    """A line that cannot be read costs only itself."""
    path = folder / PRIVATE / FILE_NAME
    return list(filter(None, map(_event, path.read_bytes().splitlines() if path.is_file() else ())))


def passed(workspace: Workspace) -> set[Assignment]:
    return {event.stage for event in events(workspace.folder) if event.kind == "passed"}


def solved(workspace: Workspace) -> set[Assignment]:
    """Those whose worked solution spoils nothing: it was passed, or it was supplied."""
    supplied = {e.stage.parent for e in events(workspace.folder) if e.kind == "supplied"}
    return {a for last in passed(workspace) | supplied if last for a in last.lineage}


def _event(line: bytes) -> Event | None:
    with contextlib.suppress(ValueError, RecursionError, KataError):
        match json.loads(line):
            case {"time": str(time), "stage": str(stage), "event": str(kind), **details}:
                when = datetime.fromisoformat(time)
                return Event(when, course.find(stage), kind, details) if when.tzinfo else None
    return None
