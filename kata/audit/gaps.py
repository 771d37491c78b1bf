"""Turns the surviving mutants into as few, and as simple, tests as will kill them."""

import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kata.adapter.kinds import DRAW, FIRST_WINS, SECOND_WINS, Comparison, Outcome
from kata.audit.mutations import Mutant
from kata.audit.results import Gap
from kata.audit.runner import MutantRunner
from kata.audit.trials import Evidence, MutantTrial, MutantWorker, Survivor, evidence_from
from kata.checker.exam import exam_for
from kata.checker.oracle import Probe
from kata.checker.results import Finding
from kata.checker.shrinking import simpler_calls
from kata.course import Assignment
from kata.process.child import ChildError
from kata.process.source_locations import Place

# For each survivor, the inputs that prove it wrong, with its answers.
Proofs = Mapping[Survivor, Mapping[Evidence, str]]


class Proof(NamedTuple):
    """One input that kills some survivors, of which `shown` is one."""

    assignment: Assignment
    finding: Finding
    shown: Mutant
    assertion: str


def merged(proofs: Proofs) -> Iterator[tuple[Evidence, list[Survivor]]]:
    """Greedily: the input that kills the most of those still alive comes next."""
    alive = [survivor for survivor in proofs if proofs[survivor]]
    while alive:
        ((best, _),) = Counter(each for survivor in alive for each in proofs[survivor]).most_common(
            1
        )
        yield best, [survivor for survivor in alive if best in proofs[survivor]]
        alive = [survivor for survivor in alive if best not in proofs[survivor]]


def gaps_from(examples: Iterable[Proof]) -> list[Gap]:
    """Swaps in one list, such as the ranks, need an input each, but teach one lesson."""
    alike: dict[object, list[Proof]] = {}
    for example in examples:
        alike.setdefault(example.shown.swapped_in or example.shown, []).append(example)
    return sorted(map(_gap, alike.values()), key=lambda gap: -gap.finding.count)


def _gap(examples: list[Proof]) -> Gap:
    first = examples[0]
    finding = replace(first.finding, count=sum(each.finding.count for each in examples))
    test = suggested_test(finding, [each.assertion for each in examples])
    return Gap(first.assignment, finding, first.shown, test)


def example_for(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, survivors: list[Survivor]
) -> Proof:
    # The mutant that needed this very input says most about it.
    mutants = [each.mutant for each in sorted(survivors, key=lambda each: each.proof != proof)]
    proof, shown = _shrunk(trial, worker, proof, mutants), mutants[0]
    actual = trial.wrong_answers(worker, shown, [proof]).get(proof, Outcome.AN_ERROR)
    rule = proof.probe.rule_broken_by(actual, right=proof.original)
    worker.use(None)
    assertion = assertion_for(
        proof, lambda: worker.call(trial.search_seconds, MutantRunner.comparison, proof.call)
    )
    place = Place(shown.file, shown.line)
    finding = Finding(rule, proof.call, proof.original, actual, count=len(mutants), place=place)
    return Proof(proof.probe.assignment, finding, shown, assertion)


def _shrunk(
    trial: MutantTrial, worker: MutantWorker, proof: Evidence, mutants: list[Mutant]
) -> Evidence:
    assignment = proof.probe.assignment
    while True:
        cases = filter(None, map(exam_for(assignment).case, simpler_calls(proof.call)))
        probes = [probe for case in cases if (probe := Probe(assignment, case)).is_settled]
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


# JOINED:
# Writes a probe as a test. It goes through the adapter, so it fits any design.


SIGNS = {FIRST_WINS: " > 0", SECOND_WINS: " < 0", DRAW: " == 0"}
LONGEST_NAME_PART = 24


def assertion_for(proof: Evidence, comparison: Callable[[], str]) -> str:
    call, expected = proof.call, proof.probe.case.expected
    value = f"adapter.{call.function}({', '.join(map(repr, call.given))})"
    if expected is Outcome.AN_ERROR:
        return f"with pytest.raises(Exception):\n    {value}"
    if expected is Outcome.DIFFERENT_CARDS:
        return f"cards = {value}\nassert len(cards) == len(set(cards)) == {call.arguments[0]}"
    if isinstance(call.answer_kind, Comparison):
        return f"assert {value}{SIGNS[proof.original]}"
    return f"assert {value}{comparison()}"


def suggested_test(finding: Finding, assertions: list[str]) -> str:
    body = textwrap.indent("\n".join(assertions), "    ")
    imports = "import adapter, pytest" if "pytest." in body else "import adapter"
    # Named by its input too, since a second test of one name would silently replace the first.
    written = finding.call.request.partition(" ")[2]
    input_name = written if len(written) <= LONGEST_NAME_PART else zlib.crc32(written.encode())
    name = re.sub(r"\W+", "_", f"test_{finding.rule.id}_{input_name}").lower()
    return f"{imports}\n\n\ndef {name}():\n{body}\n".replace("'", '"')
