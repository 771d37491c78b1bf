"""The events that a history is made of, and the line of JSON as which each is saved."""

import json
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields
from datetime import datetime
from functools import lru_cache
from typing import Any

from kata.history.saved_json import parsed_json
from kata.testrun.results import Light

# A saved number outside this range can only be damage, so it counts as left out.
VALID_NUMBERS = range(10**9)


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened in a project. An event of a kind that we do not know is only this."""

    time: datetime = field(default_factory=now)
    # What kata.toml called the assignment at the time.
    stage: str = ""


@dataclass(frozen=True)
class RecordedLight(Event):
    """The tests ran."""

    light: Light
    # The lines of source that changed since the files were last seen.
    added: int
    removed: int
    number: int = 0
    # The digests under which the store keeps its snapshot and its test results.
    files: str | None = None
    results: str | None = None
    # The digest of its `FileNotes`, which stay on this machine. The name is the saved key.
    margins: str | None = None
    # A hand-in with no snapshots says what they showed: the move, and at its last light a summary.
    move: str | None = None
    summary: str | None = None


@dataclass(frozen=True)
class FilesSeen(Event):
    """Kata changed the files, and this snapshot shows how it left them."""

    files: str | None = None
    # The caption of the next light in a replay.
    after_command: str | None = None
    # The snapshot from just before the change.
    before: str | None = None
    # `files` without the participant's untested edits. The next change is measured from here.
    baseline: str | None = None


@dataclass(frozen=True)
class Probed(Event):
    """The safety net tried the code of a green light."""

    number: int
    # The digest under which the store keeps the answers that were right.
    answers: str | None = None
    # Whether the tests passed although an answer that used to be right had gone wrong.
    has_slipped: bool = False
    # Whether every answer was right, and whether more were than at the light before.
    is_right: bool = False
    has_grown: bool = False


@dataclass(frozen=True)
class Doubted(Event):
    """A test failed at this light, though the code answered every probe rightly."""

    number: int


@dataclass(frozen=True)
class Advised(Event):
    """A "Next:" line was due. It is kept in English, even if the pair was spared it."""

    line: str
    # If not, the tests needed nothing, and it was about the exercise.
    is_about_a_test: bool = False


@dataclass(frozen=True)
class Remarked(Event):
    """The coach made a remark."""

    kind: str


@dataclass(frozen=True)
class Suggested(Event):
    """The coach showed a design finding."""

    key: str
    kind: str
    file: str
    # How many findings of its kind there were, and how many tests.
    alike: int
    tests: int


@dataclass(frozen=True)
class Tidied(Event):
    """The coach said that a design finding had gone."""

    key: str


@dataclass(frozen=True)
class HintGiven(Event):
    """`kata hint` gave the next hint."""


@dataclass(frozen=True)
class Started(Event):
    """`kata start` made a workspace. A history without this may have missed a `SolutionOpened`."""


@dataclass(frozen=True)
class SolutionOpened(Event):
    """A command showed an assignment's worked solution."""

    assignment: str
    # Whether the assignment had been passed or supplied by then.
    earned: bool


@dataclass(frozen=True)
class NudgeGiven(Event):
    """`kata examples` helped to catch a mistake."""

    mistake: str


@dataclass(frozen=True)
class AssignmentPassed(Event):
    """The assignment's tests, scenarios and check all passed."""


@dataclass(frozen=True)
class Supplied(Event):
    """Kata supplied the worked solution of the assignments before this one.

    With `own_stage`, it also supplied this assignment's, whole or up to a step of the walkthrough.
    """

    own_stage: bool = False
    backup: int = 0


@dataclass(frozen=True)
class StepRead(Event):
    """A step of an own project was reached, or has changed since. Its name never changes."""

    name: str
    file: str
    text: str


@dataclass(frozen=True)
class TeamNamed(Event):
    """`kata submit` was given the team's name."""

    name: str = ""
    # Makes this history unlike any other, even that of a copy of the project.
    token: str = ""


@dataclass(frozen=True)
class MovedOn(Event):
    """`kata next` went on to this assignment."""


@dataclass(frozen=True)
class WentTo(Event):
    """`kata goto` went to this assignment."""

    kept_code: bool = False


@dataclass(frozen=True)
class WentBack(Event):
    """`kata back` restored the files of a light."""

    number: int


@dataclass(frozen=True)
class Undone(Event):
    """`kata undo` restored one backup, after making another."""

    restored: int = 0
    backup: int = 0


@dataclass(frozen=True)
class Reconfigured(Event):
    """Kata changed the way in which the project is run."""


# The names are part of the saved format.
KINDS: dict[str, type[Event]] = {
    "light": RecordedLight,
    "seen": FilesSeen,
    "probed": Probed,
    "doubted": Doubted,
    "advised": Advised,
    "remark": Remarked,
    "suggested": Suggested,
    "tidied": Tidied,
    "hint": HintGiven,
    "started": Started,
    "solution": SolutionOpened,
    "nudge": NudgeGiven,
    "passed": AssignmentPassed,
    "supplied": Supplied,
    "step": StepRead,
    "team": TeamNamed,
    "next": MovedOn,
    "goto": WentTo,
    "back": WentBack,
    "undone": Undone,
    "reconfigured": Reconfigured,
}
_NAMES = {kind: name for name, kind in KINDS.items()}


def replaces_code(event: Event) -> bool:
    """Say whether what passed before the event says nothing about the files after it."""
    if isinstance(event, WentTo):
        return not event.kept_code
    return isinstance(event, WentBack | Undone | Reconfigured)


def to_line(event: Event) -> str:
    details = {name: value for name, value in vars(event).items() if name not in ("time", "stage")}
    head = {"time": event.time.isoformat(), "stage": event.stage, "event": _NAMES[type(event)]}
    return json.dumps(head | details)


@lru_cache(maxsize=10_000)  # The watch reads the whole history after every save.
def from_line(line: bytes) -> Event | None:
    """Return the event that a line holds, or None if the line is damaged."""
    match parsed_json(line):
        case {"time": str(time), "stage": str(stage), "event": str(name), **details}:
            with suppress(ValueError):  # The time or a field is damaged.
                return _event(KINDS.get(name, Event), datetime.fromisoformat(time), stage, details)
    return None


def _event(kind: type[Event], time: datetime, stage: str, details: dict[Any, Any]) -> Event:
    """Build an event from saved details. One that does not fit its field counts as left out."""
    if time.tzinfo is None:
        raise ValueError("the time has no zone")
    values: dict[str, Any] = {}
    for each in (each for each in fields(kind) if not each.kw_only):
        value = details.get(each.name)
        if each.type is Light:
            values[each.name] = Light(str(value))
        elif _fits(value, each.type):
            values[each.name] = value
        elif each.default is MISSING:
            raise ValueError(f"{each.name} is missing")
    return kind(time=time, stage=stage, **values)


def _fits(value: Any, kind: Any) -> bool:
    return type(value) is int and value in VALID_NUMBERS if kind is int else isinstance(value, kind)
