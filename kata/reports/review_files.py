"""The files that a review was asked to write."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from kata.history.team import LONGEST_NAME, file_stem
from kata.reports.junit import as_junit
from kata.reports.page import Pages
from kata.reports.spreadsheet import as_csv
from kata.review.results import Review
from kata.text import Language, plain


@dataclass
class ReviewFiles:
    language: Language
    html: Path | None
    csv: Path | None
    junit: Path | None
    feedback: Path | None

    def __post_init__(self) -> None:
        self._pages = Pages(self.language)
        self._file_names: dict[str, str] = {}

    @property
    def has_pages(self) -> bool:
        return bool(self.html or self.feedback)

    @property
    def signal(self) -> Path | None:
        """A page opened from a disk may not read files, but it may load a script."""
        return self.html and self.html.with_name(f".{self.html.name}.js")

    @property
    def places(self) -> set[str]:
        """They may lie among the hand-ins. A folder that holds more than pages is someone's."""
        paths = [self.html, self.signal, self.csv, self.junit]
        if self.feedback and all(path.suffix == ".html" for path in self.feedback.glob("[!.]*")):
            paths.append(self.feedback)
        return {str(path.resolve()) for path in paths if path}

    def contents(self, review: Review, version: str = "") -> Iterator[tuple[Path, bytes]]:
        """With a `version`, the page reloads itself when there is another."""
        if self.html and self.signal and version:
            yield self.html, self._pages.room(review, self.signal.name, version)
            yield self.signal, f'newestVersion("{version}");\n'.encode()
        elif self.html:
            yield self.html, self._pages.room(review)
        for path, render in ((self.junit, as_junit), (self.csv, as_csv)):
            if path:
                yield path, render(review, self.language)

    def feedback_pages(self, review: Review) -> Iterator[tuple[Path, bytes]]:
        if self.feedback:
            for team in review.teams:
                yield self.feedback / self._file_name(team.name), self._pages.feedback(team)

    def _file_name(self, team: str) -> str:
        """Safe on every system, and unique even where case makes no difference."""
        if team not in self._file_names:
            stem = file_stem(re.sub(r"[^\w -]", "_", team)[:LONGEST_NAME].strip() or "_")
            taken = {plain(name).casefold() for name in self._file_names.values()}
            names = chain([f"{stem}.html"], (f"{stem}-{number}.html" for number in count(2)))
            self._file_names[team] = next(n for n in names if plain(n).casefold() not in taken)
        return self._file_names[team]
