"""The few thousand cases that reach every rule up to an assignment."""

from functools import cache
from typing import NamedTuple

from kata.adapter.kinds import Outcome
from kata.checker.exam import Case, Rule
from kata.checker.exams import exam_for
from kata.checker.shrinking import complexity
from kata.course import Assignment


class Probe(NamedTuple):
    assignment: Assignment
    case: Case

    @property
    def is_settled(self) -> bool:
        """Or does a later assignment change its answer?"""
        return self.case.also_accepted in (None, self.case.expected)

    def accepts(self, answer: str) -> bool:
        if answer == self.case.expected:
            return True
        return self._is_well_formed(answer) and exam_for(self.assignment).is_right(
            self.case, answer
        )

    def rule_broken_by(self, answer: str, right: str) -> Rule:
        """An error or a garbled answer breaks the rule that gives the right one."""
        actual = answer if self._is_well_formed(answer) else right
        return exam_for(self.assignment).rule_broken(self.case, actual)

    def _is_well_formed(self, answer: str) -> bool:
        kind = self.case.call.answer_kind
        return answer is not Outcome.AN_ERROR and kind.read(answer) is not None


@cache  # A review audits many teams at one assignment.
def probes_for(target: Assignment) -> list[Probe]:
    """Earlier assignments and simpler cases first. Last, those that a later assignment changes."""
    probes: dict[Case, Probe] = {}
    for assignment in target.lineage:
        for case in sorted(exam_for(assignment).probes(), key=lambda case: complexity(case.call)):
            probe = Probe(assignment, case)
            probes.setdefault(Case(case.call, case.expected) if probe.is_settled else case, probe)
    return sorted(probes.values(), key=lambda probe: not probe.is_settled)
