"""A pytest plugin for the folders that people really have. PYTEST_DONT_REWRITE"""

import sys
from pathlib import Path

import pytest

from kata.project.settings import FILE_NAME

INNER_WORKSPACES = pytest.StashKey[list[Path]]()


def pytest_configure(config: pytest.Config) -> None:
    config.stash[INNER_WORKSPACES] = []
    if config.args_source is config.ArgsSource.INVOCATION_DIR:
        # pytest would take the [ or the :: in a folder's full name for part of a test's name.
        config.args = ["."]


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """A workspace inside this one would have its tests run on this one's code."""
    is_inner = collection_path != config.rootpath and not collection_path.name.startswith(".")
    if is_inner and (collection_path / FILE_NAME).is_file():
        config.stash[INNER_WORKSPACES].append(collection_path)
        return True
    return None


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Lets two folders each have a test_card.py.

    pytest's importlib mode would too, but a test could then not import the helper beside it.
    """
    if isinstance(collector, pytest.Module):
        path = collector.path
        namesake = Path(getattr(sys.modules.get(path.stem), "__file__", None) or path)
        if namesake != path and namesake.is_relative_to(collector.config.rootpath):
            del sys.modules[path.stem]
