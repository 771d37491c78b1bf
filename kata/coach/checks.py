"""Compares what two versions of the tests check, in any language.

A check is a line of a test that asserts or holds values, a row of a table, or a line of an
approved file. It is known by its values, so it stays the same when it is renamed, moved,
reformatted or put through a helper.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import NamedTuple

from kata.coach.tokens import Line, lines_in, shape_of, values_in
from kata.project.files import FileKind, is_kind, is_test, tests_in

APPROVED = re.compile(r"\.(approved|verified)\.|\.(snap|golden)$")
# These are matched against a line's tokens, joined by spaces.
ASSERTION = re.compile(
    r"(?i:\b(assert|refute|must_|wont_|verify|expect_)\w*|\bassertions\b)|\b(t Error|t Fatal)"
    r"|\b([Ee]xpect|[Ss]hould(Be|Equal|_not)?|raises|is_expected|REQUIRE|CHECK)\b|^require [A-Z]"
)
SKIP = re.compile(
    r"^(pytest mark |pytest |unittest |self |t |it |test |describe |this )?"
    r"(skip|skipif|skipTest|Skip|Skipf|SkipNow|xfail|expectedFailure|pending|Disabled|[Ii]gnore"
    r'|xit|xtest|xdescribe|markTestSkipped)( "|$| (reason|True|strict))'
    r'|\bSkip = "|= pytest mark (skip|xfail)|^def (x_?|skip_|disabled_|ignore_)test'
)
HELPER = re.compile(r"(async |static )*(def|func|function|fun|private) (?![Tt]est)")
# With pytest-describe, a function in such a block is a test, unless it is private or a fixture.
DESCRIBE = re.compile(r"def describe_")
# A string that follows one of these is a title or a message, and no part of an example.
BEFORE_PROSE = re.compile(
    r"x?(it|test|describe)|context|specify|todo|fun|DisplayName|Run|(Error|Fatal)f?|id|name"
)
NEGATION = re.compile(r"not|!=*|[<>]=?|refute\w*|\w*(False|Falsy|Not|_not|not_)\w*|false")
# "3♠ 3♥" holds the same pieces as ("♠", "3") and ("♥", "3").
PIECE = re.compile(r"[^\W_]+|[^\w\s\".]")


@dataclass(frozen=True)
class Checks:
    """The checks are all that some test files hold, with what supports them."""

    lines: Counter[Line] = field(default_factory=Counter)
    helpers: Counter[Line] = field(default_factory=Counter)
    skips: Counter[Line] = field(default_factory=Counter)


def holds_checks(name: str) -> bool:
    is_data = is_kind(name, FileKind.DATA) and ".received." not in name
    return bool(APPROVED.search(name)) or (
        is_test(name) and (is_data or is_kind(name, FileKind.CODE))
    )


def checks_in(files: Mapping[str, bytes], names: Iterable[str]) -> Checks:
    checks = Checks()
    for each in (_checks_in_file(name, files.get(name, b"")) for name in names):
        checks.lines.update(each.lines)
        checks.helpers.update(each.helpers)
        checks.skips.update(each.skips)
    return checks


@lru_cache(maxsize=4096)  # Most test files stay the same from light to light.
def _checks_in_file(name: str, source: bytes) -> Checks:
    if not is_kind(name, FileKind.CODE):
        rows = source.decode(errors="replace").splitlines()
        return Checks(Counter((f'"{row}',) for row in rows if row.strip()))
    checks, helper_indent, previous, is_described = Checks(), None, "", False
    for indent, written in lines_in(name, source):
        line, text, opens_a_description, opens_a_helper, is_a_skip, is_a_check = _read(written)
        is_described = opens_a_description or (is_described and indent > 0)
        if helper_indent is None or indent <= helper_indent:
            is_a_helper = opens_a_helper and not _is_marked_as_a_test(text, previous, is_described)
            helper_indent = indent if is_a_helper else None
        if is_a_skip:
            checks.skips[line] += 1
        elif helper_indent is not None:
            checks.helpers[line] += 1
        elif is_a_check:
            checks.lines[line] += 1
        previous = text
    is_named_as_tests = is_test(own_name := PurePath(name).name) and own_name != "conftest.py"
    if not (is_named_as_tests or _assertions(checks.lines) or tests_in(name, source)):
        return Checks(helpers=checks.lines + checks.helpers, skips=checks.skips)
    return checks


class _Reading(NamedTuple):
    """A reading is what one line shows by itself."""

    without_prose: Line
    text: str
    opens_a_description: bool
    opens_a_helper: bool
    is_a_skip: bool
    is_a_check: bool


@lru_cache(maxsize=16_384)  # A file that has changed still has nearly all its lines.
def _read(written: Line) -> _Reading:
    line, text = _without_prose(written), " ".join(written)
    return _Reading(
        line,
        text,
        opens_a_description=bool(DESCRIBE.match(text)),
        opens_a_helper=bool(HELPER.match(text)),
        is_a_skip=bool(SKIP.search(text)),
        is_a_check=bool(values_in(line)) or _asserts(line),
    )


def _is_marked_as_a_test(text: str, previous: str, is_described: bool) -> bool:
    is_public = not text.startswith("def _") and "fixture" not in previous
    return previous.split(" ")[0].endswith("Test") or (is_described and is_public)


@dataclass(frozen=True)
class CheckChanges:
    """The changes say which checks were added, changed, set aside or removed."""

    before: Checks
    after: Checks

    @cached_property
    def new(self) -> list[Line]:
        return list((self.after.lines - self.before.lines).elements())

    @cached_property
    def lost(self) -> list[Line]:
        return list((self.before.lines - self.after.lines).elements())

    @property
    def new_example(self) -> list[Line]:
        """Return the new lines. One row of a table comes with the equation that follows it."""
        if len(self.new) != 1 or _asserts(self.new[0]):
            return self.new
        lines = list(self.after.lines)
        assertion = next(filter(_asserts, lines[lines.index(self.new[0]) :]), ())
        return self.new if _verdicts([assertion]) else [*self.new, assertion]

    @property
    def set_aside(self) -> int:
        """Return how many more tests are skipped. It is negative if some were brought back."""
        return self.after.skips.total() - self.before.skips.total()

    @cached_property
    def are_added(self) -> bool:
        if self.set_aside or not self.lost:
            return self.set_aside < 0 or (bool(self.new) and not self.set_aside)
        has_more = _assertions(self.new) > _assertions(self.lost)
        has_more_rows = len(self.new) > len(self.lost) and not self.are_removed
        return self._has_new_values and (has_more or (has_more_rows and not _assertions(self.new)))

    @cached_property
    def are_removed(self) -> bool:
        """Say whether an example is gone, with no row or other line to stand for it."""
        if self.new:
            return bool(_pieces(self.lost) - _pieces([*self.new, *self.after.helpers]))
        remaining = self.after.lines + self.after.helpers
        rows = [row for line in remaining if (row := _pieces([line]))]
        examples = (_pieces([line]) for line in self.lost if line not in remaining)
        # A long line has an example's few values by chance.
        return not all(
            any(each <= row and len(row) <= 2 * len(each) for row in rows) for each in examples
        )

    @cached_property
    def are_changed(self) -> bool:
        """Say whether a check is still there, with another value or the opposite verdict."""
        by_values = {values_in(line) for line in self.new}
        gone = {_but_one_value(line) for line in self.lost if values_in(line) not in by_values}
        come = {each for line in self.new for each in _but_one_value(line)}
        has_other_value = any(come.intersection(each) for each in gone)
        is_like_for_like = len(self.new) == len(self.lost) and not self._has_new_values
        is_reversed = is_like_for_like and _verdicts(self.new) != _verdicts(self.lost)
        return has_other_value or (is_reversed and self.before.helpers == self.after.helpers)

    @cached_property
    def are_kept(self) -> bool:
        """Say whether the tests check what they did, no more and no less."""
        if self.are_added or self.are_changed or self.are_removed or self.set_aside:
            return False
        if not self.lost:  # A helper may supply the rows of a table.
            return _pieces(self.before.helpers) == _pieces(self.after.helpers)
        is_reordered = Counter(map(shape_of, self.new)) == Counter(map(shape_of, self.lost))
        has_more = _assertions(self.new) > _assertions(self.lost)
        return not (self._has_new_values or has_more or is_reordered)

    @property
    def _has_new_values(self) -> bool:
        helpers = [*self.before.helpers, *self.after.helpers]
        return bool(_pieces(self.new) - _pieces([*self.lost, *helpers]))


def _without_prose(line: Line) -> Line:
    pairs = zip(("", *line), line, strict=False)
    return tuple(t for last, t in pairs if not (t[0] == '"' and BEFORE_PROSE.fullmatch(last)))


def _asserts(line: Line) -> bool:
    return bool(ASSERTION.search(" ".join(shape_of(line))))


def _assertions(lines: Iterable[Line]) -> int:
    return sum(map(_asserts, lines))


def _verdicts(lines: Iterable[Line]) -> list[str]:
    return sorted(token for line in lines for token in line if NEGATION.fullmatch(token))


def _pieces(lines: Iterable[Line]) -> set[str]:
    values = (value.lower() for line in lines for value in values_in(line))
    return {each for value in values for each in PIECE.findall(value)} - {"true", "false"}


def _but_one_value(line: Line) -> tuple[Line, ...]:
    """Return the line once for each of its values, with that one blanked."""
    places = (place for place, token in enumerate(shape_of(line)) if not token)
    return tuple((*line[:place], "", *line[place + 1 :]) for place in places)
