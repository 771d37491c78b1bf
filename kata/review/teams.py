"""Reviews one team's hand-in."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from kata.checker import check
from kata.checker.remembering import Remembered
from kata.course import Assignment
from kata.errors import KataError, system_problem
from kata.review.copies import bare_environment, copy_solution
from kata.review.hand_ins import HandIn
from kata.review.results import Team, Work
from kata.settings import read_settings
from kata.solution.process import Solution
from kata.testrun.suite import run_own_tests
from kata.text import Text
from kata.textfiles import read_text
from kata.workspace.files import SOURCE, name_in, work_files
from kata.workspace.lights import timelines

SOURCE_SHOWN = 100_000


@dataclass(frozen=True)
class Reviewer:
    stage: Assignment | None
    timeout: float
    with_work: bool
    remembered: Remembered = field(default_factory=Remembered)

    def review(self, hand_in: HandIn) -> Team:
        if hand_in.folder is None:
            return Team(hand_in.name, problem=hand_in.problem)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                return self._review(hand_in.name, hand_in.folder, Path(scratch))
            except KataError as error:
                return Team(hand_in.name, problem=_without_path(error.message, Path(scratch)))
            except OSError as error:
                return Team(hand_in.name, problem=system_problem(error, with_path=False))

    def _review(self, name: str, original: Path, scratch: Path) -> Team:
        folder, environment = copy_solution(original, scratch / "check"), bare_environment(scratch)
        settings = read_settings(folder)
        solution = Solution(folder, settings.command, self.timeout, environment)
        result = check(solution, self.stage or settings.stage, remembered=self.remembered)
        if not self.with_work:
            return Team(name, result)
        folder = copy_solution(original, scratch / "tests")
        sources = _sources(folder)
        tests = run_own_tests(folder, settings, self.timeout, environment)
        return Team(name, result, work=Work(tests, timelines(original), sources))


def _sources(folder: Path) -> dict[str, str]:
    """The solution before its tests, up to what a person could read."""
    paths = [path for path in work_files(folder) if path.suffix in SOURCE - {".feature"}]
    sources, room = {}, SOURCE_SHOWN
    for path in sorted(paths, key=lambda path: "test" in name_in(folder, path).lower()):
        try:
            text = read_text(path) if path.stat().st_size <= room else "..."
        except KataError:
            text = path.read_bytes().decode(errors="replace")
        room -= len(text)
        sources[name_in(folder, path)] = text
    return sources


def _without_path(message: Text, scratch: Path) -> Text:
    """The temporary copy's place would tell the facilitator nothing."""
    copy = str(scratch / "check")
    return Text(
        *(m.replace(copy + os.sep, "").replace(copy, ".") for m in (message.en, message.ja))
    )
