"""Turns the surviving mutants into as few, and as simple, tests as will kill them."""

import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kata.adapter.call import Call, simpler_calls
from kata.adapter.kinds import AN_ERROR, Outcome
from kata.assignment import Assignment
from kata.audit.mutations import Mutant
from kata.audit.results import Gap
from kata.audit.runner import MutantRunner
from kata.audit.trials import (
    Evidence,
    MutantTrial,
    MutantWorker,
    Survivor,
    Workers,
    evidence_from,
    open_evidence_from,
)
from kata.checker.probes import Probe
from kata.checker.results import Finding
from kata.exam import Rule
from kata.process.child import ChildError
from kata.process.source_locations import Place
from kata.project import Aim
from kata.text import Language, _

LONGEST_NAME_PART = 24
LONGEST_JAPANESE_RULE = 16
# What follows one of these in a rule is detail. The point in 0.5 is not one.
END_OF_STATEMENT = re.compile(r"[:;。（]|\.(?!\d)")
# A string as `repr` writes it. The group is the inside of one that could have double quotes.
STRING = re.compile(r"""'((?:\\.|[^'"\\])*)'|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")

LEFT_OPEN = Rule("left-open", _("No example gives the answer for this input."))
QUESTION = _("Your code gives {answer} for {call}. What should the answer be?")
NOT_PINNED = _("No test pins the answer for this input.")
ASK_THE_CODE = _("What does the inherited code give for {call}? Put that in place of the `...`.")
GIVES = _("{call} gives {answer}")


class KillingInput(NamedTuple):
    """One input that kills some survivors, of which `shown` is one."""

    assignment: Assignment
    finding: Finding
    shown: Mutant
    assertion: str
    # The rule that the assertion is an example of.
    rule: Rule


def gaps_left_by(
    survivors: list[Survivor], trial: MutantTrial, workers: Workers, language: Language
) -> list[Gap]:
    """Return the tests to write, beginning with the one that would kill the most survivors."""
    evidence = list(dict.fromkeys(survivor.proof for survivor in survivors))
    wrong_answers = workers.map(
        lambda worker, survivor: trial.wrong_answers(worker, survivor.mutant, evidence), survivors
    )
    # A survivor that hangs on another's proof gives no answers, but its own proof still kills it.
    killers = {s: wrong or [s.proof] for s, wrong in zip(survivors, wrong_answers, strict=True)}
    groups = list(_grouped_by_input(killers))
    inputs = workers.map(lambda worker, group: _killing_input(trial, worker, *group), groups)
    # Swaps in one list, such as the ranks, need an input each, but teach one lesson.
    lessons: dict[object, list[KillingInput]] = {}
    # Two inputs may shrink to the same one, which must not be suggested twice.
    lesson_of: dict[str, object] = {}
    for each in filter(None, inputs):
        lesson = lesson_of.setdefault(each.assertion, each.shown.swapped_in or each.shown)
        lessons.setdefault(lesson, []).append(each)
    gaps = (_gap(lesson, language) for lesson in lessons.values())
    return sorted(gaps, key=lambda gap: -gap.finding.count)


def _grouped_by_input(
    killers: Mapping[Survivor, Collection[Evidence]],
) -> Iterator[tuple[Evidence, list[Survivor]]]:
    """Yield the input that kills the most survivors still alive, with them, until none is left."""
    alive = list(killers)
    while alive:
        kills = Counter(each for survivor in alive for each in killers[survivor])
        # An input whose answer is known is worth more than one that leaves a question.
        best = max(kills, key=lambda each: (not each.is_open, kills[each]))
        yield best, [survivor for survivor in alive if best in killers[survivor]]
        alive = [survivor for survivor in alive if best not in killers[survivor]]


def _killing_input(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, survivors: list[Survivor]
) -> KillingInput | None:
    """Return the simplest input that kills the survivors, or None if a test of it would not."""
    # The mutant that needed this very input says most about it.
    mutants = [each.mutant for each in sorted(survivors, key=lambda each: each.proof != proof)]
    worker.use(None)  # So that nothing depends on which job this worker had before.
    simplest = _shrunk(trial, worker, proof, mutants)
    if (actual := _wrong_answer_alone(trial, worker, mutants[0], simplest)) is not None:
        return _written_up(trial, worker, simplest, mutants, actual)
    # Earlier calls played a part. Keep to the input as it was found, and to those that it kills.
    answers = {each: _wrong_answer_alone(trial, worker, each, proof) for each in mutants}
    killed = {each: answer for each, answer in answers.items() if answer is not None}
    if not killed:
        return None
    return _written_up(trial, worker, proof, list(killed), next(iter(killed.values())))


def _wrong_answer_alone(
    trial: MutantTrial, worker: MutantWorker, mutant: Mutant, proof: Evidence
) -> str | None:
    """Return the mutant's wrong answer, if this one call tells it from the original.

    Code that keeps state may have been right, or wrong, only because of the calls before it.
    """
    if trial.wrong_answers(worker, None, [proof]):
        return None
    return trial.wrong_answers(worker, mutant, [proof]).get(proof)


def _written_up(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, mutants: list[Mutant], actual: str
) -> KillingInput:
    """Return the input with its rule and its assertion. The first mutant answers it `actual`."""
    shown = mutants[0]
    rule = LEFT_OPEN if proof.is_open else proof.probe.rule_broken_by(actual, right=proof.original)
    place = Place(shown.file, shown.line)
    finding = Finding(rule, proof.call, proof.original, actual, count=len(mutants), place=place)
    if proof.is_open or proof.probe.assignment.aim is Aim.PIN:
        # The code's own answer is not offered: it may be the mistake, or to find it is the task.
        answer = proof.call.answer_kind.say(proof.original)
        question = QUESTION.format(answer=answer, call=proof.call)
        if not proof.is_open:
            rule, question = rule._replace(text=NOT_PINNED), ASK_THE_CODE.format(call=proof.call)
        finding = replace(finding, rule=rule, test=question)
        blank = f"assert {_through_the_adapter(proof.call)} == ..."
        return KillingInput(proof.probe.assignment, finding, shown, blank, rule)
    # A straight that was taken for a flush breaks the rule of flushes, but is no example of it.
    if rule.defines(actual):
        rule = proof.probe.rule_broken_by(proof.original, right=proof.original)
    assertion = _assertion(trial, worker, proof)
    return KillingInput(proof.probe.assignment, finding, shown, assertion, rule)


def _shrunk(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, mutants: list[Mutant]
) -> Evidence:
    """Return the simplest input, reached from `proof`, that still kills all these mutants."""
    while True:
        try:
            worker.resume(None)
            simpler = _simpler_evidence(proof, worker, trial.search_seconds)
        except ChildError:
            return proof
        for mutant in mutants:
            simpler = simpler and list(trial.wrong_answers(worker, mutant, simpler, resumes=True))
        if not simpler:
            return proof
        proof = simpler[0]


def _simpler_evidence(proof: Evidence, unchanged: MutantWorker, seconds: float) -> list[Evidence]:
    """Return the evidence that is one change simpler, and whose answer is as open or as known."""
    assignment = proof.probe.assignment
    cases = {call: assignment.exam.case(call) for call in simpler_calls(proof.call)}
    if proof.is_open:
        calls = [call for call, case in cases.items() if case is None]
        return open_evidence_from(assignment, calls, unchanged, seconds)
    probes = [Probe(assignment, case) for case in cases.values() if case and case.is_settled]
    return evidence_from(probes, unchanged, seconds)


def _through_the_adapter(call: Call) -> str:
    return f"adapter.{call.name}({', '.join(map(repr, call.given))})"


def _assertion(trial: MutantTrial, worker: MutantWorker, proof: Evidence) -> str:
    """Write an input as an assertion. It goes through the adapter, so it fits any design."""
    call, expected = proof.call, proof.probe.case.expected
    value = _through_the_adapter(call)
    if expected is Outcome.AN_ERROR:
        return f"with pytest.raises(Exception):\n    {value}"
    if assertion := call.answer_kind.assertion(value, expected, proof.original):
        return assertion
    worker.use(None)
    comparison = worker.call(trial.search_seconds, MutantRunner.comparison, call)
    return f"assert {value}{comparison}"


def _gap(inputs: list[KillingInput], language: Language) -> Gap:
    """Return a lesson's gap, with a test of one assertion for each of its inputs."""
    first = inputs[0]
    finding = replace(first.finding, count=sum(each.finding.count for each in inputs))
    bodies = {_name(each, language): each.assertion for each in inputs}
    tests = [f"def {name}():\n{textwrap.indent(body, '    ')}\n" for name, body in bodies.items()]
    imports = "import adapter, pytest\n" if "pytest." in "".join(tests) else "import adapter\n"
    source = STRING.sub(
        lambda found: found[0] if found[1] is None else f'"{found[1]}"',
        "\n\n".join([imports, *tests]),
    )
    return Gap(first.assignment, finding, first.shown, source)


def _name(example: KillingInput, language: Language) -> str:
    """Name a test by the opening statement of its rule, or else by its call."""
    call = example.finding.call
    if not example.assignment.exam.is_thorough:  # It has no rules, and [-1] has the words of [1].
        return f"test_{call.name}_{zlib.crc32(call.request.encode()):08x}"
    # Named by its input too, since a second test of one name would silently replace the first.
    written = call.request.partition(" ")[2]
    input_name = written if len(written) <= LONGEST_NAME_PART else zlib.crc32(written.encode())
    words = f"{call.name} {input_name}"
    may_tell = example.assignment.aim is not Aim.PIN  # There, to find the answer is the task.
    rule = END_OF_STATEMENT.split(example.rule.text[language])[0].replace("'", "")
    if may_tell and (language == "en" or len(rule) <= LONGEST_JAPANESE_RULE):
        words = f"{rule} {input_name}"
    elif may_tell:  # A Japanese rule has its point at the end, so a long one cannot be cut short.
        expected = example.finding.expected
        answer = AN_ERROR if expected is Outcome.AN_ERROR else call.answer_kind.say(expected)
        if len(answer[language]) <= LONGEST_NAME_PART:
            words = GIVES.format(call=words, answer=answer)[language]
    name = "_".join(re.findall(r"\w+", f"test {words}"))
    return name.lower() if language == "en" else name
