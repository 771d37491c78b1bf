"""Works out what the room should discuss: one topic for one hand, the most shared first.

A topic names a mistake only if the answers of all its teams are that mistake's. Otherwise it gives
the rule, and claims no cause. Spellings come last, as one topic.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from cardgames.course import Assignment
from cardgames.course.mistakes import Mistake
from kata.adapter.call import Call
from kata.audit.results import Gap
from kata.checker.diagnosis import UNSTEADY
from kata.checker.exam import Case, exam_for
from kata.checker.results import Cause, CheckResult, Finding, Verdict
from kata.checker.shrinking import complexity
from kata.text import Text, _

# A function that breaks more rules than this in unknown ways is for its own team to look into.
MOST_UNNAMED = 3

DOES_NOT_FIT = _('This hand was wrongly called "{actual}". {rule}')
SPELLINGS = _("These answers are not written as the assignment asks.")


@dataclass(frozen=True)
class TeamMistake:
    """Wrong answers of one team that belong together. It is `known` if the gallery names it."""

    team: str
    assignment: Assignment
    wrong_answers: dict[Call, Finding]
    known: Mistake | None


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
    mistakes = [mistake for name, result in teams for mistake in _mistakes_of(name, result)]
    spellings = list(filter(_is_a_spelling, mistakes))
    left = [mistake for mistake in mistakes if not _is_a_spelling(mistake)]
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


def _mistakes_of(team: str, result: CheckResult) -> Iterator[TeamMistake]:
    """Yield a team's mistakes, each once however many assignments it spoils."""
    begun = [stage for stage in result.stages if stage.verdict is not Verdict.NOT_STARTED]
    asked_again = {stage.assignment.parent for stage in begun}
    said: set[object] = set()
    unnamed: Counter[str] = Counter()
    for stage in begun:
        exam = exam_for(stage.assignment)
        for cause in () if exam.is_superseded and stage.assignment in asked_again else stage.causes:
            first, known = cause.wrong_answers[0], cause.mistake
            rule = first.rule if first.rule in UNSTEADY else (first.rule, exam.function, exam.size)
            is_new = (known.name if known else rule) not in said
            said |= {rule, known and known.name}
            unnamed[first.call.function] += is_new and not known
            if is_new and (known or not exam.size or unnamed[first.call.function] <= MOST_UNNAMED):
                yield _placed(team, stage.assignment, cause)


def _placed(team: str, assignment: Assignment, cause: Cause) -> TeamMistake:
    """Put a cause under the assignment that teaches its rule, with hands whose answers last."""
    wrong_answers = cause.wrong_answers
    superseded = (a for a in assignment.lineage[-2:] if exam_for(a).is_superseded)
    if cause.mistake:
        assignment = cause.mistake.assignment
    elif earlier := next(superseded, None):
        exam = exam_for(earlier)
        cases = {wrong.call: exam.worked_case(wrong.call) for wrong in wrong_answers}
        own = [
            wrong
            for wrong in wrong_answers
            if (case := cases[wrong.call]).expected == wrong.expected
            and wrong.rule in exam.suspects(case, wrong.actual)
        ]
        assignment = earlier if own else earlier.children[0]
        wrong_answers = [w for w in own if cases[w.call].is_settled] or own or wrong_answers
    by_call = {wrong.call: wrong for wrong in wrong_answers}
    return TeamMistake(team, assignment, by_call, cause.mistake)


def _is_a_spelling(mistake: TeamMistake) -> bool:
    return exam_for(mistake.assignment).is_about_spelling


def _most_missed(mistakes: list[TeamMistake]) -> Call:
    """Return the simplest of the calls that the most of these mistakes spoil."""
    missed = Counter(call for mistake in mistakes for call in mistake.wrong_answers)
    return min(missed, key=lambda call: (-missed[call], complexity(call), call))


def _topic(call: Call, mistakes: list[TeamMistake]) -> Topic:
    """Make the topic of one call, under a heading that is true of all these mistakes."""
    shown = [mistake for mistake in mistakes if call in mistake.wrong_answers]
    answers = defaultdict(list)
    for team, wrong in {mistake.team: mistake.wrong_answers[call] for mistake in shown}.items():
        answers[wrong.actual].append(team)
    # The latest assignment's rules are the ones that fit every answer.
    latest = max(shown, key=lambda mistake: mistake.assignment.id)
    example = latest.wrong_answers[call]
    names = {mistake.known and mistake.known.name for mistake in mistakes}
    rules = {_rule_broken(mistake, call) for mistake in mistakes}
    if len(names) == 1 and latest.known:
        title = latest.known.name
    elif len(rules) == 1:
        (title,) = rules
    elif _is_a_spelling(latest):
        title = SPELLINGS
    else:  # They break different rules, so give the one that leads to the right answer.
        right = example.expected
        rule = exam_for(latest.assignment).rule_broken(Case(call, right), right)
        example, title = replace(example, rule=rule), rule.text
    teams = list(dict.fromkeys(mistake.team for mistake in mistakes))
    return Topic(latest.assignment, title, example, teams, dict(answers))


def _rule_broken(mistake: TeamMistake, call: Call) -> Text:
    """Return the broken rule, worded so that it does not read as a claim about the example."""
    wrong = mistake.wrong_answers.get(call) or next(iter(mistake.wrong_answers.values()))
    if wrong.rule.id != wrong.actual.replace("_", "-"):
        return wrong.rule.text
    actual = wrong.call.answer_kind.say(wrong.actual)
    return DOES_NOT_FIT.format(actual=actual, rule=wrong.rule.text)


def _most_shared_first(topics: Iterable[Topic]) -> list[Topic]:
    """Sort the topics. One about the form of an answer comes after those about rules."""
    return sorted(
        topics, key=lambda t: (t.example.rule.id == "answer-type", -len(t.teams), t.assignment.id)
    )
