"""What the coach remembers between runs. It is only a cache: a damaged file starts afresh."""

import contextlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from kata.workbook import Workspace

T = TypeVar("T")


@dataclass
class Rhythm:
    # The newest backup that has been seen. Another means that kata has changed the files.
    backup: int = 0
    scenarios_passed: list[str] = field(default_factory=list)
    # Each of the participant's tests, with the assignment in which it first ran.
    first_seen: dict[str, str] = field(default_factory=dict)
    # When they last all passed, each with a checksum of its body.
    tests_passed: list[str] = field(default_factory=list)
    tests_failed: list[str] = field(default_factory=list)
    # Those that could not be imported in the last run.
    broken_files: list[str] = field(default_factory=list)
    # When the tests stopped passing, in seconds since the epoch. 0 while they pass.
    red_since: float = 0.0
    told_of_long_red: bool = False
    red_before_this_green: bool = False


@dataclass
class LastGreen:
    """The last one without a slip."""

    number: int = 0
    stage: str = ""
    checksums: dict[str, int] = field(default_factory=dict)
    # The answers that were right, by request.
    right: dict[str, str] = field(default_factory=dict)
    has_slipped: bool = False


def recall(workspace: Workspace, kind: type[T]) -> T:
    with contextlib.suppress(OSError, ValueError, TypeError, RecursionError):
        found = kind(**json.loads(_path(workspace, kind).read_bytes()))
        if all(_is_like(vars(found)[name], empty) for name, empty in vars(kind()).items()):
            return found
    return kind()


def keep(workspace: Workspace, value: object) -> None:
    with contextlib.suppress(OSError):  # A full disk must not take the tests away too.
        _path(workspace, type(value)).write_text(json.dumps(vars(value)), encoding="utf-8")


def forget(workspace: Workspace, kind: type) -> None:
    with contextlib.suppress(OSError):
        _path(workspace, kind).unlink()


def _path(workspace: Workspace, kind: type) -> Path:
    return workspace.private / f"coach-{kind.__name__.lower()}.json"


def _is_like(value: object, empty: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return type(value) is type(empty) and all(isinstance(item, str | int) for item in items)
