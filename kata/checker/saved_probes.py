"""Puts the safety net's probes in batches, and keeps them in a file for the next command.

To work out their right answers takes up to three seconds, which each `kata test` would pay again.
"""

import contextlib
import hashlib
import pickle
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kata.adapter.call import Arguments, Call
from kata.assignment import Assignment
from kata.checker.probes import probes_for
from kata.checker.remembering import CaseBatch, in_batches
from kata.exam import Case

# A probe's request, its arguments, its right answer, and any other that is accepted.
Row = tuple[str, Arguments, str, str | None]
# An assignment's id, a function's name, and their probes.
SavedGroup = tuple[str, str, list[Row]]


class ProbeGroup(NamedTuple):
    """A group is one function's probes, since a function that is not connected ends its batches."""

    assignment: Assignment
    batches: list[CaseBatch]
    # The same cases, by request.
    cases: list[tuple[str, Case]]


@dataclass(frozen=True)
class Probes:
    """Holds the probes of an assignment and its ancestors, the earliest first."""

    groups: list[ProbeGroup]

    @cached_property
    def requests(self) -> list[str]:
        return [request for group in self.groups for request, _case in group.cases]

    @cached_property
    def checksum(self) -> int:
        """Return a number that tells these probes from another release's."""
        return zlib.crc32("".join(self.requests).encode())


_in_memory: dict[Assignment, Probes] = {}


def probes_of(stage: Assignment, file: Path, edition: object) -> Probes:
    """Return the probes. The file serves only an exercise that has an `edition`."""
    if stage not in _in_memory:
        saved = _worked_out(stage) if edition is None else read_or_save(stage, file, edition)
        _in_memory[stage] = Probes(list(_groups(stage, saved)))
    return _in_memory[stage]


def read_or_save(stage: Assignment, file: Path, edition: object) -> list[SavedGroup]:
    """Read the probes, unless the file is damaged or is another edition's. Then replace it."""

    def digest(data: bytes) -> bytes:
        # Another Python may draw other random samples.
        key = repr((stage.id, edition, sys.version)).encode()
        return hashlib.sha256(key + data).hexdigest().encode()

    with contextlib.suppress(OSError):
        first_line, _newline, data = file.read_bytes().partition(b"\n")
        if first_line == digest(data):
            # Only a command that runs the project's code comes here, so it trusts the folder.
            return list(pickle.loads(data))
    groups = _worked_out(stage)
    data = pickle.dumps(groups)
    with contextlib.suppress(OSError):  # The next command works them out again.
        file.write_bytes(digest(data) + b"\n" + data)
    return groups


def _worked_out(stage: Assignment) -> list[SavedGroup]:
    # An answer that this assignment changes is meant to change.
    probes = [p for p in probes_for(stage) if p.case.is_settled or p.assignment is stage]
    probes.sort(key=lambda probe: (len(probe.assignment.lineage), probe.case.call.name))
    groups = groupby(probes, lambda probe: (probe.assignment.id, probe.case.call.name))
    return [(id, name, [_row(probe.case) for probe in its]) for (id, name), its in groups]


def _row(case: Case) -> Row:
    return case.call.request, case.call.arguments, case.expected, case.also_accepted


def _groups(stage: Assignment, saved: list[SavedGroup]) -> Iterator[ProbeGroup]:
    assignments = {each.id: each for each in stage.lineage}
    functions = {function.name: function for each in stage.lineage for function in each.functions}
    for id, name, rows in saved:
        cases = [
            (request, Case(Call(functions[name], arguments), expected, also_accepted))
            for request, arguments, expected, also_accepted in rows
        ]
        yield ProbeGroup(assignments[id], list(in_batches(case for _request, case in cases)), cases)
