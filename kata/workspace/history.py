"""What has happened in a workspace: .kata/history.jsonl, one event a line, only ever added to."""

import contextlib
import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from kata.course import Assignment
from kata.workspace import Workspace

FILE_NAME = "history.jsonl"

Event = dict[str, Any]


def record(workspace: Workspace, event: str, **details: object) -> None:
    time = datetime.now().astimezone().isoformat(timespec="seconds")
    line = json.dumps({"time": time, "stage": workspace.stage.id, "event": event, **details})
    workspace.private.mkdir(exist_ok=True)
    with (workspace.private / FILE_NAME).open("ab") as file:
        file.write(line.encode() + b"\n")


def events(workspace: Workspace) -> Iterator[Event]:
    with contextlib.suppress(FileNotFoundError), (workspace.private / FILE_NAME).open("rb") as file:
        for line in file:
            with contextlib.suppress(ValueError):
                yield json.loads(line)


def has_passed(workspace: Workspace, assignment: Assignment) -> bool:
    return any(e["event"] == "passed" and e["stage"] == assignment.id for e in events(workspace))
