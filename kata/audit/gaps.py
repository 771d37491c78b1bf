"""Turns the surviving mutants into as few, and as simple, tests as will kill them."""

import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kata.adapter.call import simpler_calls
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.audit.mutations import Mutant
from kata.audit.results import Gap
from kata.audit.runner import MutantRunner
from kata.audit.trials import Evidence, MutantTrial, MutantWorker, Survivor, Workers, evidence_from
from kata.checker.probes import Probe
from kata.checker.results import Finding
from kata.exam import Rule
from kata.process.child import ChildError
from kata.process.source_locations import Place
from kata.text import Language

LONGEST_NAME_PART = 24
# What follows one of these in a rule is detail. The point in 0.5 is not one.
END_OF_STATEMENT = re.compile(r"[:;。（]|\.(?!\d)")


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
    groups = list(_grouped_by_input(dict(zip(survivors, wrong_answers, strict=True))))
    inputs = workers.map(lambda worker, group: _killing_input(trial, worker, *group), groups)
    # Swaps in one list, such as the ranks, need an input each, but teach one lesson.
    lessons: dict[object, list[KillingInput]] = {}
    # Two inputs may shrink to the same one, which must not be suggested twice.
    lesson_of: dict[str, object] = {}
    for each in inputs:
        lesson = lesson_of.setdefault(each.assertion, each.shown.swapped_in or each.shown)
        lessons.setdefault(lesson, []).append(each)
    gaps = (_gap(lesson, language) for lesson in lessons.values())
    return sorted(gaps, key=lambda gap: -gap.finding.count)


def _grouped_by_input(
    killers: Mapping[Survivor, Collection[Evidence]],
) -> Iterator[tuple[Evidence, list[Survivor]]]:
    """Yield the input that kills the most survivors still alive, with them, until none is left."""
    alive = [survivor for survivor in killers if killers[survivor]]
    while alive:
        kills = Counter(each for survivor in alive for each in killers[survivor])
        best = max(kills, key=lambda each: kills[each])
        yield best, [survivor for survivor in alive if best in killers[survivor]]
        alive = [survivor for survivor in alive if best not in killers[survivor]]


def _killing_input(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, survivors: list[Survivor]
) -> KillingInput:
    # The mutant that needed this very input says most about it.
    mutants = [each.mutant for each in sorted(survivors, key=lambda each: each.proof != proof)]
    proof, shown = _shrunk(trial, worker, proof, mutants), mutants[0]
    actual = trial.wrong_answers(worker, shown, [proof]).get(proof, Outcome.AN_ERROR)
    rule = proof.probe.rule_broken_by(actual, right=proof.original)
    place = Place(shown.file, shown.line)
    finding = Finding(rule, proof.call, proof.original, actual, count=len(mutants), place=place)
    # A straight that was taken for a flush breaks the rule of flushes, but is no example of it.
    if rule.defines(actual):
        rule = proof.probe.rule_broken_by(proof.original, right=proof.original)
    assertion = _assertion(trial, worker, proof)
    return KillingInput(proof.probe.assignment, finding, shown, assertion, rule)


def _shrunk(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, mutants: list[Mutant]
) -> Evidence:
    """Return the simplest input, reached from `proof`, that still kills all these mutants."""
    assignment = proof.probe.assignment
    while True:
        cases = filter(None, map(assignment.exam.case, simpler_calls(proof.call)))
        probes = [Probe(assignment, case) for case in cases if case.is_settled]
        try:
            worker.use(None)
            simpler = evidence_from(probes, worker, trial.search_seconds)
        except ChildError:
            return proof
        for mutant in mutants:
            simpler = simpler and list(trial.wrong_answers(worker, mutant, simpler))
        if not simpler:
            return proof
        proof = simpler[0]


def _assertion(trial: MutantTrial, worker: MutantWorker, proof: Evidence) -> str:
    """Write an input as an assertion. It goes through the adapter, so it fits any design."""
    call, expected = proof.call, proof.probe.case.expected
    value = f"adapter.{call.name}({', '.join(map(repr, call.given))})"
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
    source = "\n\n".join([imports, *tests]).replace("'", '"')
    return Gap(first.assignment, finding, first.shown, source)


def _name(example: KillingInput, language: Language) -> str:
    """Name a test by the opening statement of its rule."""
    rule = END_OF_STATEMENT.split(example.rule.text[language])[0].replace("'", "")
    # Named by its input too, since a second test of one name would silently replace the first.
    written = example.finding.call.request.partition(" ")[2]
    input_name = written if len(written) <= LONGEST_NAME_PART else zlib.crc32(written.encode())
    name = "_".join(re.findall(r"\w+", f"test {rule} {input_name}"))
    return name.lower() if language == "en" else name
