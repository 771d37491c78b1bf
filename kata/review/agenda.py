"""Works out what the room should discuss: one topic for one call, the most shared first.

A topic names a mistake only if the answers of all its teams are that mistake's. Otherwise it gives
the rule, and claims no cause. Spellings come last, as one topic.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kata.adapter.call import Call, complexity
from kata.assignment import Assignment
from kata.audit.results import Gap
from kata.checker.results import Cause, CheckResult, Finding
from kata.exam import Case
from kata.text import Text, _

DOES_NOT_FIT = _('This hand was wrongly called "{actual}". {rule}')
SPELLINGS = _("These answers are not written as the assignment asks.")


@dataclass(frozen=True, kw_only=True)
class TeamMistake(Cause):
    """A cause of wrong answers, with the team that gave them."""

    team: str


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
    """Return the topics for the mistakes that these teams made."""
    mistakes = [
        TeamMistake(**vars(each), team=name) for name, result in teams for each in result.causes
    ]
    spellings = [mistake for mistake in mistakes if mistake.is_about_spelling]
    left = [mistake for mistake in mistakes if not mistake.is_about_spelling]
    topics = []
    while left:
        call = _most_missed(left)
        topics.append(_topic(call, [mistake for mistake in left if call in mistake.wrong_answers]))
        left = [mistake for mistake in left if call not in mistake.wrong_answers]
    last = [_topic(_most_missed(spellings), spellings)] if spellings else []
    return _most_shared_first(topics) + last


def shared_gaps(teams: Iterable[tuple[str, list[Gap]]]) -> list[Topic]:
    """Return a topic for each rule of which teams' tests miss a case. It lists no answers."""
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


def _most_missed(mistakes: list[TeamMistake]) -> Call:
    """Return the simplest of the calls that the most of these mistakes spoil."""
    missed = Counter(call for mistake in mistakes for call in mistake.wrong_answers)
    return min(
        missed, key=lambda call: (-missed[call], complexity(call), call.name, call.arguments)
    )


def _topic(call: Call, mistakes: list[TeamMistake]) -> Topic:
    """Make the topic of one call, under a heading that is true of all these mistakes."""
    shown = [mistake for mistake in mistakes if call in mistake.wrong_answers]
    answers = defaultdict(list)
    for team, wrong in {mistake.team: mistake.wrong_answers[call] for mistake in shown}.items():
        answers[wrong.actual].append(team)
    # The latest assignment's rules are the ones that fit every answer.
    latest = max(shown, key=lambda mistake: mistake.assignment.id)
    example = latest.wrong_answers[call]
    names = {mistake.name for mistake in mistakes}
    rules = {_rule_broken(mistake, call) for mistake in mistakes}
    if len(names) == 1 and latest.name:
        title = latest.name
    elif len(rules) == 1:
        (title,) = rules
    elif latest.is_about_spelling:
        title = SPELLINGS
    else:  # They break different rules, so give the one that leads to the right answer.
        right = example.expected
        rule = latest.assignment.exam.rule_broken(Case(call, right), right)
        example, title = replace(example, rule=rule), rule.text
    teams = list(dict.fromkeys(mistake.team for mistake in mistakes))
    return Topic(latest.assignment, title, example, teams, dict(answers))


def _rule_broken(mistake: TeamMistake, call: Call) -> Text:
    """Return the broken rule, worded so that it does not read as a claim about the example."""
    wrong = mistake.wrong_answers.get(call) or next(iter(mistake.wrong_answers.values()))
    if not wrong.rule.defines(wrong.actual):
        return wrong.rule.text
    actual = wrong.call.answer_kind.say(wrong.actual)
    return DOES_NOT_FIT.format(actual=actual, rule=wrong.rule.text)


def _most_shared_first(topics: Iterable[Topic]) -> list[Topic]:
    """Sort the topics. One about the form of an answer comes after those about rules."""
    return sorted(
        topics, key=lambda t: (t.example.rule.id == "answer-type", -len(t.teams), t.assignment.id)
    )
