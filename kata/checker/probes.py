"""The probes are the cases that the safety net and the audit put to a solution."""

from functools import cache
from typing import NamedTuple

from kata.adapter.call import complexity
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.exam import Case, Rule


class Probe(NamedTuple):
    """One of the few thousand cases that together reach every rule up to an assignment."""

    assignment: Assignment
    case: Case

    def accepts(self, answer: str) -> bool:
        if answer == self.case.expected:
            return True
        return self._is_well_formed(answer) and self.assignment.exam.is_right(self.case, answer)

    def rule_broken_by(self, answer: str, right: str) -> Rule:
        """Return the rule broken. An error breaks the one that gives the right answer."""
        actual = answer if self._is_well_formed(answer) else right
        return self.assignment.exam.rule_broken(self.case, actual)

    def _is_well_formed(self, answer: str) -> bool:
        kind = self.case.call.answer_kind
        return answer is not Outcome.AN_ERROR and kind.read(answer) is not None


@cache  # A review audits many teams at one assignment.
def probes_for(target: Assignment) -> list[Probe]:
    """Return the probes, earlier and simpler ones first, and unsettled ones last."""
    probes: dict[Case, Probe] = {}
    for assignment in target.examined:
        for case in sorted(assignment.exam.probes(), key=lambda case: complexity(case.call)):
            probe = Probe(assignment, case)
            probes.setdefault(Case(case.call, case.expected) if case.is_settled else case, probe)
    return sorted(probes.values(), key=lambda probe: not probe.case.is_settled)
