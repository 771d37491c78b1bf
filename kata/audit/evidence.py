"""The inputs that can prove a mutant wrong: the probes that the original gets right."""

from collections.abc import Sequence
from typing import NamedTuple

from kata.adapter.call import Call
from kata.audit.runner import MutantRunner
from kata.audit.workers import MutantWorker
from kata.checker.oracle import Probe


class Evidence(NamedTuple):
    probe: Probe
    original: str

    @property
    def call(self) -> Call:
        return self.probe.case.call

    def convicts(self, answer: str) -> bool:
        return answer != self.original and not self.probe.accepts(answer)


def evidence_from(
    probes: Sequence[Probe], unchanged: MutantWorker, seconds: float
) -> list[Evidence]:
    answers = unchanged.call(seconds, MutantRunner.answers, [probe.case.call for probe in probes])
    pairs = zip(probes, answers, strict=True)
    return [Evidence(probe, answer) for probe, answer in pairs if probe.accepts(answer)]
