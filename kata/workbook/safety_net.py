"""The safety net: on green, has a hand that was right at the last green gone wrong?

Such a hand is a slip. A probe is one of the few thousand cases that reach every rule.
What was right at a light is kept in the history's store, as one answer or null for each probe.
"""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import groupby

from kata import course, history
from kata.adapter.client import Solution
from kata.adapter.kinds import Outcome
from kata.checker.exam import exam_for
from kata.checker.marking import Marking, answer_in
from kata.checker.oracle import probes_for
from kata.checker.remembering import CaseBatch, in_batches
from kata.checker.results import Finding
from kata.coach import BehaviourChange, Slip
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.history import History
from kata.history.events import Probed, RecordedLight
from kata.history.lights import files_of
from kata.project import Project
from kata.project.files import is_test
from kata.text import _, verbatim
from kata.workbook import assignment_of

# The answers that are right, by request.
Answers = dict[str, str]

SLIP = _("Your tests stayed green, but {call} gave {before} a moment ago, and now gives {now}.")


class Outdated(Exception):
    """There is a newer save to look at."""


def compare_with_last_green(
    project: Project, light: RecordedLight, solution: Solution, is_outdated: Callable[[], bool]
) -> BehaviourChange:
    """Return what has slipped since the last green, or whether more probes are right now.

    A light that slips does not become the last green, so the slip is reported until it is mended.
    """
    past, stage = history.read(project.folder), assignment_of(project)
    probed = past.since_code_was_replaced().of_kind(Probed)
    last = next((each for each in reversed(probed) if not each.has_slipped), Probed(number=0))
    changed = _changed_code(past, last.number, light)
    if last.stage == stage.id and not changed:
        history.record(project, Probed(light.number, last.answers))
        return BehaviourChange()

    # What was right on another track may be wrong on this one, and nobody has slipped.
    earlier = next((each for each in stage.lineage if each.id == last.stage), None)
    known = _unpacked(past.store.read(last.answers), earlier) if earlier else None
    before, is_known = known or {}, known is not None
    now: Answers = {}
    with solution:
        slips = list(_slips(solution, stage, earlier or course.FIRST, before, now, is_outdated))
    if slips:
        history.record(project, Probed(light.number, has_slipped=True))
        return BehaviourChange(_slip(replace(slips[0], count=len(slips)), last.number))
    with project.lock():
        answers = past.store.add(_packed(now, stage), last.answers)
        history.append(project, Probed(light.number, answers))
    # Connecting the adapter to code that was there already is no growth.
    only_the_adapter = all(name.lower().startswith(ADAPTER.removesuffix("py")) for name in changed)
    has_more = earlier is stage and is_known and not now.keys() <= before.keys()
    return BehaviourChange(has_grown=has_more and not only_the_adapter)


def _changed_code(past: History, number: int, light: RecordedLight) -> set[str]:
    then = next((files_of(past, each) for each in past.lights if each.number == number), None)
    differing = (then or {}).items() ^ (files_of(past, light) or {}).items()
    return {name for name, _data in differing if not is_test(name)}


def _slips(
    solution: Solution,
    stage: Assignment,
    earlier: Assignment,
    before: Mapping[str, str],
    now: Answers,
    is_outdated: Callable[[], bool],
) -> Iterator[Finding]:
    """Yield the probes that have gone wrong, simplest first, and note in `now` what is right."""
    for assignment, batches in _probe_batches(stage):
        marking = Marking(exam_for(assignment))
        # A new assignment's rules may call wrong what was right before it.
        was_right = before if assignment in earlier.lineage else {}
        with closing(solution.ask_batches(batches)) as answered:
            for batch, replies in answered:
                if is_outdated():
                    raise Outdated
                for case, request, reply in zip(batch.cases, batch.requests, replies, strict=False):
                    if reply is None:
                        continue
                    if (finding := marking.mark(case, reply)) is None:
                        now[request] = answer_in(case.call.function, reply) or Outcome.AN_ERROR
                    elif request in was_right:
                        yield replace(finding, expected=was_right[request])


def _slip(finding: Finding, good_light: int) -> Slip:
    say = finding.call.answer_kind.say
    now = say(finding.actual) if finding.answered else verbatim(finding.actual or "?")
    message = SLIP.format(call=finding.call, before=say(finding.expected), now=now)
    return Slip(message, finding.to_json(), good_light)


@cache
def _probe_batches(stage: Assignment) -> list[tuple[Assignment, list[CaseBatch]]]:
    """Batch each function's probes apart, since one that is not connected ends its batches."""
    # An answer that this assignment changes is meant to change.
    probes = [p for p in probes_for(stage) if p.case.is_settled or p.assignment is stage]
    probes.sort(key=lambda probe: (len(probe.assignment.lineage), probe.case.call.function))
    groups = groupby(probes, lambda probe: (probe.assignment, probe.case.call.function))
    return [(key[0], list(in_batches(probe.case for probe in group))) for key, group in groups]


def _requests(stage: Assignment) -> tuple[list[str], int]:
    """Return the probes' requests, and a checksum that tells them from another release's."""
    batches = (batch for _assignment, batches in _probe_batches(stage) for batch in batches)
    requests = [request for batch in batches for request in batch.requests]
    return requests, zlib.crc32("".join(requests).encode())


def _packed(answers: Answers, stage: Assignment) -> bytes:
    requests, checksum = _requests(stage)
    return json.dumps({"probes": checksum, "answers": list(map(answers.get, requests))}).encode()


def _unpacked(saved: bytes | None, stage: Assignment) -> Answers | None:
    """Return the answers as they were packed, or None if they are lost or of other probes."""
    requests, checksum = _requests(stage)
    match json.loads(saved or b"null"):
        case {"probes": probes, "answers": list(answers)} if probes == checksum:
            pairs = zip(requests, answers, strict=True)
            return {request: answer for request, answer in pairs if answer is not None}
    return None
