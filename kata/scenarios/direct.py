"""Reads a workspace's scenarios as goals, which need no pytest while kata's steps are all it has.

Whatever could make pytest-bdd run them otherwise, such as @skip or a hook, leaves them all to it.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from pytest_bdd.parser import Step

from kata.errors import KataError
from kata.goals import Goal
from kata.goals.adapter import Adapter, cause_of
from kata.process.import_path import PYTEST_SETTINGS
from kata.project.files import is_link, is_project, is_tooling
from kata.scenarios import is_feature
from kata.scenarios.features import FeatureError, Row, read_feature, rows
from kata.scenarios.rewording import advice_on_wording
from kata.scenarios.steps import Steps
from kata.text import Text, verbatim
from kata.textfiles import read_text

FEATURES = "features"
# The line that every workspace has, unless an indented line continues it.
OUR_OPTIONS = re.compile(r"addopts = -p kata\.scenarios\.plugin\s*?(\n(?=\S)|\Z)")
SETTINGS_THAT_MATTER = re.compile(r"addopts|norecursedirs|filterwarnings|usefixtures")
# Hooks and plugins, and the path, hold for the whole run wherever their conftest.py is.
REACHES_EVERYWHERE = re.compile(r"pytest_|sys\.path|environ")
# pytest-bdd makes a mark of each tag. pytest acts on these, and refuses one that begins with _.
ONLY_A_LABEL = re.compile(r"(?!_|(skip|skipif|xfail|parametrize|usefixtures|filterwarnings)$)\w+")


class ScenarioGoal(Goal):
    """A scenario, or a row of an outline, all of whose steps are the exercise's."""

    def __init__(self, file: str, row: Row, steps: Steps) -> None:
        self.source, self.name, self.key = file, f"{file}::{row.name}", f"{file}::{row.key}"
        self._row, self._steps = row, steps
        self._phrases = [steps.worded_like(step.name) for step in row.steps]
        self._current: Step = row.steps[0]

    @property
    def needs_pytest(self) -> bool:
        has_a_mark = not all(map(ONLY_A_LABEL.fullmatch, self._row.tags))
        return has_a_mark or any(len(found) != 1 for found in self._phrases)

    def attempt(self, adapter: Adapter) -> None:
        given: dict[str, object] = {"kata_adapter": adapter}
        for step, (phrase,) in zip(self._row.steps, self._phrases, strict=True):
            self._current = step
            self._steps.take(phrase, step.name, given)

    def explain(self, error: BaseException, folder: Path) -> Text:
        cause, advice = cause_of(error, folder), self._steps.advice_for(error, folder)
        if isinstance(error, KataError) and not advice:
            advice = advice_on_wording(self._steps, self._row, self._current, folder)
        return verbatim(self._row.failure(self.source, self._current, error, cause, advice))


def read_goals(folder: Path, steps: Steps) -> list[ScenarioGoal] | None:
    """Return a goal for each scenario in the folder, or None if pytest-bdd must run them."""
    goals = []
    try:
        if _has_own_settings(folder):
            return None
        for path in sorted(_files_in(folder), key=lambda path: path.parts):
            file = path.relative_to(folder).as_posix()
            if _needs_pytest(path, file):
                return None
            if is_feature(path):
                goals += [ScenarioGoal(file, row, steps) for row in rows(read_feature(path))]
    except (FeatureError, KataError, OSError):  # pytest says what is wrong, and runs the rest.
        return None
    return None if any(goal.needs_pytest for goal in goals) else goals


def _has_own_settings(folder: Path) -> bool:
    texts = (read_text(folder / name) for name in PYTEST_SETTINGS if (folder / name).is_file())
    return any(SETTINGS_THAT_MATTER.search(OUR_OPTIONS.sub("", text)) for text in texts)


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files that pytest would look at, and each link to a folder."""
    for parent, folders, names in os.walk(folder):
        inside = [Path(parent, name) for name in folders if not name.startswith(".")]
        yield from filter(is_link, inside)
        folders[:] = [path.name for path in inside if not (is_tooling(path) or is_project(path))]
        yield from (Path(parent, name) for name in names)


def _needs_pytest(path: Path, file: str) -> bool:
    is_among_features = file.startswith(f"{FEATURES}/")
    if path.name == "conftest.py":
        applies = is_among_features or file == path.name
        return applies or bool(REACHES_EVERYWHERE.search(read_text(path)))
    return path.is_dir() or (is_feature(path) and not is_among_features)
