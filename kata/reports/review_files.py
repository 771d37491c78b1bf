"""A review is written to the files that were asked for: pages, CSV and JUnit XML."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from kata.checker.results import StageResult, Verdict
from kata.history.team import LONGEST_NAME, file_stem
from kata.reports.check import VERDICTS, example
from kata.reports.encoding import inert, one_line
from kata.reports.review_pages import ReviewPages
from kata.reports.review_wording import (
    GAPS,
    NO_EXAM,
    SUPPLIED,
    TEAM,
    TITLES_WITHOUT_EXAM,
    gaps_cell,
    progress_cells,
    trouble_of,
    unchecked_note,
)
from kata.review.results import Review, Team
from kata.text import Language, Text, _, plain, verbatim

# Never a bare 1-1, which Excel turns into the first of January.
ASSIGNMENT = _("Assignment {id}")

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)([\d\s/.:,%()$¥e年月日時分-]|{_MONTH})+|true|false", re.I)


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
    ids = [assignment.id for assignment in review.assignments]
    headings = [TEAM, *(ASSIGNMENT.format(id=one_line(id)) for id in ids)]
    headings += [_("First finding") if review.has_exam else _("Note"), *[GAPS] * review.audited]
    # They come last, so that a mixed room's other columns stay where they were.
    light_titles = [] if review.tables[-1].has_exam else TITLES_WITHOUT_EXAM
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(heading[language] for heading in headings + light_titles)
    for team in review.teams:
        verdicts = (_verdict(team, id)[language] for id in ids)
        row = [_as_text(team.name), *verdicts, _as_text(_note(team)[language])]
        row += [gaps_cell(team)[language]] * review.audited
        if team.progress.has_exam:
            row += [""] * len(light_titles)
        else:
            light, since, _assignment, tests = (cell[language] for cell in progress_cells(team))
            row += [light, since, _as_text(team.progress.assignment or ""), tests]
        table.writerow(row)
    # Without the BOM, Japanese Excel reads the file as cp932.
    return text.getvalue().encode("utf-8-sig")


def _verdict(team: Team, id: str) -> Text:
    if team.was_given(id):
        return SUPPLIED
    if team.problem and not team.result:
        return _("not checked")
    stage = team.stages.get(id)
    return VERDICTS[stage.verdict][0] if stage else verbatim("")


def _note(team: Team) -> Text:
    if not team.progress.has_exam:
        return team.problem or unchecked_note(team) or NO_EXAM
    first = trouble_of(team) or next((f.rule.text for _, f in team.findings), None)
    return verbatim(" ").join(filter(None, [first, unchecked_note(team)]))


def _as_text(cell: str) -> str:
    """Keep Excel from reading a cell as a formula, a number or a date."""
    cell = one_line(cell)
    misread = _FORMULA.match(plain(cell)) or _NUMBER_OR_DATE.fullmatch(plain(cell))
    return f"'{cell}" if misread else cell


def _as_junit(review: Review, language: Language) -> bytes:
    """Return JUnit XML, with a suite for each team and a case for each assignment."""
    report, document = JUnitXml("kata review"), io.BytesIO()
    # Not `add_testsuite`, which would merge two teams whose names read alike.
    report.extend(_suite(team, language) for team in review.teams)  # type: ignore[no-untyped-call]
    report.update_statistics()  # type: ignore[no-untyped-call]
    report.write(document, pretty=True)
    return document.getvalue()


def _suite(team: Team, language: Language) -> TestSuite:
    name = one_line(team.name)
    suite = TestSuite(name)
    if team.problem:
        case = TestCase("hand-in", name)
        case.result = [Error(one_line(team.problem[language]))]
        suite.add_testcase(case)
    elif not team.progress.has_exam:
        case = TestCase(one_line(team.progress.assignment or "light"), name)
        if changed := unchecked_note(team):
            case.result = [Failure(changed[language])]
        elif not team.passed:
            case.result = [Failure(team.progress.light or "no light")]
        case.system_out = NO_EXAM[language]
        suite.add_testcase(case)
    for stage in team.stages.values():
        case = TestCase(one_line(stage.assignment.heading[language]), name)
        if stage.verdict is not Verdict.PASSED:
            case.result = [_outcome(stage, language)]
        suite.add_testcase(case)
    return suite


def _outcome(stage: StageResult, language: Language) -> Error | Failure:
    # Not started is a failure, not a skip, so that the report agrees with the exit code.
    kind = Error if stage.verdict in (Verdict.CRASHED, Verdict.TIMED_OUT) else Failure
    outcome = kind(VERDICTS[stage.verdict][0][language], stage.verdict.value)
    lines = (f"{f.rule.text[language]}\n{example(f)[language]}" for f in stage.findings)
    outcome.text = inert("\n".join(lines))
    return outcome
