"""What a review found: each team's result, and the agenda."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from itertools import count

from kata.assignment import Assignment
from kata.audit.results import Audit, Gap
from kata.checker.results import CheckResult, Finding, StageResult, Verdict
from kata.coach.design import DesignFinding
from kata.contract import JSON_FORMAT
from kata.project.files import natural_order
from kata.review.account import Account
from kata.review.agenda import Topic, agenda, shared_gaps
from kata.review.differences import Difference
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

    # None where there is no exam, since nothing is run then.
    tests: Tally | None
    sources: dict[str, str]
    # Why tests that they have were not run.
    not_run: Text | None = None
    # The worked solution of their assignment, if it has one.
    worked: dict[str, str] = field(default_factory=dict)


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
    def assignment(self) -> str | None:
        """Return the id of the assignment that it was checked on, or else of the one it is on."""
        return self.target.id if self.target else self.progress.assignment

    @property
    def stages(self) -> dict[str, StageResult]:
        """Return each assignment's result, by its id, since teams need not share an `Exercise`.

        Where answers cannot show a pass, the history does.
        """
        if self.result is None:
            return {}
        checked = {stage.assignment.id: stage for stage in self.result.stages}
        by_history = {}
        for each in (each for each in self.result.target.lineage if each.aim.keeps_answers):
            stage = checked.pop(each.id, StageResult(each, Verdict.PASSED, (), ()))
            is_open = stage.verdict is Verdict.PASSED and each.id not in self.progress.solved
            by_history[each.id] = replace(stage, verdict=Verdict.UNFINISHED) if is_open else stage
        return by_history | checked

    @property
    def passed(self) -> bool:
        """Return whether every assignment passes. With no exam, the last light decides."""
        if self.progress.has_exam:
            return {stage.verdict for stage in self.stages.values()} == {Verdict.PASSED}
        is_green = self.progress.light is Light.GREEN
        return is_green and not (self.progress.has_changed or self.problem)

    @property
    def findings(self) -> list[tuple[Assignment, Finding]]:
        """Return each broken rule once, under the first assignment that it spoils."""
        first: dict[object, tuple[Assignment, Finding]] = {}
        for stage in self.stages.values():
            for finding in stage.findings if stage.verdict is not Verdict.NOT_STARTED else ():
                first.setdefault((finding.rule, finding.place), (stage.assignment, finding))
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

    def passes(self, id: str) -> bool:
        return id in self.stages and self.stages[id].verdict is Verdict.PASSED

    def was_given(self, id: str) -> bool:
        """Return whether an assignment was supplied, and the team has not broken it."""
        if not (self.passes(id) and id in self.progress.supplied):
            return False
        # Inherited code is still as it was supplied when the team's own tests have pinned it.
        return not (self.stages[id].assignment.aim.keeps_answers and id in self.progress.passed)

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
    """The whole room: its teams, the notes on what else was handed in, and where they disagree."""

    teams: list[Team]
    notes: list[Note] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return bool(self.teams) and all(team.passed for team in self.teams)

    @property
    def has_exam(self) -> bool:
        """Return False if no team's answers were checked, and some team has no exam to sit."""
        return any(t.result for t in self.teams) or all(t.progress.has_exam for t in self.teams)

    @property
    def tables(self) -> list["Review"]:
        """Return the room in parts: the teams that have an exam, and then those with none."""
        without = [team for team in self.teams if not team.progress.has_exam]
        if not (self.has_exam and without):
            return [self]
        return [Review([team for team in self.teams if team.progress.has_exam]), Review(without)]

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
        """Return one assignment for each id that was checked, in the order of the ids."""
        by_id = {id: stage.assignment for team in self.teams for id, stage in team.stages.items()}
        return [by_id[id] for id in sorted(by_id, key=natural_order)]

    @property
    def agenda(self) -> list[Topic]:
        return agenda((team.name, team.result) for team in self.teams if team.result)

    @property
    def audited(self) -> bool:
        return any(team.audit for team in self.teams)

    @property
    def shared_gaps(self) -> list[Topic]:
        return shared_gaps((team.name, team.gaps) for team in self.teams)[:MOST_SHARED_GAPS]

    def passes(self, assignment: Assignment) -> int:
        """Count the teams that pass an assignment by their own work."""
        return sum(t.passes(assignment.id) and not t.was_given(assignment.id) for t in self.teams)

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
        teams = sorted(self.teams, key=lambda team: numbers[team.name])
        label = _("Team {number}")
        labels = {t.name: label.format(number=base + numbers[t.name])[language] for t in teams}
        return Review(
            [team.labelled(labels[team.name]) for team in teams],
            [
                replace(note, name=_("Item {number}").format(number=number)[language])
                for number, note in enumerate(self.notes, start=1)
            ],
            [difference.labelled(labels) for difference in self.differences],
        )

    def to_json(self, language: Language) -> dict[str, object]:
        has_examples = any(team.result and team.progress.is_own for team in self.teams)
        differences = [difference.to_json() for difference in self.differences]
        return {
            "format": JSON_FORMAT,
            "teams": [team.to_json(language) for team in self.teams],
            "agenda": [topic.to_json() for topic in self.agenda],
            "notes": [{"name": n.name, "reason": n.reason[language]} for n in self.notes],
        } | ({"differences": differences} if has_examples else {})
