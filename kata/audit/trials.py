"""Tries one change: do the tests catch it, and if not, does any input?"""

from dataclasses import dataclass
from enum import Enum, auto

from kata.audit.changes import Change
from kata.audit.evidence import Probe
from kata.audit.workbench import RanAway, Workbench


class Fate(Enum):
    CAUGHT = auto()
    NO_DIFFERENCE = auto()


@dataclass(frozen=True)
class Miss:
    change: Change
    probe: Probe


@dataclass(frozen=True)
class Trial:
    # None when there are no tests to run.
    pytest_options: list[str] | None
    test_seconds: float
    probes: list[Probe]
    search_seconds: float

    def of(self, bench: Workbench, change: Change) -> Fate | Miss:
        try:
            bench.make(change)
            options = self.pytest_options
            if options is not None and bench.ask(self.test_seconds, "test", options) is None:
                return Fate.CAUGHT
            probe = self._first_proof(bench)
        except RanAway:
            return Fate.CAUGHT
        return Miss(change, probe) if probe else Fate.NO_DIFFERENCE

    def _first_proof(self, bench: Workbench) -> Probe | None:
        bench.ask(self.test_seconds, "forget")  # The tests may have left the modules altered.
        start = 0
        while difference := bench.ask(self.search_seconds, "next_difference", start):
            index: int = difference[0]
            answer = difference[1]
            if not self.probes[index].accepts(answer):
                return self.probes[index]
            start = index + 1
        return None

    def wrong_answers(
        self, bench: Workbench, change: Change, probes: list[Probe]
    ) -> dict[Probe, str]:
        try:
            bench.make(change)
            requests = [probe.case.call.request for probe in probes]
            answers = bench.ask(self.search_seconds, "answers", requests)
        except RanAway:
            return {}
        pairs = zip(probes, answers, strict=True)
        return {p: answer for p, answer in pairs if answer != p.original and not p.accepts(answer)}
