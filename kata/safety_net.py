"""The safety net: on green, has a rule that was wholly right at the last green been broken?

An answer that breaks one is a slip. A probe is one of the few thousand cases that reach every
rule. What was right at a light is kept in the history's store: an answer or null for each probe.

Where an exam is only a few examples, nobody knows what is right. The code is then compared with
itself, and a slip is any answer that a refactoring has changed.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby

from kata import history
from kata.adapter.call import Call, complexity
from kata.adapter.client import Solution
from kata.adapter.failures import Reply
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.checker.marking import Marking, answer_in
from kata.checker.probes import probes_for
from kata.checker.remembering import CaseBatch, in_batches
from kata.checker.results import Finding
from kata.checker.steady import always_gives, steady_answers
from kata.exam import Case, Rule
from kata.history import History
from kata.history.events import Probed, RecordedLight
from kata.history.lights import files_of
from kata.project import Project
from kata.project.files import is_test
from kata.testrun.results import Light
from kata.text import Text, _, verbatim

SLIP = _("Your tests stayed green, but {call} gave {before} a moment ago, and now gives {now}.")
CHANGED = Rule(
    "changed",
    _("Your tests stayed green. {call} gave {before} at the last green, and gives {now} now."),
)

# Says whether a newer save has made a slow look at this one pointless.
IsOutdated = Callable[[], bool]


@dataclass(frozen=True)
class Slip:
    """A slip is a wrong answer under green tests, by a rule that was wholly right before."""

    message: Text
    details: dict[str, object]
    # The number of the last light at which it was right, or 0 if that was before the first.
    good_light: int
    # False if the answer has only changed, which the pair may have meant.
    is_wrong: bool = True


class Outdated(Exception):
    """There is a newer save to look at."""


@dataclass
class Answers:
    """Holds the answers that some code gave to the probes."""

    # By request.
    right: dict[str, str] = field(default_factory=dict)
    # Each as its function and the answer.
    wrong: set[str] = field(default_factory=set)


def compare_with_last_green(
    project: Project,
    stage: Assignment,
    light: RecordedLight,
    solution: Solution,
    is_outdated: IsOutdated,
) -> Slip | None:
    """Probe a green light. It becomes the last green unless it slips, so a slip is repeated."""
    past = history.read(project.folder)
    probed = past.since_code_was_replaced().of_kind(Probed)
    last = next((each for each in reversed(probed) if not each.has_slipped), Probed(number=0))
    if last.stage == stage.id and not _changed_code(past, last.number, light):
        history.record(project, Probed(light.number, last.answers, is_right=last.is_right))
        return None

    # What was right on another track may be wrong on this one, and nobody has slipped.
    earlier = next((each for each in stage.lineage if each.id == last.stage), None)
    before = _unpacked(past.store.read(last.answers), earlier) if earlier else None
    if stage.aim.keeps_answers and earlier is not stage:  # The code came with every answer right.
        earlier = stage
        before = Answers({p.case.call.request: p.case.expected for p in probes_for(stage)})
    now, slips = Answers(), []
    wrong = list(_wrong_answers(solution, stage, now, is_outdated))
    if before and earlier:
        lost = [(each, ask, finding) for each, ask, finding in wrong if ask in before.right]
        # A new assignment's rules may call wrong what was right before it, so they are not here.
        sound = _of_wholly_right_rules(before, earlier, {each for each, _ask, _finding in lost})
        slips = [
            replace(finding, expected=before.right[request])
            for assignment, request, finding in lost
            if (assignment, request) in sound
        ]
    if slips:
        history.record(project, Probed(light.number, has_slipped=True))
        return _slip(replace(slips[0], count=len(slips)), last.number)
    is_comparable = before and earlier is stage and last.number == light.number - 1
    has_grown = bool(before and is_comparable and now.right.keys() - before.right.keys())
    with project.lock():
        answers = past.store.add(_packed(now, stage), last.answers)
        found = Probed(light.number, answers, is_right=_are_all(now, stage), has_grown=has_grown)
        history.append(project, found)
    return None


def _of_wholly_right_rules(
    answers: Answers, stage: Assignment, among: set[Assignment]
) -> set[tuple[Assignment, str]]:
    """Return the probes, by assignment and request, of the rules that were wholly right.

    Every probe of such a rule was right. If the rule has only one answer, as that of a draw has,
    then the code also kept that answer for the cases that call for it.
    """
    rules: dict[tuple[Assignment, str, str], dict[str, str]] = defaultdict(dict)
    for assignment, batches in _probe_batches(stage):
        for batch in batches if assignment in among else ():
            for case, request in zip(batch.cases, batch.requests, strict=True):
                rule = assignment.exam.rule_broken(case, case.expected)
                rules[assignment, case.call.name, rule.id][request] = case.expected
    sound: set[tuple[Assignment, str]] = set()
    for (assignment, function, _rule), expected in rules.items():
        given = {f"{function} {answer}" for answer in expected.values()}
        # What a later assignment tells apart was rightly one answer in the earlier ones.
        is_overused = assignment is stage and len(given) == 1 and given <= answers.wrong
        if expected.keys() <= answers.right.keys() and not is_overused:
            sound.update((assignment, request) for request in expected)
    return sound


def compare_with_itself(
    project: Project,
    stage: Assignment,
    light: RecordedLight,
    solution: Solution,
    is_refactoring: bool,
    is_outdated: IsOutdated,
) -> Slip | None:
    """Probe a green light. It always becomes the last green, so a change is reported once."""
    past = history.read(project.folder)
    last = next(reversed(past.since_code_was_replaced().of_kind(Probed)), Probed(number=0))
    examples = {probe.case.call: probe.case.expected for probe in probes_for(stage)}
    calls = {call.request: call for call in (*examples, *stage.exam.open_calls())}
    # A corrected assignment has another checksum, and its code may be meant to change with it.
    checksum = zlib.crc32(json.dumps([stage.id, *calls, *examples.values()]).encode())
    before, reported = _given(past.store.read(last.answers), checksum, calls)
    if before and not _changed_code(past, last.number, light):
        history.record(project, Probed(light.number, last.answers))
        return None

    greens = [each.number for each in past.lights if each.light is Light.GREEN]
    # Nothing is known of what was done before a green that was not probed.
    before = before if greens[-2:] == [last.number, light.number] else {}
    # A call that hung at the last green would cost each refactoring another wait.
    asked = (examples | before) if before and is_refactoring else calls.values()
    with solution:
        now = steady_answers(solution, asked, lambda: _stop_if(is_outdated))
    gained = (
        call for call, right in examples.items() if before.get(call) != right == now.get(call)
    )
    has_grown = bool(before) and any(gained)
    changed = _changed_calls(before, now) if is_refactoring and not has_grown else []
    # To take back a change that was reported is no news.
    news = [call for call in changed if now[call] != reported.get(call)]
    slip = None
    if news:
        call = min(news, key=complexity)
        with solution:  # Started afresh, as an answer may hang on what was drawn at the start.
            if always_gives(solution, call, now[call]):
                finding = Finding(CHANGED, call, before[call], now[call], len(news))
                slip = _change(finding, last.number)
    reported = {call: before[call] for call in news} | reported if is_refactoring else {}
    with project.lock():
        answers = past.store.add(_packed_given(now, reported, checksum), last.answers)
        history.append(project, Probed(light.number, answers, has_grown=has_grown))
    return slip


def _changed_calls(before: dict[Call, str], now: dict[Call, str]) -> list[Call]:
    """Return the calls whose answers changed, but for those of a fake that has become real.

    In any language, a fake gives a few fixed answers, and real code gives many more.
    """
    both = [call for call in before if call in now]

    def variety(name: str, answers: dict[Call, str]) -> int:
        return len({answers[call] for call in both if call.name == name} - {Outcome.AN_ERROR})

    names = {call.name for call in both}
    fakes = {name for name in names if variety(name, now) >= 2 * variety(name, before)}
    return [call for call in both if before[call] != now[call] and call.name not in fakes]


def _change(finding: Finding, last_green: int) -> Slip:
    before, now = map(finding.call.answer_kind.say, (finding.expected, finding.actual))
    message = CHANGED.text.format(call=finding.call, before=before, now=now)
    return Slip(message, finding.to_json(), last_green, is_wrong=False)


def _packed_given(given: dict[Call, str], reported: dict[Call, str], checksum: int) -> bytes:
    both = [{call.request: each[call] for call in each} for each in (given, reported)]
    return json.dumps({"probes": checksum, "given": both[0], "reported": both[1]}).encode()


def _given(
    saved: bytes | None, checksum: int, calls: dict[str, Call]
) -> tuple[dict[Call, str], dict[Call, str]]:
    """Return the answers at a light, and the earlier answers of the calls that were reported."""
    match json.loads(saved or b"null"):
        case {"probes": probes, "given": given, "reported": reported} if probes == checksum:
            return {calls[r]: given[r] for r in given}, {calls[r]: reported[r] for r in reported}
    return {}, {}


def _stop_if(is_outdated: IsOutdated) -> None:
    if is_outdated():
        raise Outdated


def answers_all_rightly(solution: Solution, stage: Assignment, is_outdated: IsOutdated) -> bool:
    answers = Answers()
    with closing(_wrong_answers(solution, stage, answers, is_outdated)) as wrong:
        return next(wrong, None) is None and _are_all(answers, stage)


def was_found_right(project: Project, stage: Assignment, files: dict[str, bytes]) -> bool:
    """Say whether these very files were the last to be probed, and gave no wrong answer."""
    past = history.read(project.folder)
    last = next(reversed(past.of_kind(Probed)), Probed(number=0))
    probed = (files_of(past, each) for each in past.lights if each.number == last.number)
    return last.is_right and last.stage == stage.id and files in probed


def _are_all(answers: Answers, stage: Assignment) -> bool:
    requests, _checksum = _requests(stage)
    return not answers.wrong and answers.right.keys() >= set(requests)


def _changed_code(past: History, number: int, light: RecordedLight) -> set[str]:
    then = next((files_of(past, each) for each in past.lights if each.number == number), None)
    differing = (then or {}).items() ^ (files_of(past, light) or {}).items()
    return {name for name, _data in differing if not is_test(name)}


def _wrong_answers(
    solution: Solution, stage: Assignment, answers: Answers, is_outdated: IsOutdated
) -> Generator[tuple[Assignment, str, Finding]]:
    """Yield each wrong answer, simplest first, with its assignment and request. Note them all."""
    with solution:
        for assignment, batches in _probe_batches(stage):
            marking = Marking(assignment.exam)
            for case, request, reply in _replies(solution, batches, is_outdated):
                answer = answer_in(case.call.function, reply) or Outcome.AN_ERROR
                if finding := marking.mark(case, reply):
                    answers.wrong.add(f"{case.call.name} {answer}")
                    yield assignment, request, finding
                else:
                    answers.right[request] = answer


def _replies(
    solution: Solution, batches: list[CaseBatch], is_outdated: IsOutdated
) -> Iterator[tuple[Case, str, Reply]]:
    with closing(solution.ask_batches(batches)) as answered:
        for batch, replies in answered:
            _stop_if(is_outdated)
            for case, request, reply in zip(batch.cases, batch.requests, replies, strict=False):
                if reply is not None:
                    yield case, request, reply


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
    probes.sort(key=lambda probe: (len(probe.assignment.lineage), probe.case.call.name))
    groups = groupby(probes, lambda probe: (probe.assignment, probe.case.call.name))
    return [(key[0], list(in_batches(probe.case for probe in group))) for key, group in groups]


def _requests(stage: Assignment) -> tuple[list[str], int]:
    """Return the probes' requests, and a checksum that tells them from another release's."""
    batches = (batch for _assignment, batches in _probe_batches(stage) for batch in batches)
    requests = [request for batch in batches for request in batch.requests]
    return requests, zlib.crc32("".join(requests).encode())


def _packed(answers: Answers, stage: Assignment) -> bytes:
    requests, checksum = _requests(stage)
    right = list(map(answers.right.get, requests))
    return json.dumps({"probes": checksum, "right": right, "wrong": sorted(answers.wrong)}).encode()


def _unpacked(saved: bytes | None, stage: Assignment) -> Answers | None:
    """Return the answers as they were packed, or None if they are lost or of other probes."""
    requests, checksum = _requests(stage)
    match json.loads(saved or b"null"):
        case {"probes": probes, "right": list(right), "wrong": list(wrong)} if probes == checksum:
            pairs = zip(requests, right, strict=True)
            return Answers({ask: answer for ask, answer in pairs if answer is not None}, set(wrong))
    return None
