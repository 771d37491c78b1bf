"""A team's mistakes, each once however many assignments it spoils, and whether two are one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from kata.adapter.call import Call
from kata.assignments.s1_1_notation.exam import ORDER, SYMBOLS
from kata.audit.results import Gap
from kata.checker.exam import exam_for
from kata.checker.marking import lot
from kata.checker.results import Cause, CheckResult, Finding, StageResult, Verdict
from kata.checker.shrinking import complexity
from kata.course import Assignment
from kata.course.mistakes import Mistake
from kata.games.poker.comparing import REVERSED
from kata.text import Text, _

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


# JOINED:
# What the room should discuss: one topic for each mistake, the most shared first.


DOES_NOT_FIT = _("Taken for {actual}, though this rule does not fit: {rule}")


@dataclass(frozen=True)
class Topic:
    assignment: Assignment
    title: Text
    example: Finding
    teams: list[str]
    # Each answer that was given on the example, and by whom.
    answers: dict[str, list[str]]

    def to_json(self) -> dict[str, object]:
        example = self.example.to_json()
        return {key: example[key] for key in ("rule", "input", "expected")} | {"teams": self.teams}


def agenda(teams: Iterable[tuple[str, CheckResult]]) -> list[Topic]:
    groups: list[dict[str, TeamMistake]] = []
    for name, result in teams:
        for mistake in mistakes_in(result):
            alike = (g for g in groups if name not in g and any(map(mistake.is_like, g.values())))
            if group := next(alike, None):
                group[name] = mistake
            else:
                groups.append({name: mistake})
    return _most_shared_first(map(_topic, groups))


def shared_gaps(teams: Iterable[tuple[str, list[Gap]]]) -> list[Topic]:
    """The rules for which teams have no test. Nobody gave these answers, so none is listed."""
    by_rule = defaultdict(list)
    for name, gaps in teams:
        for gap in gaps:
            by_rule[gap.finding.rule].append((name, gap))
    topics = []
    for rule, shared in by_rule.items():
        alike = (gap for name, gap in shared)
        gap = min(alike, key=lambda gap: (gap.assignment.id, complexity(gap.finding.call)))
        names = list(dict.fromkeys(name for name, gap in shared))
        topics.append(Topic(gap.assignment, rule.text, gap.finding, names, {}))
    return _most_shared_first(topics)


def _topic(group: dict[str, TeamMistake]) -> Topic:
    """Its example is the simplest of those that most of its teams got wrong."""
    missed_by = Counter(call for mistake in group.values() for call in mistake.wrong_answers)
    call = min(missed_by, key=lambda call: (-missed_by[call], complexity(call), call))
    wrong_answers = {
        name: m.wrong_answers[call] for name, m in group.items() if call in m.wrong_answers
    }
    answers = defaultdict(list)
    for name, wrong in wrong_answers.items():
        answers[wrong.actual].append(name)
    example = next(iter(wrong_answers.values()))
    known = next((mistake.known for mistake in group.values() if mistake.known), None)
    earliest = min((mistake.assignment for mistake in group.values()), key=lambda a: a.id)
    title = known.name if known else _title(example)
    return Topic(earliest, title, example, list(group), dict(answers))


def _title(example: Finding) -> Text:
    """A category's definition, put beside a hand that is none, would read as a claim about it."""
    if example.rule.id != example.actual.replace("_", "-"):
        return example.rule.text
    actual = example.call.answer_kind.say(example.actual)
    return DOES_NOT_FIT.format(actual=actual, rule=example.rule.text)


def _most_shared_first(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-len(topic.teams), topic.assignment.id))
