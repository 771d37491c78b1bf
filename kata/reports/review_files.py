"""A review is written to the files that were asked for: pages, CSV and JUnit XML."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kata.checker.results import StageResult, Verdict
from kata.course import Assignment
from kata.history.team import LONGEST_NAME, file_stem
from kata.reports.check import VERDICTS, example
from kata.reports.encoding import inert, one_line
from kata.reports.review import GAPS, SUPPLIED, TEAM, gaps_cell, trouble_of
from kata.reports.review_page import ReviewPages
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
    Verdict.WRONG: "failure",
    Verdict.CRASHED: "error",
    Verdict.TIMED_OUT: "error",
}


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
        """Return a name that is safe on every system, and unique even if case is ignored."""
        if team not in self._file_names:
            stem = file_stem(re.sub(r"[^\w -]", "_", team)[:LONGEST_NAME].strip() or "_")
            taken = {plain(name).casefold() for name in self._file_names.values()}
            names = chain([f"{stem}.html"], (f"{stem}-{number}.html" for number in count(2)))
            self._file_names[team] = next(n for n in names if plain(n).casefold() not in taken)
        return self._file_names[team]


def _as_csv(review: Review, language: Language) -> bytes:
    """Return the table of teams as CSV that Japanese Excel opens as it was meant."""
    assignments = review.assignments
    headings = [TEAM, *(ASSIGNMENT.format(id=assignment.id) for assignment in assignments), NOTE]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(heading[language] for heading in headings + [GAPS] * review.audited)
    for team in review.teams:
        verdicts = (_verdict(team, assignment)[language] for assignment in assignments)
        row = [_as_text(team.name), *verdicts, _as_text(_note(team)[language])]
        table.writerow(row + [gaps_cell(team)[language]] * review.audited)
    # Without the BOM, Japanese Excel reads the file as cp932.
    return text.getvalue().encode("utf-8-sig")


def _verdict(team: Team, assignment: Assignment) -> Text:
    if team.was_given(assignment):
        return SUPPLIED
    stage = team.stages.get(assignment)
    return VERDICTS[stage.verdict][0] if stage else verbatim("")


def _note(team: Team) -> Text:
    return trouble_of(team) or next((f.rule.text for _, f in team.findings), verbatim(""))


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
