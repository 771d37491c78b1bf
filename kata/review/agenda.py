"""Works out what the room should discuss: one topic for each mistake, the most shared first.

Two teams make the same mistake if the gallery gives both one name. Mistakes that it does not know
are the same if they break one rule with mostly the same wrong answers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from kata.adapter.call import Call
from kata.adapter.kinds import CategoryName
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

# Breaking one of these is the same mistake, whatever the answers were.
ONE_WAY_TO_BREAK = (ORDER, SYMBOLS, REVERSED)
# The share of answers that must agree. Another mistake of either team can put some right.
MOSTLY = 0.75

DOES_NOT_FIT = _("Taken for {actual}, though this rule does not fit: {rule}")


@dataclass(frozen=True)
class TeamMistake:
    """One cause of a team's wrong answers. It is `known` if the gallery has a name for it."""

    assignment: Assignment
    finding: Finding
    wrong_answers: dict[Call, Finding]
    known: Mistake | None

    @property
    def identity(self) -> object:
        """Return what stays the same in each assignment that the mistake spoils."""
        return self.known.name if self.known else self.broken_rule

    @property
    def broken_rule(self) -> object:
        """Return the rule, and where each size of hand is a game of its own, which game."""
        call = self.finding.call
        is_about_hands = call.compares_hands or isinstance(call.answer_kind, CategoryName)
        if is_about_hands and not self._is_told_by_its_rule:
            return self.finding.rule, (call.function, len(call.arguments[0]))
        return self.finding.rule, None

    def is_like(self, other: "TeamMistake") -> bool:
        if self.known and other.known:
            return self.known.id == other.known.id
        if self.broken_rule != other.broken_rule:
            return False
        return self._is_told_by_its_rule or self._answers_like(other)

    @property
    def _is_told_by_its_rule(self) -> bool:
        return self.finding.rule in ONE_WAY_TO_BREAK or self.finding.causes is None

    def _answers_like(self, other: "TeamMistake") -> bool:
        """Compare the cases that both samples reach, but for those that other mistakes spoil."""
        both = (self, other)
        reach = min(max(map(lot, each.finding.sample or each.wrong_answers)) for each in both)
        spoilt = {call for each in both for call in each.finding.sample.keys() - each.wrong_answers}
        sampled = {call for each in both for call in each.finding.sample if lot(call) <= reach}
        ours, theirs = self.finding.sample, other.finding.sample
        alike = [ours.get(call) == theirs.get(call) for call in sampled - spoilt]
        return bool(alike) and sum(alike) >= MOSTLY * len(alike)


def _mistakes_in(result: CheckResult) -> list[TeamMistake]:
    """Return a team's mistakes, each once however many assignments it spoils."""
    begun = [stage for stage in result.stages if stage.verdict is not Verdict.NOT_STARTED]
    by_stage = {stage.assignment: list(_mistakes_at(stage)) for stage in begun}
    for earlier, later in pairwise(by_stage):
        if exam_for(earlier).is_superseded and later.parent is earlier:
            lasting = {mistake.identity for mistake in by_stage[later]}
            by_stage[earlier] = [m for m in by_stage[earlier] if m.identity in lasting]
    first: dict[object, TeamMistake] = {}
    broken_rules: set[object] = set()
    for mistakes in by_stage.values():
        for mistake in mistakes:
            if mistake.known or mistake.broken_rule not in broken_rules:
                first.setdefault(mistake.identity, mistake)
        broken_rules |= {mistake.broken_rule for mistake in mistakes}
    return list(first.values())


def _mistakes_at(stage: StageResult) -> Iterator[TeamMistake]:
    # A crash is for its own team to look into, not for the room.
    for finding in (finding for finding in stage.findings if finding.answered):
        unexamined = [Cause({finding.call: finding})]
        for cause in unexamined if finding.causes is None else finding.causes:
            assignment = cause.mistake.assignment if cause.mistake else stage.assignment
            yield TeamMistake(assignment, finding, cause.wrong_answers, cause.mistake)


@dataclass(frozen=True)
class Topic:
    """One thing to discuss, with the teams that it concerns and an example."""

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
    """Return a topic for each mistake that any of these teams made."""
    groups: list[dict[str, TeamMistake]] = []
    for name, result in teams:
        for mistake in _mistakes_in(result):
            alike = (g for g in groups if name not in g and any(map(mistake.is_like, g.values())))
            if group := next(alike, None):
                group[name] = mistake
            else:
                groups.append({name: mistake})
    return _most_shared_first(map(_topic, groups))


def shared_gaps(teams: Iterable[tuple[str, list[Gap]]]) -> list[Topic]:
    """Return a topic for each rule that teams have no test for. It lists no answers."""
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
    """Make a topic whose example is the simplest of those that most of its teams got wrong."""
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
    """Return the broken rule, worded so that it does not read as a claim about the example."""
    if example.rule.id != example.actual.replace("_", "-"):
        return example.rule.text
    actual = example.call.answer_kind.say(example.actual)
    return DOES_NOT_FIT.format(actual=actual, rule=example.rule.text)


def _most_shared_first(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-len(topic.teams), topic.assignment.id))
