"""A pytest plugin that copes with the folders that people really have.

It also holds the stash keys through which another plugin tells the reporter about its scenarios.

PYTEST_DONT_REWRITE
"""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from kata.project.files import TEST_FOLDERS, is_tooling
from kata.project.settings import FILE_NAME
from kata.text import Text

# On a collector: what it collects is counted apart from the participant's own tests.
HOLDS_SCENARIOS = pytest.StashKey[bool]()
# On an item: what it is known by from run to run, in place of its node id.
KEY = pytest.StashKey[str]()
# On an item: it failed because nothing connects it to the participant's code yet.
IS_UNCONNECTED = pytest.StashKey[bool]()
# On an item: the last answer that it got from the participant's code.
ANSWER = pytest.StashKey[str]()
# On the configuration: what explains an error, in place of `kata.process.advice.advice_for`.
ADVISER = pytest.StashKey[Callable[[BaseException, Path], Text | None]]()
# On the configuration: the projects inside this one, which were left out.
INNER_PROJECTS = pytest.StashKey[list[Path]]()

MOST_DATA_FILES = 1000
MAY_HOLD_TESTS = re.compile(r"^test|\.(py|feature|rst|md|ipynb)\b", re.IGNORECASE)


def leaves_out_python(options: argparse.Namespace) -> bool:
    """Say whether the run is of scenarios alone."""
    return "/*.py" in (options.ignore_glob or ())


def is_scenario(node: pytest.Item | pytest.Collector) -> bool:
    return any(HOLDS_SCENARIOS in parent.stash for parent in node.iter_parents())


def pytest_configure(config: pytest.Config) -> None:
    config.stash[INNER_PROJECTS] = []
    if config.args_source is config.ArgsSource.INVOCATION_DIR:
        # pytest would take the [ or the :: in a folder's full name for part of a test's name.
        config.args = ["."]


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Leave out bulk data, and an inner project, whose tests would run on this one's code."""
    is_hidden = collection_path.name.startswith(".")
    if is_hidden or not collection_path.is_dir() or collection_path == config.rootpath:
        return None
    if (collection_path / FILE_NAME).is_file():
        config.stash[INNER_PROJECTS].append(collection_path)
        return True
    return _is_bulk_data(collection_path) or None


def _is_bulk_data(folder: Path) -> bool:
    """Return whether it has very many files, each costing pytest time, and none like a test."""
    if is_tooling(folder) or folder.name in TEST_FOLDERS:
        return False
    count = 0
    for _parent, _folders, names in os.walk(folder):
        if any(map(MAY_HOLD_TESTS.search, names)):
            return False
        count += len(names)
    return count > MOST_DATA_FILES


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Let two folders each have a test file of the same name.

    pytest's importlib mode would too, but a test could then not import the helper beside it.
    """
    if isinstance(collector, pytest.Module):
        path = collector.path
        namesake = Path(getattr(sys.modules.get(path.stem), "__file__", None) or path)
        if namesake != path and namesake.is_relative_to(collector.config.rootpath):
            del sys.modules[path.stem]
