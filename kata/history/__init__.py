"""What has happened in a project: .kata/history.jsonl, one event a line, only ever added to.

The history is the coach's only memory. The files and the test results of each light are in the
store, and the files that kata replaced are in the backups.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from kata.history.events import (
    Doubted,
    Event,
    Probed,
    RecordedLight,
    WentBack,
    from_line,
    replaces_code,
    to_line,
)
from kata.history.store import Store, open_store
from kata.project import HISTORY, Project, read_record, record_path
from kata.project.writing import append_lines

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class History:
    folder: Path
    events: list[Event]
    damaged_lines: list[int]
    # What stands in for the project's store, in a history that is shown to others.
    view: Store | None = None

    def of_kind(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @cached_property
    def lights(self) -> list[RecordedLight]:
        return self.of_kind(RecordedLight)

    @cached_property
    def store(self) -> Store:
        """Return the store. It has all that these events name, since it is written first."""
        return self.view or open_store(self.folder)

    def since_code_was_replaced(self) -> "History":
        replacements = (index for index, event in enumerate(self.events) if replaces_code(event))
        return replace(self, events=self.events[max(replacements, default=0) :])


def read(folder: Path) -> History:
    """Read a project's history. A line that cannot be read costs only itself."""
    numbers: dict[int, int] = {}
    events, damaged, last_number = [], [], 0
    for place, line in enumerate(read_record(folder, HISTORY).splitlines(), start=1):
        event = from_line(line)
        if isinstance(event, RecordedLight):
            # Numbers always rise, though a history that git has merged may repeat some.
            last_number = numbers[event.number] = max(last_number + 1, event.number)
            event = event if event.number == last_number else replace(event, number=last_number)
        elif isinstance(event, (Probed, Doubted, WentBack)):
            number = numbers.get(event.number, event.number)
            event = event if event.number == number else replace(event, number=number)
        if event:
            events.append(event)
        elif line.strip():
            damaged.append(place)
    return History(folder, events, damaged)


def record(project: Project, event: Event) -> None:
    """Add an event to the history, under the project's current assignment."""
    with project.lock():
        append(project, event)


def append(project: Project, event: E) -> E:
    """Do as `record` does, for a caller that holds the project's lock."""
    event = replace(event, stage=project.settings.stage or "")
    append_lines(record_path(project.folder, HISTORY), [to_line(event)])
    return event
