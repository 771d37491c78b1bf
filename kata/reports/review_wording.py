"""Words a review in the same way for the terminal, the pages and the files."""

from collections.abc import Iterable
from datetime import UTC, datetime

from kata.audit.results import Audit
from kata.reports.audit import NO_GAPS, WRONG_ALREADY
from kata.reports.check import UNCHECKED, example
from kata.reports.encoding import one_line
from kata.reports.progress import line_count
from kata.reports.testrun import LIGHTS, move_counts
from kata.review.account import Account
from kata.review.agenda import Topic
from kata.review.results import Review, Team
from kata.text import Text, _, verbatim

NOTES = _("Also there, and not checked")
AGENDA = _("To discuss")
DIFFERENCES = _("Where the room disagrees")
NO_VERDICT = _("These teams pass the step's examples, none of which settles this.")
DESIGNS = _("Designs to discuss")
SHARED_GAPS = _("Cases that their tests miss")
ACCOUNTS = _("How they got there")

TEAM = _("Team")
GAPS = _("Gaps")
NOT_AUDITED = _("not audited")
SUPPLIED = _("supplied")
CHECKING = _("Being checked")
TITLES = [_("Light"), _("Since green"), _("Hints"), _("Own tests")]
TITLES_WITHOUT_EXAM = [_("Light"), _("Since green"), _("Step"), _("Tests", context="review")]
NO_EXAM = _("Answers were not checked: a light is the team's own tests, as they last ran.")

NO_LIGHTS = _("No light was recorded, so the steps are unknown.")
PACE = _("Cycles: {cycles}. Largest step: {lines}.")
LINES_BEFORE = _("Lines of code from before the history: {count}.")
NEVER_FAILED = _("Tests never seen to fail: {count}.")
OPENED = _("Worked solution: opened before passing {ids}.")
NOT_OPENED = _("Worked solution: not opened early.")
OPENING_UNKNOWN = _("Worked solution: unknown whether opened.")
MOVES = _("Moves: {moves}")


def listed(names: Iterable[str]) -> str:
    return one_line(", ".join(names))


def account_lines(account: Account) -> list[Text]:
    """Return the facts of an account in one line, and its moves, if any, in another."""
    pace = PACE.format(cycles=account.cycles, lines=line_count(account.largest_size))
    facts = [pace if account.lights else NO_LIGHTS]
    counts = {LINES_BEFORE: account.lines_before, NEVER_FAILED: len(account.never_failed)}
    facts += [fact.format(count=count) for fact, count in counts.items() if count]
    if account.opened_early:
        facts.append(OPENED.format(ids=listed(account.opened_early)))
    elif account.has_worked_solution and account.lights:
        facts.append(OPENING_UNKNOWN if account.opened_early is None else NOT_OPENED)
    moves = [MOVES.format(moves=move_counts(account.move_counts))] if account.move_counts else []
    return [verbatim(" ").join(facts), *moves]


def why_no_topics(review: Review) -> Text:
    """Return what stands in place of an empty agenda."""
    if not review.teams:
        return _("Nothing yet: no team has handed in.")
    if any(team.is_checking for team in review.teams):
        return _("Nothing yet: some teams are still being checked.")
    unsure = (team.findings or not team.has_begun or unchecked_note(team) for team in review.teams)
    if not any(unsure):
        return _("No wrong answer was found.")
    return _("Nothing yet, but not every team's answers could be checked.")


def why_no_findings(team: Team) -> Text:
    """Return what stands in place of a checked team's empty list of findings."""
    if team.has_begun and team.design:  # "No findings." would be at odds with those below it.
        return _("No wrong answer was found.")
    return _("No findings.") if team.has_begun else _("There are no answers to check yet.")


def why_no_gaps(teams: list[Team]) -> Text:
    """Return what stands in place of these teams' empty list of gaps."""
    audited = [(team, team.audit) for team in teams if isinstance(team.audit, Audit)]
    if any(team.findings or audit.misses_wrong_answers for team, audit in audited):
        return WRONG_ALREADY
    if len(audited) == len(teams):
        return NO_GAPS
    return _("The audited teams show no gap, but not all were audited.") if audited else NOT_AUDITED


def trouble_of(team: Team) -> Text | None:
    """Return why a team was not checked, or else the first call that it did not answer."""
    unanswered = (finding for _, finding in team.findings if not finding.answered)
    if finding := next(unanswered, None):
        return team.problem or verbatim(" ").join([finding.rule.text, example(finding)])
    return team.problem


def unchecked_note(team: Team) -> Text | None:
    """Return what the team may have written, and neither the check nor a light has seen."""
    if team.progress.is_green_outdated:
        return _("It has changed since its last light, which was green. That is no pass.")
    unchecked = team.result and team.result.unchecked
    return UNCHECKED.format(id=unchecked.id) if unchecked else None


def team_count(topic: Topic) -> Text:
    count = len(topic.teams)
    return _("1 team") if count == 1 else _("{count} teams").format(count=count)


def progress_titles(review: Review) -> list[Text]:
    are_own = {team.progress.is_own for team in review.teams if team.progress.has_history}
    return TITLES_WITHOUT_EXAM if are_own == {True} else TITLES


def progress_cells(team: Team) -> list[Text]:
    progress = team.progress
    hints = str(progress.hints) if progress.has_history else "-"
    light = LIGHTS[progress.light][0] if progress.light else verbatim("-")
    return [
        _("changed", context="light") if progress.is_green_outdated else light,
        since_green(team, datetime.now(UTC)),
        verbatim(one_line(progress.assignment or "-") if progress.is_own else hints),
        verbatim("-" if progress.own_tests is None else str(progress.own_tests)),
    ]


def since_green(team: Team, now: datetime) -> Text:
    """Say how long ago the last green was. With none yet, count from the first light."""
    if (since := team.progress.without_green_since) is None:
        return verbatim("-")
    # Their clock may be ahead of ours.
    minutes = max(int((now - since).total_seconds()) // 60, 0)
    if minutes < 100:
        time = _("{count} min").format(count=minutes)
    elif minutes < 48 * 60:
        time = _("{count} h").format(count=minutes // 60)
    else:
        time = _("{count} d").format(count=minutes // (24 * 60))
    return time if team.progress.last_green else verbatim(">{time}").format(time=time)


def gaps_cell(team: Team) -> Text:
    if team.why_not_audited:
        return NOT_AUDITED
    return verbatim(str(len(team.gaps)) if team.audit else "")
