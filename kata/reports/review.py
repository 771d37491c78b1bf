"""This report shows a review on the terminal: the table of teams, and then the agenda."""

from collections import defaultdict
from datetime import UTC, datetime
from itertools import groupby

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text as Styled

from kata.assignment import Assignment
from kata.audit.results import Audit
from kata.checker.results import Verdict
from kata.reports.audit import NO_GAPS, WRONG_ALREADY
from kata.reports.check import UNCHECKED, VERDICTS, example, should_be
from kata.reports.encoding import one_line
from kata.reports.progress import line_count
from kata.reports.screen import Screen, padded
from kata.reports.testrun import LIGHTS, move_counts
from kata.review.account import Account
from kata.review.agenda import Topic
from kata.review.designs import DesignTopic, Excerpt, designs_to_discuss
from kata.review.results import Review, Team
from kata.text import Text, _, verbatim

NOTES = _("Also there, and not checked")
AGENDA = _("To discuss")
DESIGNS = _("Designs to discuss")
SHARED_GAPS = _("Cases that their tests miss")
TOPIC = _("{id}, {teams}: {rule}")
ANSWERED = _("{teams} answered: {answer}")
ABOUT_TEAM = verbatim("{name}: {what}")

ACCOUNTS = _("How they got there")
WAY_UNKNOWN = _("No light was recorded, so the steps are unknown.")
STEPS = _("Cycles: {cycles}. Largest step: {lines}.")
LINES_BEFORE = _("Lines of code from before the history: {count}.")
NEVER_FAILED = _("Tests never seen to fail: {count}.")
OPENED = _("Worked solution: opened before passing {ids}.")
NOT_OPENED = _("Worked solution: not opened early.")
OPENING_UNKNOWN = _("Worked solution: unknown whether opened.")
MOVES = _("Moves: {moves}")

Cell = tuple[str, str]

WIDEST_NAME = 28
# The page has room for the rest.
LINES_SHOWN = 6
MARKS = {
    Verdict.PASSED: "ok",
    Verdict.WRONG: "NG",
    Verdict.CRASHED: "ERR",
    Verdict.TIMED_OUT: "T/O",
    Verdict.NOT_STARTED: "--",
}
SUPPLIED_MARK = "sup"
UNFINISHED_MARK = ".."
UNKNOWN_MARK = "?"

TEAM = _("Team")
NOT_CHECKED = _("not checked: see below")
GAPS = _("Gaps")
NOT_AUDITED = _("not audited")
SUPPLIED = _("supplied")
CHANGED = _("changed", context="light")
CHANGED_SINCE = _("It has changed since its last light, which was green. That is no pass.")
CHECKING = _("Being checked")
PROGRESS_TITLES = [_("Light"), _("Since green"), _("Hints"), _("Own tests")]
OWN_TITLES = [_("Light"), _("Since green"), _("Step"), _("Tests", context="review")]
NO_ORACLE = _("Answers were not checked: a light is the team's own tests, as they last ran.")


def show_review(screen: Screen, review: Review) -> None:
    for table in review.tables:
        _show_table(screen, table)
    troubled = defaultdict(list)
    for team in review.teams:
        for what in filter(None, [trouble_of(team) or team.why_not_audited, unchecked_note(team)]):
            troubled[what].append(team.name)
    for what, names in troubled.items():
        screen.row("- ", "", ABOUT_TEAM.format(name=one_line(", ".join(names)), what=what))
    if review.notes:
        screen.say()
        screen.say(NOTES, "bold")
    for reason, names in review.unchecked.items():
        screen.row("- ", "", ABOUT_TEAM.format(name=one_line(", ".join(names)), what=reason))
    if not review.is_own:
        _show_topics(screen, AGENDA, review.agenda, why_no_topics(review))
    if designs := designs_to_discuss(review.teams):
        _show_designs(screen, designs)
    if review.audited and not review.is_own:
        _show_topics(screen, SHARED_GAPS, review.shared_gaps, why_no_gaps(review.teams))
    show_accounts(screen, review.teams)


def show_accounts(screen: Screen, teams: list[Team]) -> None:
    """Show how each team got there. Teams of which the same is said share their lines."""
    names = defaultdict(list)
    for team in teams:
        if team.account:
            names[tuple(account_lines(team.account))].append(one_line(team.name))
    if names:
        screen.say()
        screen.say(ACCOUNTS, "bold")
    for (facts, *moves), alike in names.items():
        screen.row("- ", "", ABOUT_TEAM.format(name=", ".join(alike), what=facts))
        for line in moves:
            screen.say(line, indent=2)


def account_lines(account: Account) -> list[Text]:
    """Return the facts of an account in one line, and its moves, if any, in another."""
    steps = STEPS.format(cycles=account.cycles, lines=line_count(account.largest_step))
    facts = [steps if account.lights else WAY_UNKNOWN]
    counts = {LINES_BEFORE: account.lines_before, NEVER_FAILED: len(account.never_failed)}
    facts += [fact.format(count=count) for fact, count in counts.items() if count]
    if account.opened_early:
        facts.append(OPENED.format(ids=one_line(", ".join(account.opened_early))))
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


def _show_topics(screen: Screen, title: Text, topics: list[Topic], if_none: Text) -> None:
    screen.say()
    screen.say(title, "bold")
    for number, topic in enumerate(topics, start=1):
        heading = TOPIC.format(id=topic.assignment.id, teams=team_count(topic), rule=topic.title)
        screen.row(f"{number}. ", "bold", heading)
        screen.say(should_be(topic.example), "cyan", indent=3)
        for answer, names in topic.answers.items():
            said = topic.example.call.answer_kind.say(answer)
            screen.say(ANSWERED.format(teams=one_line(", ".join(names)), answer=said), indent=3)
        answering = {name for names in topic.answers.values() for name in names}
        if others := [name for name in topic.teams if name not in answering]:
            screen.say(one_line(", ".join(others)), "dim", indent=3)
    if not topics:
        screen.say(if_none)


def _show_designs(screen: Screen, designs: list[DesignTopic]) -> None:
    screen.say()
    screen.say(DESIGNS, "bold")
    for number, topic in enumerate(designs, start=1):
        screen.row(f"{number}. ", "bold", topic.finding.message)
        beside = Table.grid(padding=(0, 0, 0, 3), pad_edge=True, expand=True)
        sides = [_opening(side) for side in (topic.excerpts[0], topic.other) if side]
        for _side in sides:
            beside.add_column(ratio=1, no_wrap=True)
        beside.add_row(*sides)
        screen.console.print(beside)


def _opening(excerpt: Excerpt) -> Styled:
    """Return whose code it is and where, above its first lines."""
    lines = [
        excerpt.team,
        f"{excerpt.file}:{excerpt.line}",
        *excerpt.text.split("\n")[:LINES_SHOWN],
    ]
    team, place, *code = (f"{one_line(line)}\n" for line in lines)
    return Styled.assemble((team, "bold"), (place, "cyan"), *code)


def trouble_of(team: Team) -> Text | None:
    """Return why a team was not checked, or else the first call that it did not answer."""
    unanswered = (finding for _, finding in team.findings if not finding.answered)
    if finding := next(unanswered, None):
        return team.problem or verbatim(" ").join([finding.rule.text, example(finding)])
    return team.problem


def unchecked_note(team: Team) -> Text | None:
    """Return what the team may have written, and neither the check nor a light has seen."""
    if team.progress.is_green_outdated:
        return CHANGED_SINCE
    unchecked = team.result and team.result.unchecked
    return UNCHECKED.format(id=unchecked.id) if unchecked else None


def team_count(topic: Topic) -> Text:
    count = len(topic.teams)
    return _("1 team") if count == 1 else _("{count} teams").format(count=count)


def _show_table(screen: Screen, review: Review) -> None:
    """Show a table for each track, with the teams that most need the facilitator first."""
    tracks = [list(on_track) for _track, on_track in groupby(review.assignments, lambda a: a.track)]
    for assignments in tracks or [[]]:
        _show_track(screen, review, assignments)
    legend = [f"{mark} {screen.words(VERDICTS[verdict][0])}" for verdict, mark in MARKS.items()]
    if any(assignment.aim.keeps_answers for assignment in review.assignments):
        legend.append(f"{UNFINISHED_MARK} {screen.words(VERDICTS[Verdict.UNFINISHED][0])}")
    if any(team.progress.supplied for team in review.teams):
        legend.append(f"{SUPPLIED_MARK} {screen.words(SUPPLIED)}")
    if any(team.problem and team.progress.has_history for team in review.teams):
        legend.append(f"{UNKNOWN_MARK} {screen.words(NOT_CHECKED)}")
    screen.say(NO_ORACLE if review.is_own else "  ".join(legend), "dim")
    if checking := [team.name for team in review.teams if team.is_checking]:
        screen.say(f"{screen.words(CHECKING)}: {one_line(', '.join(checking))}", "dim")


def progress_titles(review: Review) -> list[Text]:
    return OWN_TITLES if review.is_own else PROGRESS_TITLES


def progress_cells(team: Team) -> list[Text]:
    progress = team.progress
    hints = str(progress.hints) if progress.has_history else "-"
    light = LIGHTS[progress.light][0] if progress.light else verbatim("-")
    return [
        CHANGED if progress.is_green_outdated else light,
        since_green(team, datetime.now(UTC)),
        verbatim(one_line(progress.step or "-") if progress.is_own else hints),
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


def _show_track(screen: Screen, review: Review, assignments: list[Assignment]) -> None:
    is_later_track = bool(assignments and assignments[0].parent)
    teams = [t for t in review.by_need if not is_later_track or t.stages.keys() & set(assignments)]
    with_progress = review.has_history and not is_later_track
    titles = [assignment.id for assignment in assignments]
    titles += map(screen.words, progress_titles(review) * with_progress + [GAPS] * review.audited)
    # A title of two words takes two lines.
    halves = [title.rpartition(" ") for title in titles]
    heads = [[(half[line], "bold") for half in halves] for line in (0, 2)]
    rows = [_cells(screen, team, assignments, with_progress, review.audited) for team in teams]
    widths = [max(cell_len(text) for text, _style in c) for c in zip(*heads, *rows, strict=True)]
    names = ["", screen.words(TEAM), *(one_line(team.name) for team in teams)]
    room = max(screen.console.width - sum(widths) - len(widths) - 1, cell_len(names[1]))
    width = min(max(map(cell_len, names)), WIDEST_NAME, room)
    for name, cells, team in zip(names, heads + rows, [None, None, *teams], strict=True):
        if cell_len(name) > width:  # Never cut: long names often differ only at the end.
            screen.say(name)
        line = Styled(
            padded(name if cell_len(name) <= width else "", width), "" if team else "bold"
        )
        if team and team.problem and not (team.result or team.progress.has_history):
            line.append(f" {screen.words(NOT_CHECKED)}", "bold red")
        else:
            for (text, style), cell_width in zip(cells, widths, strict=True):
                line.append(f" {padded(text, cell_width)}", style)
        line.rstrip()
        if line:
            screen.console.print(line, soft_wrap=True)
    screen.say()


def _cells(
    screen: Screen, team: Team, assignments: list[Assignment], with_progress: bool, audited: bool
) -> list[Cell]:
    cells = [_mark(team, assignment) for assignment in assignments]
    if with_progress:
        light, *rest = map(screen.words, progress_cells(team))
        shown = None if team.progress.is_green_outdated else team.progress.light
        colour = LIGHTS[shown][1] if shown else ""
        cells += [(light, f"bold {colour}"), *((text, "") for text in rest)]
    return cells + [(screen.words(gaps_cell(team)), "")] * audited


def _mark(team: Team, assignment: Assignment) -> Cell:
    """Return the short form of a team's verdict, and its style."""
    if team.was_given(assignment):
        return SUPPLIED_MARK, "dim"
    stage = team.stages.get(assignment)
    if stage is None:
        return (UNKNOWN_MARK, "bold red") if team.problem and not team.result else ("", "")
    return MARKS.get(stage.verdict, UNFINISHED_MARK), VERDICTS[stage.verdict][1]
