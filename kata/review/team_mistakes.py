"""A team's mistakes, each once however many assignments it spoils, and whether two are one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kata.adapter.call import Call
from kata.assignments.s1_1_notation.exam import ORDER, SYMBOLS
from kata.checker.exam import exam_for
from kata.checker.marking import lot
from kata.checker.results import Cause, CheckResult, Finding, StageResult, Verdict
from kata.course import Assignment
from kata.course.mistakes import Mistake
from kata.games.poker.comparing import REVERSED

# One matter each, whatever the answers were.
SINGLE_MATTERS = (ORDER, SYMBOLS, REVERSED)
# Not all, since another mistake of either team can happen to put an answer right.
MOSTLY = 0.75


@dataclass(frozen=True)
class TeamMistake:
    assignment: Assignment
    finding: Finding
    wrong_answers: dict[Call, Finding]
    known: Mistake | None

    @property
    def matter(self) -> object:
        """What stays the same in each assignment that it spoils."""
        return self.known.name if self.known else self.place

    @property
    def place(self) -> object:
        function, arguments = self.finding.call
        in_one_game = function.endswith(("hand", "compare")) and not self._is_a_single_matter
        return self.finding.rule, (function, len(arguments[0])) if in_one_game else None

    def is_like(self, other: "TeamMistake") -> bool:
        if self.known and other.known:
            return self.known.id == other.known.id
        if self.place != other.place:
            return False
        return self._is_a_single_matter or self._answers_like(other)

    @property
    def _is_a_single_matter(self) -> bool:
        return self.finding.rule in SINGLE_MATTERS or self.finding.causes is None

    def _answers_like(self, other: "TeamMistake") -> bool:
        """On the cases that both samples reach, but for those that other mistakes spoil."""
        both = (self, other)
        reach = min(max(map(lot, each.finding.sample or each.wrong_answers)) for each in both)
        spoilt = {call for each in both for call in each.finding.sample.keys() - each.wrong_answers}
        sampled = {call for each in both for call in each.finding.sample if lot(call) <= reach}
        ours, theirs = self.finding.sample, other.finding.sample
        alike = [ours.get(call) == theirs.get(call) for call in sampled - spoilt]
        return bool(alike) and sum(alike) >= MOSTLY * len(alike)


def mistakes_in(result: CheckResult) -> list[TeamMistake]:
    """A crash is for its own team, not for the room."""
    begun = [stage for stage in result.stages if stage.verdict is not Verdict.NOT_STARTED]
    by_stage = {stage.assignment: list(_mistakes_at(stage)) for stage in begun}
    for earlier, later in pairwise(by_stage):
        if exam_for(earlier).is_superseded and later.parent is earlier:
            lasting = {mistake.matter for mistake in by_stage[later]}
            by_stage[earlier] = [m for m in by_stage[earlier] if m.matter in lasting]
    first: dict[object, TeamMistake] = {}
    places: set[object] = set()
    for mistakes in by_stage.values():
        for mistake in mistakes:
            if mistake.known or mistake.place not in places:
                first.setdefault(mistake.matter, mistake)
        places |= {mistake.place for mistake in mistakes}
    return list(first.values())


def _mistakes_at(stage: StageResult) -> Iterator[TeamMistake]:
    for finding in (finding for finding in stage.findings if finding.answered):
        unexamined = [Cause({finding.call: finding})]
        for cause in unexamined if finding.causes is None else finding.causes:
            assignment = cause.mistake.assignment if cause.mistake else stage.assignment
            yield TeamMistake(assignment, finding, cause.wrong_answers, cause.mistake)
