"""A review becomes one page that needs no network, and a page of feedback for each team."""

import hashlib

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_for_filename
from pygments.util import ClassNotFound

from kata.checker.shrinking import cards_in
from kata.course.material import worked_code
from kata.reports import audit, check, log, replay_page, testrun
from kata.reports import review as terminal
from kata.reports.encoding import inert
from kata.reports.replay_page import templates
from kata.review.results import Review, Team
from kata.text import Language, _

WORDS = {
    "title": _("Review"),
    "team": terminal.TEAM,
    "progress": terminal.PROGRESS_TITLES,
    "supplied": terminal.SUPPLIED,
    "checking": terminal.CHECKING,
    "notes": terminal.NOTES,
    "agenda": terminal.AGENDA,
    "nothing_shared": terminal.NOTHING_SHARED,
    "gaps": terminal.GAPS,
    "not_audited": terminal.NOT_AUDITED,
    "shared_gaps": terminal.SHARED_GAPS,
    "no_gaps": audit.NO_GAPS,
    "passed_by": _("Teams that passed"),
    "expected": _("Right answer"),
    "actual": _("Answer given"),
    "versus": _("vs"),
    "no_findings": _("No findings."),
    "own_tests": _("The team's tests"),
    "all_tests": _("Tests, with those supplied"),
    "lights": replay_page.TITLE,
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
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(linenos="inline", style="xcode")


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
    return templates(
        language,
        colours=Markup(_FORMATTER.get_style_defs(".highlight")),  # type: ignore[no-untyped-call]
        words=WORDS,
        verdicts=check.VERDICTS,
        initials=testrun.INITIALS,
        cases=check.cases,
        example=check.example,
        counts=testrun.counts,
        facts=log.facts,
        team_count=terminal.team_count,
        gaps_cell=terminal.gaps_cell,
        progress_cells=terminal.progress_cells,
        unnoticed=audit.unnoticed,
        cards_in=cards_in,
        worked_code=worked_code,
        listings=_listings,
        address=_address,
        packed=lambda frames: Markup(replay_page.packed_replay(frames, language)),
    )


def _address(name: str) -> str:
    """Return a team's anchor. It comes from the name, since rows move as teams arrive."""
    return "team-" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]


def _listings(sources: dict[str, str]) -> dict[str, Markup]:
    """Return each source file as HTML, in colour until there is too much of it."""
    listings, room = {}, MOST_COLOURED
    for name, source in sources.items():
        if source.strip():
            room -= len(source)
            text = inert(source.replace("\r\n", "\n"))
            listings[name] = _coloured(name, text) if room > 0 else Markup("<pre>%s</pre>") % text
    return listings


def _coloured(name: str, source: str) -> Markup:
    try:
        lexer = get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    # Pygments escapes the source.
    return Markup(highlight(source, lexer, _FORMATTER))
