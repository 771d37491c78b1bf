"""A review as CSV that Japanese Excel opens as it was meant."""

import csv
import io
import re

from kata.course import Assignment
from kata.reports.check import VERDICTS
from kata.reports.encoding import one_line
from kata.reports.review import trouble_of
from kata.reports.room_table import GAPS, SUPPLIED, TEAM, gaps_cell
from kata.review.results import Review, Team
from kata.text import Language, Text, _, plain, verbatim

# Never a bare 1-1, which Excel turns into the first of January.
ASSIGNMENT = _("Assignment {id}")
NOTE = _("First finding")

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)([\d\s/.:,%()$¥e年月日時分-]|{_MONTH})+|true|false", re.I)


def as_csv(review: Review, language: Language) -> bytes:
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
    cell = one_line(cell)
    misread = _FORMULA.match(plain(cell)) or _NUMBER_OR_DATE.fullmatch(plain(cell))
    return f"'{cell}" if misread else cell
