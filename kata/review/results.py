"""What a review found: each team's result, and the agenda."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace

from kata import course
from kata.checker.results import JSON_FORMAT, CheckResult, Finding, StageResult, Verdict
from kata.checker.simplest import complexity
from kata.course import Assignment
from kata.testrun.results import Tally
from kata.text import Language, Text
from kata.workspace.lights import Timeline

ALIAS = Text("Team {number}", "チーム{number}")


@dataclass(frozen=True)
class Work:
    """What only the page shows."""

    tests: Tally
    timelines: list[Timeline]
    sources: dict[str, str]


@dataclass(frozen=True)
class Team:
    name: str
    result: CheckResult | None = None
    problem: Text | None = None
    work: Work | None = None

    @property
    def stages(self) -> dict[Assignment, StageResult]:
        return {stage.assignment: stage for stage in self.result.stages} if self.result else {}

    @property
    def findings(self) -> list[tuple[Assignment, Finding]]:
        """Each rule once, under the first assignment that it spoils."""
        first: dict[object, tuple[Assignment, Finding]] = {}
        for assignment, stage in self.stages.items():
            for finding in stage.findings if stage.verdict is not Verdict.NOT_STARTED else ():
                first.setdefault((finding.rule, finding.place), (assignment, finding))
        return list(first.values())

    def to_json(self, language: Language) -> dict[str, object]:
        return {
            "name": self.name,
            "target": self.result.target.id if self.result else None,
            "stages": [stage.to_json() for stage in self.stages.values()],
        } | ({"error": self.problem[language]} if self.problem else {})


@dataclass(frozen=True)
class Topic:
    assignment: Assignment
    example: Finding
    teams: list[str]


@dataclass(frozen=True)
class Review:
    teams: list[Team]

    @property
    def passed(self) -> bool:
        return all(team.result and team.result.passed for team in self.teams)

    @property
    def assignments(self) -> list[Assignment]:
        checked = {assignment for team in self.teams for assignment in team.stages}
        return [assignment for assignment in course.ASSIGNMENTS if assignment in checked]

    @property
    def agenda(self) -> list[Topic]:
        """The rules that most teams missed. A crash is for its own team, not for the room."""
        missed = defaultdict(list)
        for team in self.teams:
            for assignment, finding in team.findings:
                if finding.answered:
                    missed[finding.rule].append((team.name, assignment, finding))
        return _most_shared_first([_topic(misses) for misses in missed.values()])

    def passes(self, assignment: Assignment) -> int:
        stages = (team.stages.get(assignment) for team in self.teams)
        return sum(stage is not None and stage.verdict is Verdict.PASSED for stage in stages)

    def anonymous(self, language: Language) -> "Review":
        # In another order, since the alphabet would give the names away.
        teams = sorted(self.teams, key=lambda t: hashlib.sha256(t.name.encode()).digest())
        aliases = (ALIAS.format(number=n)[language] for n in range(1, len(teams) + 1))
        return Review([replace(t, name=alias) for t, alias in zip(teams, aliases, strict=True)])

    def to_json(self, language: Language) -> dict[str, object]:
        return {"format": JSON_FORMAT, "teams": [team.to_json(language) for team in self.teams]}


def _topic(misses: list[tuple[str, Assignment, Finding]]) -> Topic:
    _, assignment, example = min(misses, key=lambda miss: (miss[1].id, complexity(miss[2].call)))
    return Topic(assignment, example, list(dict.fromkeys(name for name, _, _ in misses)))


def _most_shared_first(topics: list[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-len(topic.teams), topic.assignment.id))
