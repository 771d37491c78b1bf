"""What a review found: each team's result, and the agenda."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import count

from cardgames import course
from kata.assignment import Assignment
from kata.audit.results import Audit, Gap
from kata.checker.results import CheckResult, Finding, StageResult, Verdict
from kata.coach.design import DesignFinding
from kata.contract import JSON_FORMAT
from kata.history.diffs import Frame
from kata.review.account import Account
from kata.review.agenda import Topic, agenda, shared_gaps
from kata.review.team_progress import TeamProgress
from kata.testrun.results import Light, Tally
from kata.text import Language, Text, _

MOST_SHARED_GAPS = 5


@dataclass(frozen=True)
class Note:
    """Something that was handed in and has no row, and why. It never fails the room."""

    name: str
    reason: Text


@dataclass(frozen=True)
class Work:
    """A team's own tests and its code, which only the page shows."""

    # None for an own project, whose tests are not run.
    tests: Tally | None
    sources: dict[str, str]
    # Why tests that they have were not run.
    not_run: Text | None = None


@dataclass(frozen=True)
class Team:
    """One row of the review: a team's check, or the problem that prevented it."""

    name: str
    result: CheckResult | None = None
    problem: Text | None = None
    work: Work | None = None
    # The audit, or why it could not be made. None when no audit was asked for.
    audit: Audit | Text | None = None
    progress: TeamProgress = field(default_factory=TeamProgress)
    # None if the hand-in cannot be read, or a watched room has yet to read its history.
    account: Account | None = None
    # The change behind each light, for a page.
    frames: list[Frame] = field(default_factory=list)
    # In a watched room: the result, if there is one, is of an earlier hand-in.
    is_checking: bool = False
    design: list[DesignFinding] = field(default_factory=list)
    # Its code and its tests, by file, and the files that are not just as kata supplied them.
    code: dict[str, str] = field(default_factory=dict)
    own_files: set[str] = field(default_factory=set)

    @property
    def target(self) -> Assignment | None:
        return self.result.target if self.result else None

    @property
    def stages(self) -> dict[Assignment, StageResult]:
        """Return each assignment's result. Where answers cannot show a pass, the history does."""
        if self.result is None:
            return {}
        checked = {stage.assignment: stage for stage in self.result.stages}
        by_history = {}
        for each in (each for each in self.result.target.lineage if each.aim.keeps_answers):
            stage = checked.pop(each, StageResult(each, Verdict.PASSED, (), ()))
            is_open = stage.verdict is Verdict.PASSED and each not in self.progress.solved
            by_history[each] = replace(stage, verdict=Verdict.UNFINISHED) if is_open else stage
        return by_history | checked

    @property
    def passed(self) -> bool:
        """Return whether every assignment passes. An own project has only its last light."""
        if self.progress.is_own:
            is_green = self.progress.light is Light.GREEN
            return is_green and not (self.progress.has_changed or self.problem)
        return {stage.verdict for stage in self.stages.values()} == {Verdict.PASSED}

    @property
    def findings(self) -> list[tuple[Assignment, Finding]]:
        """Return each broken rule once, under the first assignment that it spoils."""
        first: dict[object, tuple[Assignment, Finding]] = {}
        for assignment, stage in self.stages.items():
            for finding in stage.findings if stage.verdict is not Verdict.NOT_STARTED else ():
                first.setdefault((finding.rule, finding.place), (assignment, finding))
        return list(first.values())

    @property
    def has_begun(self) -> bool:
        """Return whether the solution answered at all, so that there was something to check."""
        return any(stage.verdict is not Verdict.NOT_STARTED for stage in self.stages.values())

    @property
    def gaps(self) -> list[Gap]:
        return self.audit.gaps if isinstance(self.audit, Audit) else []

    @property
    def why_not_audited(self) -> Text | None:
        return self.audit if isinstance(self.audit, Text) else None

    def was_given(self, assignment: Assignment) -> bool:
        """Return whether kata supplied it and it passes. What they broke is theirs to mend."""
        stage = self.stages.get(assignment)
        passes = stage is not None and stage.verdict is Verdict.PASSED
        # Inherited code is still as it was supplied when the team's own tests have pinned it.
        is_earned = assignment.aim.keeps_answers and assignment in self.progress.passed
        return passes and assignment in self.progress.supplied and not is_earned

    def labelled(self, label: str) -> "Team":
        """Return the team under a label, which also replaces its name in the paths of errors."""
        in_a_path = re.compile(rf"(?<![a-z0-9]){re.escape(self.name)}(?![a-z0-9\s])", re.IGNORECASE)

        def hidden(message: Text | None) -> Text | None:
            return message and Text(*(in_a_path.sub(label, m) for m in (message.en, message.ja)))

        def with_errors_hidden(stage: StageResult) -> StageResult:
            findings = (
                each if each.answered else replace(each, actual=in_a_path.sub(label, each.actual))
                for each in stage.findings
            )
            return replace(stage, findings=tuple(findings))

        result, work = self.result, self.work
        result = result and replace(result, stages=tuple(map(with_errors_hidden, result.stages)))
        work = work and replace(work, not_run=hidden(work.not_run))
        return replace(self, name=label, problem=hidden(self.problem), result=result, work=work)

    def to_json(self, language: Language) -> dict[str, object]:
        extras: dict[str, object] = {"error": self.problem[language]} if self.problem else {}
        if self.is_checking:
            extras["checking"] = True
        if self.result and self.result.unchecked:
            extras["unchecked"] = self.result.unchecked.id
        if self.why_not_audited:
            extras["not_audited"] = self.why_not_audited[language]
        elif self.audit:
            extras["gaps"] = [gap.to_json() for gap in self.gaps]
        return {
            "name": self.name,
            "target": self.target and self.target.id,
            "stages": [stage.to_json() for stage in self.stages.values()],
            "design": [finding.to_json(language) for finding in self.design],
            **self.progress.to_json(),
            "account": self.account and self.account.to_json(),
        } | extras


@dataclass(frozen=True)
class Review:
    """The whole room: its teams, and the notes on what else was handed in."""

    teams: list[Team]
    notes: list[Note] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return bool(self.teams) and all(team.passed for team in self.teams)

    @property
    def is_own(self) -> bool:
        """Return whether it has own projects, and no team whose answers were checked."""
        return any(t.progress.is_own for t in self.teams) and not any(t.result for t in self.teams)

    @property
    def tables(self) -> list["Review"]:
        """Return the room in parts: the teams on the course, and then the own projects."""
        own = [team for team in self.teams if team.progress.is_own]
        if self.is_own or not own:
            return [self]
        return [Review([team for team in self.teams if not team.progress.is_own]), Review(own)]

    @property
    def by_need(self) -> list[Team]:
        """Return the teams, longest on red or amber first, and with only supplied work last."""

        def need(team: Team) -> tuple[int, float]:
            since = team.progress.without_green_since
            if since and team.progress.light is not Light.GREEN:
                return 0, since.timestamp()
            return 2 if team.stages and all(map(team.was_given, team.stages)) else 1, 0

        return sorted(self.teams, key=need)

    @property
    def has_history(self) -> bool:
        return any(team.progress.has_history for team in self.teams)

    @property
    def assignments(self) -> list[Assignment]:
        checked = {assignment for team in self.teams for assignment in team.stages}
        return [assignment for assignment in course.ASSIGNMENTS if assignment in checked]

    @property
    def agenda(self) -> list[Topic]:
        return agenda((team.name, team.result) for team in self.teams if team.result)

    @property
    def audited(self) -> bool:
        return any(team.audit for team in self.teams)

    @property
    def shared_gaps(self) -> list[Topic]:
        return shared_gaps((team.name, team.gaps) for team in self.teams)[:MOST_SHARED_GAPS]

    @property
    def unchecked(self) -> dict[Text, list[str]]:
        """Return the names of what was not checked, by reason."""
        names = defaultdict(list)
        for note in self.notes:
            names[note.reason].append(note.name)
        return names

    def passes(self, assignment: Assignment) -> int:
        """Count the teams that pass an assignment by their own work."""
        stages = (t.stages.get(assignment) for t in self.teams if not t.was_given(assignment))
        return sum(stage is not None and stage.verdict is Verdict.PASSED for stage in stages)

    def anonymous(self, language: Language, numbers: dict[str, int] | None = None) -> "Review":
        """Return the review with numbers in place of names.

        New teams are added to `numbers`, so that those of a watched room keep theirs.
        """
        numbers = {} if numbers is None else numbers
        # In another order, since the alphabet would give the names away.
        for team in sorted(self.teams, key=lambda t: hashlib.sha256(t.name.encode()).digest()):
            numbers.setdefault(team.name, len(numbers) + 1)
        # Beside a real "team1" or "1班", another team's label must not be "Team 1".
        taken = {int(number) for name in numbers for number in re.findall(r"\d{1,9}", name)}
        base = next(b for b in count(0, 100) if taken.isdisjoint(b + n for n in numbers.values()))
        return Review(
            [
                team.labelled(_("Team {number}").format(number=base + numbers[team.name])[language])
                for team in sorted(self.teams, key=lambda team: numbers[team.name])
            ],
            [
                replace(note, name=_("Item {number}").format(number=number)[language])
                for number, note in enumerate(self.notes, start=1)
            ],
        )

    def to_json(self, language: Language) -> dict[str, object]:
        return {
            "format": JSON_FORMAT,
            "teams": [team.to_json(language) for team in self.teams],
            "agenda": [topic.to_json() for topic in self.agenda],
            "notes": [{"name": n.name, "reason": n.reason[language]} for n in self.notes],
        }
