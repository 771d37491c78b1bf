"""A review is written to the files that were asked for: pages, CSV and JUnit XML.

There is one page for the room and one of feedback for each team. None needs a network.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_for_filename
from pygments.util import ClassNotFound

from cardgames.calls import cards_in, compares_hands
from cardgames.course.material import worked_code
from kata.assignment import Assignment
from kata.checker.results import StageResult, Verdict
from kata.history.team import LONGEST_NAME, file_stem
from kata.reports import progress, replay_page, testrun
from kata.reports.audit import unnoticed
from kata.reports.check import VERDICTS, cases, example
from kata.reports.encoding import inert, one_line
from kata.reports.review import (
    ACCOUNTS,
    AGENDA,
    CHECKING,
    DESIGNS,
    GAPS,
    NO_ORACLE,
    NOT_AUDITED,
    NOTES,
    OWN_TITLES,
    SHARED_GAPS,
    SUPPLIED,
    TEAM,
    account_lines,
    gaps_cell,
    progress_cells,
    progress_titles,
    team_count,
    trouble_of,
    unchecked_note,
    why_no_findings,
    why_no_gaps,
    why_no_topics,
)
from kata.review.designs import designs_to_discuss, specification
from kata.review.results import Review, Team
from kata.text import Language, Text, _, plain, verbatim

# Never a bare 1-1, which Excel turns into the first of January.
ASSIGNMENT = _("Assignment {id}")
NOTE = _("First finding")

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)([\d\s/.:,%()$¥e年月日時分-]|{_MONTH})+|true|false", re.I)

# Not started is a failure, not a skip, so that the report agrees with the exit code.
ELEMENTS = {
    Verdict.NOT_STARTED: "failure",
    Verdict.UNFINISHED: "failure",
    Verdict.WRONG: "failure",
    Verdict.CRASHED: "error",
    Verdict.TIMED_OUT: "error",
}

WORDS = {
    "title": _("Review"),
    "team": TEAM,
    "no_oracle": NO_ORACLE,
    "supplied": SUPPLIED,
    "checking": CHECKING,
    "notes": NOTES,
    "agenda": AGENDA,
    "designs": DESIGNS,
    "design": _("Worth refactoring"),
    "specification": _("The tests as a specification"),
    "gaps": GAPS,
    "not_audited": NOT_AUDITED,
    "shared_gaps": SHARED_GAPS,
    "passed_by": _("Teams that passed"),
    "expected": _("Right answer"),
    "actual": _("Answer given"),
    "versus": _("vs"),
    "own_tests": _("The team's tests"),
    "all_tests": _("Tests, with those supplied"),
    "lights": replay_page.TITLE,
    "account": ACCOUNTS,
    "never_failed": _("The tests never seen to fail"),
    "cycles": _("Cycles"),
    "worked": _("The worked solution"),
    "top": _("Back to the table"),
    "back": _("Back"),
    "previous": _("Previous"),
    "next": _("Next"),
    "present": _("One hand a screen"),
    "how_to_reveal": _("Space or →: the answer, then the next hand"),
    "compare": _("Source, side by side"),
    "choose": _("Choose a team"),
    "show_worked": _("Show the worked solution"),
}
# Colours make a listing about eight times as large.
MOST_COLOURED = 30_000
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(style="xcode")


@dataclass
class ReviewFiles:
    """This knows where a review's files go and what each holds. The caller writes them."""

    language: Language
    html: Path | None
    csv: Path | None
    junit: Path | None
    feedback: Path | None

    def __post_init__(self) -> None:
        self._pages = ReviewPages(self.language)
        self._file_names: dict[str, str] = {}

    @property
    def has_pages(self) -> bool:
        return bool(self.html or self.feedback)

    @property
    def signal(self) -> Path | None:
        """Return the path of the script that tells an open page of a newer version.

        A page opened from a disk may not read files, but it may load a script.
        """
        return self.html and self.html.with_name(f".{self.html.name}.js")

    @property
    def places(self) -> set[str]:
        """Return our own paths, so that none is taken for a hand-in.

        A feedback folder that holds more than pages is some team's.
        """
        paths = [self.html, self.signal, self.csv, self.junit]
        if self.feedback and all(path.suffix == ".html" for path in self.feedback.glob("[!.]*")):
            paths.append(self.feedback)
        return {str(path.resolve()) for path in paths if path}

    def contents(self, review: Review, version: str = "") -> Iterator[tuple[Path, bytes]]:
        """Yield each file's path and bytes. With a `version`, the page reloads at the next one."""
        if self.html and self.signal and version:
            yield self.html, self._pages.room(review, self.signal.name, version)
            yield self.signal, f'newestVersion("{version}");\n'.encode()
        elif self.html:
            yield self.html, self._pages.room(review)
        for path, render in ((self.junit, _as_junit), (self.csv, _as_csv)):
            if path:
                yield path, render(review, self.language)

    def feedback_pages(self, review: Review) -> Iterator[tuple[Path, bytes]]:
        if self.feedback:
            for team in review.teams:
                yield self.feedback / self._file_name(team.name), self._pages.feedback(team)

    def _file_name(self, team: str) -> str:
        """Return the name that the team's zip has, made unique even if case is ignored."""
        if team not in self._file_names:
            stem = file_stem(one_line(team)[:LONGEST_NAME].strip() or "_")
            taken = {plain(name).casefold() for name in self._file_names.values()}
            names = chain([f"{stem}.html"], (f"{stem}-{number}.html" for number in count(2)))
            self._file_names[team] = next(n for n in names if plain(n).casefold() not in taken)
        return self._file_names[team]


def _as_csv(review: Review, language: Language) -> bytes:
    """Return the table of teams as CSV that Japanese Excel opens as it was meant."""
    assignments = review.assignments
    headings = [TEAM, *(ASSIGNMENT.format(id=assignment.id) for assignment in assignments)]
    headings += [_("Note") if review.is_own else NOTE, *[GAPS] * review.audited]
    # They come last, so that a mixed room's other columns stay where they were.
    own_titles = OWN_TITLES if review.tables[-1].is_own else []
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(heading[language] for heading in headings + own_titles)
    for team in review.teams:
        verdicts = (_verdict(team, assignment)[language] for assignment in assignments)
        row = [_as_text(team.name), *verdicts, _as_text(_note(team)[language])]
        row += [gaps_cell(team)[language]] * review.audited
        if team.progress.is_own:
            light, since, _step, tests = (cell[language] for cell in progress_cells(team))
            row += [light, since, _as_text(team.progress.step or ""), tests]
        else:
            row += [""] * len(own_titles)
        table.writerow(row)
    # Without the BOM, Japanese Excel reads the file as cp932.
    return text.getvalue().encode("utf-8-sig")


def _verdict(team: Team, assignment: Assignment) -> Text:
    if team.was_given(assignment):
        return SUPPLIED
    if team.problem and not team.result:
        return _("not checked")
    stage = team.stages.get(assignment)
    return VERDICTS[stage.verdict][0] if stage else verbatim("")


def _note(team: Team) -> Text:
    if team.progress.is_own:
        return team.problem or unchecked_note(team) or NO_ORACLE
    first = trouble_of(team) or next((f.rule.text for _, f in team.findings), None)
    return verbatim(" ").join(filter(None, [first, unchecked_note(team)]))


def _as_text(cell: str) -> str:
    """Keep Excel from reading a cell as a formula, a number or a date."""
    cell = one_line(cell)
    misread = _FORMULA.match(plain(cell)) or _NUMBER_OR_DATE.fullmatch(plain(cell))
    return f"'{cell}" if misread else cell


def _as_junit(review: Review, language: Language) -> bytes:
    """Return JUnit XML, with a suite for each team and a case for each assignment."""
    root = Element("testsuites", name="kata review")
    root.extend([_counted(_suite(team, language)) for team in review.teams])
    indent(_counted(root))
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _suite(team: Team, language: Language) -> Element:
    name = one_line(team.name)
    suite = Element("testsuite", name=name)
    if team.problem:
        case = SubElement(suite, "testcase", classname=name, name="hand-in")
        SubElement(case, "error", message=one_line(team.problem[language]))
    elif team.progress.is_own:
        step = one_line(team.progress.step or "light")
        case = SubElement(suite, "testcase", classname=name, name=step)
        if changed := unchecked_note(team):
            SubElement(case, "failure", message=changed[language])
        elif not team.passed:
            SubElement(case, "failure", message=team.progress.light or "no light")
        SubElement(case, "system-out").text = NO_ORACLE[language]
    for assignment, stage in team.stages.items():
        case = SubElement(suite, "testcase", classname=name, name=assignment.heading[language])
        if stage.verdict is not Verdict.PASSED:
            case.append(_outcome(stage, language))
    return suite


def _outcome(stage: StageResult, language: Language) -> Element:
    message = VERDICTS[stage.verdict][0][language]
    outcome = Element(ELEMENTS[stage.verdict], type=stage.verdict.value, message=message)
    lines = (f"{f.rule.text[language]}\n{example(f)[language]}" for f in stage.findings)
    outcome.text = inert("\n".join(lines))
    return outcome


def _counted(parent: Element) -> Element:
    """Give an element its totals of tests, failures and errors, and return it."""
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        parent.set(attribute, str(len(list(parent.iter(tag)))))
    return parent


class ReviewPages:
    """This renders the pages, and keeps each team's part until that team changes."""

    def __init__(self, language: Language) -> None:
        self._templates = _templates(language)
        self._parts: dict[str, tuple[Team, Markup]] = {}

    def room(self, review: Review, signal: str | None = None, version: str = "") -> bytes:
        """Return the room's page. While open, it asks the script `signal` for a newer version."""
        parts = [self._part(team) for team in review.teams]
        return self._page("review", review=review, parts=parts, signal=signal, version=version)

    def feedback(self, team: Team) -> bytes:
        return self._page("feedback", team=team)

    def _part(self, team: Team) -> Markup:
        if team.name not in self._parts or self._parts[team.name][0] != team:
            self._parts[team.name] = team, Markup(self._render("review-team.html.jinja", team=team))
        return self._parts[team.name][1]

    def _page(self, name: str, **values: object) -> bytes:
        script = self._render("review.js")
        allowed = Markup(replay_page.allowed_scripts(script))
        page = self._render(f"{name}.html.jinja", script=Markup(script), allowed=allowed, **values)
        return page.encode()

    def _render(self, name: str, **values: object) -> str:
        return self._templates.get_template(name).render(values)


def _templates(language: Language) -> jinja2.Environment:
    return replay_page.templates(
        language,
        colours=Markup(_FORMATTER.get_style_defs(".highlight")),  # type: ignore[no-untyped-call]
        words=WORDS,
        verdicts=VERDICTS,
        initials=testrun.INITIALS,
        account_lines=account_lines,
        cases=cases,
        example=example,
        unchecked_note=unchecked_note,
        counts=testrun.counts,
        facts=progress.facts,
        team_count=team_count,
        gaps_cell=gaps_cell,
        progress_cells=progress_cells,
        progress_titles=progress_titles,
        own_titles=OWN_TITLES,
        unnoticed=unnoticed,
        why_no_topics=why_no_topics,
        why_no_findings=why_no_findings,
        why_no_gaps=why_no_gaps,
        cards_in=cards_in,
        compares_hands=compares_hands,
        worked_code=worked_code,
        designs_to_discuss=designs_to_discuss,
        specification=specification,
        coloured=_coloured,
        listings=_listings,
        address=_address,
        packed=lambda frames: Markup(replay_page.packed_replay(frames, language)),
    )


def _address(name: str, kind: str = "team") -> str:
    """Return an anchor. It comes from a name, since rows and slides move as teams arrive."""
    return f"{kind}-" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]


def _listings(sources: dict[str, str]) -> dict[str, Markup]:
    """Return each source file as HTML, in colour until there is too much of it."""
    listings, room = {}, MOST_COLOURED
    for name, source in sources.items():
        if source.strip():
            room -= len(source)
            text = inert(source.replace("\r\n", "\n"))
            listings[name] = _coloured(name, text) if room > 0 else Markup("<pre>%s</pre>") % text
    return listings


def _coloured(name: str, source: str, first_line: int = 1) -> Markup:
    try:
        lexer = get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    # Pygments escapes the source.
    return Markup(
        highlight(inert(source), lexer, HtmlFormatter(linenos="inline", linenostart=first_line))
    )
