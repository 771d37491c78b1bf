"""The safety net: on green, has a rule that was wholly right at the last green been broken?

An answer that breaks one is a slip. A probe is one of the few thousand cases that reach every
rule. What was right at a light is kept in the history's store: an answer or null for each probe.

Where an exam is only a few examples, nobody knows what is right. The code is then compared with
itself, and a slip is any answer that a refactoring has changed.
"""

import json
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache

from kata import history
from kata.adapter.call import Call, complexity
from kata.adapter.client import Solution
from kata.adapter.failures import Reply
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.checker.marking import Marking, answer_in
from kata.checker.probes import probes_for
from kata.checker.results import Finding
from kata.checker.saved_probes import ProbeGroup, Probes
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
    # What is wrong with them, simplest first, with each one's assignment and request.
    findings: list[tuple[Assignment, str, Finding]] = field(default_factory=list)


def compare_with_last_green(
    project: Project,
    stage: Assignment,
    light: RecordedLight,
    probes_of: Callable[[Assignment], Probes],
    ask: Callable[[], Answers],
) -> Slip | None:
    """Probe a green light. It becomes the last green unless it slips, so a slip is repeated."""
    past = history.read(project.folder)
    last = _last_green(past)
    if last.stage == stage.id and not _changed_code(past, last.number, files_of(past, light)):
        history.record(project, Probed(light.number, last.answers, is_right=last.is_right))
        return None

    # What was right on another track may be wrong on this one, and nobody has slipped.
    earlier = next((each for each in stage.lineage if each.id == last.stage), None)
    before = None
    if stage.aim.keeps_answers and earlier is not stage:  # The code came with every answer right.
        earlier = stage
        before = Answers({p.case.call.request: p.case.expected for p in probes_for(stage)})
    elif earlier:
        before = _unpacked(past.store.read(last.answers), probes_of(earlier))
    now, slips = ask(), []
    if before and earlier:
        # A new assignment's rules may call wrong what was right before it, so they are not here.
        slips = list(_slips(before, now, earlier, probes_of(earlier)))
    if slips:
        history.record(project, Probed(light.number, has_slipped=True))
        return _slip(replace(slips[0], count=len(slips)), last.number)
    is_comparable = before and earlier is stage and last.number == light.number - 1
    has_grown = bool(before and is_comparable and now.right.keys() - before.right.keys())
    probes = probes_of(stage)
    with project.lock():
        answers = past.store.add(_packed(now, probes), last.answers)
        found = Probed(light.number, answers, is_right=_are_all(now, probes), has_grown=has_grown)
        history.append(project, found)
    return None


def has_changed_since_probed(past: History, stage: Assignment, files: dict[str, bytes]) -> bool:
    """Say whether a green of this assignment was probed, and had other code than these files."""
    last = _last_green(past)
    return last.stage == stage.id and bool(_changed_code(past, last.number, files))


def _last_green(past: History) -> Probed:
    probed = past.since_code_was_replaced().of_kind(Probed)
    return next((each for each in reversed(probed) if not each.has_slipped), Probed(number=0))


def _slips(before: Answers, now: Answers, stage: Assignment, probes: Probes) -> Iterator[Finding]:
    """Yield the findings on answers that were right, by a rule that was wholly right."""
    lost = {(each, request) for each, request, _finding in now.findings if request in before.right}
    sound = {
        (group.assignment, request)
        for group in probes.groups
        for request in _of_wholly_right_rules(before, group, stage, lost)
    }
    for assignment, request, finding in now.findings:
        if (assignment, request) in sound:
            yield replace(finding, expected=before.right[request])


def _of_wholly_right_rules(
    answers: Answers, group: ProbeGroup, stage: Assignment, among: set[tuple[Assignment, str]]
) -> Iterator[str]:
    """Yield the requests, among those given, of the group's rules that were wholly right.

    Every probe of such a rule was right. If the rule has only one answer, as that of a draw has,
    then the code also kept that answer for the cases that call for it.
    """

    @cache  # To name a rule is slow, so it is done only for the cases that could spoil one.
    def rule_of(case: Case) -> str:
        return group.assignment.exam.rule_broken(case, case.expected).id

    @cache
    def is_only_answer(rule: str, answer: str) -> bool:
        return all(case.expected == answer or rule_of(case) != rule for _ask, case in group.cases)

    chosen = [(ask, case) for ask, case in group.cases if (group.assignment, ask) in among]
    missed = {rule_of(case) for ask, case in group.cases if chosen and ask not in answers.right}
    for request, case in chosen:
        # What a later assignment tells apart was rightly one answer in the earlier ones.
        is_overused = (
            group.assignment is stage
            and f"{case.call.name} {case.expected}" in answers.wrong
            and is_only_answer(rule_of(case), case.expected)
        )
        if not is_overused and not (missed and rule_of(case) in missed):
            yield request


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
    if before and not _changed_code(past, last.number, files_of(past, light)):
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


def answers_to(probes: Probes, solution: Solution, is_outdated: IsOutdated) -> Answers:
    answers = Answers()
    answers.findings.extend(_wrong_answers(solution, probes, answers, is_outdated))
    return answers


def answers_all_rightly(probes: Probes, solution: Solution, is_outdated: IsOutdated) -> bool:
    answers = Answers()
    with closing(_wrong_answers(solution, probes, answers, is_outdated)) as wrong:
        return next(wrong, None) is None and _are_all(answers, probes)


def was_found_right(project: Project, stage: Assignment, files: dict[str, bytes]) -> bool:
    """Say whether these very files were the last to be probed, and gave no wrong answer."""
    past = history.read(project.folder)
    last = next(reversed(past.of_kind(Probed)), Probed(number=0))
    probed = (files_of(past, each) for each in past.lights if each.number == last.number)
    return last.is_right and last.stage == stage.id and files in probed


def _are_all(answers: Answers, probes: Probes) -> bool:
    return not answers.wrong and answers.right.keys() >= set(probes.requests)


def _changed_code(past: History, number: int, files: dict[str, bytes] | None) -> set[str]:
    then = next((files_of(past, each) for each in past.lights if each.number == number), None)
    differing = (then or {}).items() ^ (files or {}).items()
    return {name for name, _data in differing if not is_test(name)}


def _wrong_answers(
    solution: Solution, probes: Probes, answers: Answers, is_outdated: IsOutdated
) -> Generator[tuple[Assignment, str, Finding]]:
    """Yield each wrong answer, simplest first, with its assignment and request. Note them all."""
    with solution:
        for group in probes.groups:
            marking = Marking(group.assignment.exam)
            for case, request, reply in _replies(solution, group, is_outdated):
                answer = answer_in(case.call.function, reply)
                if answer != case.expected and (finding := marking.mark(case, reply)):
                    answers.wrong.add(f"{case.call.name} {answer or Outcome.AN_ERROR}")
                    yield group.assignment, request, finding
                else:
                    answers.right[request] = answer or Outcome.AN_ERROR


def _replies(
    solution: Solution, group: ProbeGroup, is_outdated: IsOutdated
) -> Iterator[tuple[Case, str, Reply]]:
    cases = iter(group.cases)
    with closing(solution.ask_batches(group.batches)) as answered:
        for _batch, replies in answered:
            _stop_if(is_outdated)
            # Only the last batch that is answered can be cut short.
            for reply, (request, case) in zip(replies, cases, strict=False):
                if reply is not None:
                    yield case, request, reply


def _slip(finding: Finding, good_light: int) -> Slip:
    say = finding.call.answer_kind.say
    now = say(finding.actual) if finding.answered else verbatim(finding.actual or "?")
    message = SLIP.format(call=finding.call, before=say(finding.expected), now=now)
    return Slip(message, finding.to_json(), good_light)


def _packed(answers: Answers, probes: Probes) -> bytes:
    right, wrong = list(map(answers.right.get, probes.requests)), sorted(answers.wrong)
    return json.dumps({"probes": probes.checksum, "right": right, "wrong": wrong}).encode()


def _unpacked(saved: bytes | None, probes: Probes) -> Answers | None:
    """Return the answers as they were packed, or None if they are lost or of other probes."""
    match json.loads(saved or b"null"):
        case {"probes": probes.checksum, "right": list(right), "wrong": list(wrong)}:
            pairs = zip(probes.requests, right, strict=True)
            return Answers({ask: answer for ask, answer in pairs if answer is not None}, set(wrong))
    return None
