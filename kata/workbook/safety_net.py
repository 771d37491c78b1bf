"""The safety net: on green, has a hand that was right at the last green gone wrong?"""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from kata.adapter.client import Solution
from kata.adapter.kinds import Outcome
from kata.checker.exam import exam_for
from kata.checker.marking import Marking, answer_in
from kata.checker.oracle import probes_for
from kata.checker.remembering import CaseBatch, in_batches
from kata.checker.results import Finding
from kata.coach.memory import LastGreen, keep, recall
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.project.files import is_test
from kata.workbook import Workspace


@dataclass(frozen=True)
class Slip:
    finding: Finding
    # The last light at which it was right.
    good_light: int


@dataclass(frozen=True)
class Difference:
    slip: Slip | None = None
    behaviour_grew: bool = False


class Interrupted(Exception):
    """There is a newer save to look at."""


def compare_with_last_green(
    workspace: Workspace,
    files: Mapping[str, bytes],
    number: int,
    timeout: float,
    is_outdated: Callable[[], bool],
) -> Difference:
    """This light then becomes the last green, unless it slips: that is said until it is mended."""
    before = recall(workspace, LastGreen)
    code = {name: zlib.crc32(data) for name, data in files.items() if not is_test(name)}
    now = LastGreen(number, workspace.stage.id, code)
    if (now.stage, now.checksums) == (before.stage, before.checksums):
        keep(workspace, replace(before, number=number, has_slipped=False))
        return Difference()
    with Solution(workspace.folder, workspace.settings.command, timeout) as solution:
        slips = list(_slips(solution, workspace.stage, before, now, is_outdated))
    keep(workspace, replace(before, has_slipped=True) if slips else now)
    slip = Slip(replace(slips[0], count=len(slips)), before.number) if slips else None
    return Difference(slip, _has_grown(before, now))


def _slips(
    solution: Solution,
    stage: Assignment,
    before: LastGreen,
    now: LastGreen,
    is_outdated: Callable[[], bool],
) -> Iterator[Finding]:
    """Simplest first. It notes in `now` what is right."""
    for assignment, batches in _probe_batches(stage):
        marking = Marking(exam_for(assignment))
        # What was right by other rules may be wrong by these, and nobody has slipped.
        was_right = before.right if _same_rules(assignment, stage, before.stage) else {}
        with closing(solution.ask_batches(batches)) as answered:
            for batch, replies in answered:
                if is_outdated():
                    raise Interrupted
                for case, request, reply in zip(batch.cases, batch.requests, replies, strict=False):
                    if reply is None:
                        continue
                    if (finding := marking.mark(case, reply)) is None:
                        answer = answer_in(case.call.function, reply)
                        now.right[request] = answer or Outcome.AN_ERROR
                    elif request in was_right:
                        yield replace(finding, expected=was_right[request])


def _same_rules(assignment: Assignment, stage: Assignment, earlier_stage: str) -> bool:
    """On moving forward, the probes of the assignments that were reached keep their answers."""
    earlier = next((each for each in stage.lineage if each.id == earlier_stage), None)
    return earlier is not None and assignment in earlier.lineage


@cache
def _probe_batches(stage: Assignment) -> list[tuple[Assignment, list[CaseBatch]]]:
    """Each function apart, since one that is not connected ends its batches."""
    # An answer that this assignment changes is meant to change.
    probes = [p for p in probes_for(stage) if p.is_settled or p.assignment is stage]
    probes.sort(key=lambda probe: (len(probe.assignment.lineage), probe.case.call.function))
    groups = groupby(probes, lambda probe: (probe.assignment, probe.case.call.function))
    return [(key[0], list(in_batches(probe.case for probe in group))) for key, group in groups]


def _has_grown(before: LastGreen, now: LastGreen) -> bool:
    """Connecting the adapter to code that was there already is no growth."""
    changed = {name for name, _sum in before.checksums.items() ^ now.checksums.items()}
    newly_right = now.right.keys() - before.right.keys()
    only_the_adapter = all(name.lower().startswith(ADAPTER.removesuffix("py")) for name in changed)
    return before.stage == now.stage and bool(newly_right) and not only_the_adapter
