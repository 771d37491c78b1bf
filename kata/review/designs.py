"""Chooses the designs that a room should discuss.

It works on text alone, so it runs nobody's code, and serves any language.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath
from textwrap import dedent

from kata.coach.design import DesignFinding
from kata.project.files import FileKind, kinds_of
from kata.review.results import Team

MOST_DESIGNS = 3
# So that a large room costs no more than a small one.
MOST_FILES_SEARCHED = 20
# The number of lines that are shown of the code to compare with.
SCREENFUL = 24
OPENING = 9
# A last statement, a closing brace, and the blank lines after them.
LONGEST_TAIL = 4

# A test is compared with a test, and code never with an adapter.
ROLES = FileKind.TEST | FileKind.ADAPTER
LINE_END = re.compile(r"\r\n?|\n")
OUTER = re.compile(r"( {0,4}|\t)\S")
# The parts of a name count one by one, so that `isFlush` resembles `is_flush`.
WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}|[^\x00-\x7f]+")


@dataclass(frozen=True)
class Excerpt:
    """Some lines of one team's file. The first of them is number `line`."""

    team: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class DesignTopic:
    """One team's finding with its code, and another team's code that has no such finding."""

    finding: DesignFinding
    excerpts: list[Excerpt]
    other: Excerpt | None


def designs_to_discuss(teams: list[Team]) -> list[DesignTopic]:
    """Return a few topics, of as many kinds and teams as there are, the most shared kind first."""
    sharing = Counter(kind for team in teams for kind in {each.kind for each in team.design})
    left = [(team, finding) for team in teams for finding in team.design]
    topics: list[DesignTopic] = []

    def staleness(candidate: tuple[Team, DesignFinding]) -> tuple[int, ...]:
        team, finding = candidate
        of_kind = sum(topic.finding.kind == finding.kind for topic in topics)
        of_team = sum(topic.excerpts[0].team == team.name for topic in topics)
        return of_kind, of_team, -sharing[finding.kind], team.design.index(finding)

    while left and len(topics) < MOST_DESIGNS:
        team, finding = min(left, key=staleness)
        topics.append(_topic(team, finding, teams))
        # A team's second finding of a kind, or the same one in a copy, makes no new discussion.
        left = [
            (t, f) for t, f in left if f.kind != finding.kind or (t is not team and f != finding)
        ]
    return topics


def _topic(team: Team, finding: DesignFinding, teams: list[Team]) -> DesignTopic:
    # A finding about a name has one line, but the name is judged by what follows it.
    last_line = finding.last_line + (OPENING if finding.last_line == finding.line else 0)
    places = filter(None, [(finding.file, finding.line, last_line), finding.copy])
    excerpts = [
        _excerpt(
            team, file, _start_of_copy(team.code[file], first) if finding.copy else first, last
        )
        for file, first, last in places
    ]
    if finding.kind == "dead-code":  # Where another team uses the same code, it teaches nothing.
        return DesignTopic(finding, excerpts, None)
    # An earlier assignment's code has less to do, and a later one's would give away what is coming.
    peers = [t for t in teams if t.assignment == team.assignment]
    peers = [t for t in peers if (t.result or t).passed]
    peers = [t for t in peers if all(each.kind != finding.kind for each in t.design)]
    return DesignTopic(finding, excerpts, _most_similar(excerpts[0], peers))


def _most_similar(shown: Excerpt, teams: list[Team]) -> Excerpt | None:
    """Return the screenful of these teams' own code that has the most words of `shown`."""
    files = [
        (team, file)
        for team in sorted(teams, key=lambda team: len(team.design))
        for file in team.code
        if file in team.own_files and kinds_of(file) & ROLES == kinds_of(shown.file) & ROLES
        if PurePath(file).suffix == PurePath(shown.file).suffix
    ]
    candidates = (
        _excerpt(team, file, line, line + SCREENFUL - 1)
        for team, file in files[:MOST_FILES_SEARCHED]
        for line in _paragraph_starts(team.code[file])
    )
    words = _words(shown.text)

    def likeness(excerpt: Excerpt) -> tuple[int, int]:
        """Count the shared words, first of the opening paragraph, since that is what is seen."""
        first_paragraph = excerpt.text.partition("\n\n")[0]
        return len(words & _words(first_paragraph)), len(words & _words(excerpt.text))

    return max(candidates, key=likeness, default=None)


def _start_of_copy(source: str, line: int) -> int:
    """Skip the end of the function above a copy, which lizard includes if it too is alike."""
    return next((n for n in _paragraph_starts(source) if line <= n <= line + LONGEST_TAIL), line)


def _paragraph_starts(source: str) -> list[int]:
    """Return the numbers of the lines that follow a blank one, and are not deep in a function."""
    pairs = enumerate(pairwise(["", *LINE_END.split(source)]), start=1)
    return [number for number, (above, line) in pairs if OUTER.match(line) and not above.strip()]


def _excerpt(team: Team, file: str, line: int, last_line: int) -> Excerpt:
    lines = LINE_END.split(team.code[file])[line - 1 : last_line]
    return Excerpt(team.name, file, line, dedent("\n".join(lines)).rstrip())


def _words(source: str) -> set[str]:
    return {word.lower() for word in WORD.findall(source)}
