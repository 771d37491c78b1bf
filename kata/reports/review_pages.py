"""Renders a review's pages: one for the room, and one of feedback for each team.

None needs a network.
"""

import hashlib
from collections.abc import Mapping
from functools import cache

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_for_filename
from pygments.util import ClassNotFound

from kata.coach.specification import specification
from kata.reports import progress, replay_page, review_wording, testrun
from kata.reports.audit import unnoticed
from kata.reports.check import VERDICTS, cases, example
from kata.reports.encoding import inert
from kata.review.designs import designs_to_discuss
from kata.review.results import Review, Team
from kata.text import Language

# Colours make a listing about eight times as large.
MOST_COLOURED = 30_000
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(style="xcode")


class ReviewPages:
    """This renders the pages, and keeps each team's part until that team changes."""

    def __init__(self, language: Language) -> None:
        self._templates = _templates(language)
        self._parts: dict[str, tuple[Team, Markup]] = {}

    def room(self, review: Review, signal: str | None = None, version: str = "") -> bytes:
        """Return the room's page. While open, it asks the script `signal` for a newer version."""
        parts = [self._part(team) for team in review.teams]
        values = {"review": review, "parts": parts, "signal": signal, "version": version}
        return self._page("review.html.jinja", review.teams, values)

    def feedback(self, team: Team) -> bytes:
        return self._page("feedback.html.jinja", [team], {"team": team})

    def _part(self, team: Team) -> Markup:
        if team.name not in self._parts or self._parts[team.name][0] != team:
            self._parts[team.name] = team, Markup(self._render("review-team.html.jinja", team=team))
        return self._parts[team.name][1]

    def _page(self, name: str, teams: list[Team], values: Mapping[str, object]) -> bytes:
        script = self._render("review.js")
        allowed = Markup(replay_page.allowed_scripts(script))
        head = {"script": Markup(script), "allowed": allowed, "styles": _styles(teams)}
        return self._render(name, **head, **values).encode()

    def _render(self, name: str, **values: object) -> str:
        return self._templates.get_template(name).render(values)


@cache
def _templates(language: Language) -> jinja2.Environment:
    return replay_page.templates(
        language,
        wording=review_wording,
        verdicts=VERDICTS,
        initials=testrun.INITIALS,
        cases=cases,
        example=example,
        counts=testrun.counts,
        facts=progress.facts,
        unnoticed=unnoticed,
        designs_to_discuss=designs_to_discuss,
        specification=specification,
        coloured=_coloured,
        listings=_listings,
        address=_address,
        packed=lambda frames: Markup(replay_page.packed_replay(frames, language)),
    )


def _styles(teams: list[Team]) -> Markup:
    """Return the CSS for source code, and for the calls that these teams' exercises draw."""
    assignments = (each for team in teams if team.target for each in team.target.lineage)
    drawn = {function.css for each in assignments for function in each.functions}
    colours = _FORMATTER.get_style_defs(".highlight")  # type: ignore[no-untyped-call]
    return Markup("\n".join([*sorted(drawn), colours]))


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
