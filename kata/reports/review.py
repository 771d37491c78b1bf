"""This report shows a review on the terminal: the table of teams, and then the agenda."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text as Styled

from kata.assignment import Assignment
from kata.checker.results import Verdict
from kata.reports.check import VERDICTS, should_be
from kata.reports.encoding import one_line
from kata.reports.review_wording import (
    ACCOUNTS,
    AGENDA,
    CHECKING,
    DESIGNS,
    DIFFERENCES,
    GAPS,
    NO_EXAM,
    NO_VERDICT,
    NOTES,
    SHARED_GAPS,
    SUPPLIED,
    TEAM,
    account_lines,
    gaps_cell,
    listed,
    progress_cells,
    progress_titles,
    team_count,
    trouble_of,
    unchecked_note,
    why_no_gaps,
    why_no_topics,
)
from kata.reports.screen import Screen, padded
from kata.reports.testrun import LIGHTS
from kata.review.agenda import Topic
from kata.review.designs import DesignTopic, Excerpt, designs_to_discuss
from kata.review.differences import Difference
from kata.review.results import Review, Team
from kata.text import Text, _, verbatim

TOPIC = _("{id}, {teams}: {rule}")
ANSWERED = _("{teams} answered: {answer}")
ABOUT = verbatim("{name}: {what}")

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

NOT_CHECKED = _("not checked: see below")


def show_review(screen: Screen, review: Review) -> None:
    for table in review.tables:
        _show_table(screen, table)
    _show_alike(screen, (said for team in review.teams for said in _troubles(team)))
    if review.notes:
        _show_title(screen, NOTES)
        _show_alike(screen, ((note.name, [note.reason]) for note in review.notes))
    if review.has_exam:
        _show_topics(screen, AGENDA, review.agenda, why_no_topics(review))
    if review.differences:
        _show_differences(screen, review.differences)
    if designs := designs_to_discuss(review.teams):
        _show_designs(screen, designs)
    if review.has_exam and review.audited:
        if_none = why_no_gaps(review.teams)
        _show_topics(screen, SHARED_GAPS, review.shared_gaps, if_none)
    if accounts := [(t.name, account_lines(t.account)) for t in review.teams if t.account]:
        _show_title(screen, ACCOUNTS)
        _show_alike(screen, accounts)


def _troubles(team: Team) -> list[tuple[str, list[Text]]]:
    troubles = trouble_of(team) or team.why_not_audited, unchecked_note(team)
    return [(team.name, [trouble]) for trouble in troubles if trouble]


def _show_title(screen: Screen, title: Text) -> None:
    screen.say()
    screen.say(title, "bold")


def _show_alike(screen: Screen, said: Iterable[tuple[str, list[Text]]]) -> None:
    """Show each name with the lines that are said of it. Names share lines that are the same."""
    names = defaultdict(list)
    for name, lines in said:
        names[tuple(lines)].append(name)
    for (first, *rest), alike in names.items():
        screen.row("- ", "", ABOUT.format(name=listed(alike), what=first))
        for line in rest:
            screen.say(line, indent=2)


def _show_topics(screen: Screen, title: Text, topics: list[Topic], if_none: Text) -> None:
    _show_title(screen, title)
    for number, topic in enumerate(topics, start=1):
        heading = TOPIC.format(id=topic.assignment.id, teams=team_count(topic), rule=topic.title)
        screen.row(f"{number}. ", "bold", heading)
        screen.say(should_be(topic.example), "cyan", indent=3)
        for answer, names in topic.answers.items():
            said = topic.example.call.answer_kind.say(answer)
            screen.say(ANSWERED.format(teams=listed(names), answer=said), indent=3)
        answering = {name for names in topic.answers.values() for name in names}
        if others := [name for name in topic.teams if name not in answering]:
            screen.say(listed(others), "dim", indent=3)
    if not topics:
        screen.say(if_none)


def _show_differences(screen: Screen, differences: list[Difference]) -> None:
    _show_title(screen, DIFFERENCES)
    screen.say(NO_VERDICT, "dim")
    for number, each in enumerate(differences, start=1):
        screen.row(f"{number}. ", "bold", ABOUT.format(name=each.assignment.id, what=each.call))
        for answer, names in each.answers.items():
            said = each.call.answer_kind.say(answer)
            screen.say(ANSWERED.format(teams=listed(names), answer=said), indent=3)


def _show_designs(screen: Screen, designs: list[DesignTopic]) -> None:
    _show_title(screen, DESIGNS)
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
    opening = excerpt.text.split("\n")[:LINES_SHOWN]
    lines = [excerpt.team, f"{excerpt.file}:{excerpt.line}", *opening]
    team, place, *code = (f"{one_line(line)}\n" for line in lines)
    return Styled.assemble((team, "bold"), (place, "cyan"), *code)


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
    screen.say("  ".join(legend) if review.has_exam else NO_EXAM, "dim")
    if checking := [team.name for team in review.teams if team.is_checking]:
        screen.say(f"{screen.words(CHECKING)}: {listed(checking)}", "dim")


def _show_track(screen: Screen, review: Review, assignments: list[Assignment]) -> None:
    is_later_track = bool(assignments and assignments[0].parent)
    ids = [assignment.id for assignment in assignments]
    teams = [team for team in review.by_need if not is_later_track or team.stages.keys() & ids]
    with_progress = review.has_history and not is_later_track
    extras = progress_titles(review) * with_progress + [GAPS] * review.audited
    titles = [*map(one_line, ids), *map(screen.words, extras)]
    # A title of two words takes two lines.
    halves = [title.rpartition(" ") for title in titles]
    heads = [[(half[line], "bold") for half in halves] for line in (0, 2)]
    rows = [_cells(screen, team, ids, with_progress, review.audited) for team in teams]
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
    screen: Screen, team: Team, ids: list[str], with_progress: bool, audited: bool
) -> list[Cell]:
    cells = [_mark(team, id) for id in ids]
    if with_progress:
        light, *rest = map(screen.words, progress_cells(team))
        shown = None if team.progress.is_green_outdated else team.progress.light
        colour = LIGHTS[shown][1] if shown else ""
        cells += [(light, f"bold {colour}"), *((text, "") for text in rest)]
    return cells + [(screen.words(gaps_cell(team)), "")] * audited


def _mark(team: Team, id: str) -> Cell:
    """Return the short form of a team's verdict, and its style."""
    if team.was_given(id):
        return SUPPLIED_MARK, "dim"
    stage = team.stages.get(id)
    if stage is None:
        return (UNKNOWN_MARK, "bold red") if team.problem and not team.result else ("", "")
    return MARKS.get(stage.verdict, UNFINISHED_MARK), VERDICTS[stage.verdict][1]
