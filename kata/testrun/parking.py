"""Parks a spare worker inside pytest until the next save, and notices if it has become outdated.

By then pytest has read its settings and loaded its plugins, which is most of a short run. None of
the participant's code runs before the save, so a project with a conftest.py parks ahead of that.
"""

import importlib
import os
import re
import sys
from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import Any

import pytest

import kata
from kata.process.import_path import PYTEST_SETTINGS
from kata.process.serving import notify, receive
from kata.process.source_locations import own_file
from kata.testrun.worker_events import Woken

# A module, a package or an installed library, as against a note or an editor's leftover.
IMPORTABLE = re.compile(r"(?!__pycache__)[^.~#]+(\.py|\.pth)?|.*-info")


class Parking:
    """A pytest plugin that waits for the save as late as it safely can, and then calls `on_waking`.

    Make it before pytest starts, since it notes the files as they are before pytest reads them.
    """

    def __init__(self, folder: Path, is_own: bool, on_waking: Callable[[], None]) -> None:
        self._folder, self._is_own, self._on_waking = folder, is_own, on_waking
        self._has_woken = False
        self._modules_before = set(sys.modules)
        # A file that is missing counts too, since pytest would find it once it is made.
        places = folder, *folder.parents
        settings = [place / name for place in places for name in PYTEST_SETTINGS]
        self._seen = {path: _content_of(path) for path in (*settings, *map(Path, sys.path))}
        self._counts_on_no_conftest = False

    def note_reading(self, path: Path) -> None:
        """Note one of the project's files that is about to be read."""
        if not self._has_woken and path not in self._seen:
            self._seen[path] = _content_of(path)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(
        self, early_config: pytest.Config
    ) -> Generator[None, None, None]:
        # Next, pytest chooses where to collect, and an own project's plugins may import its code.
        has_paths = early_config.known_args_namespace.file_or_dir or early_config.getini(
            "testpaths"
        )
        if self._is_own or has_paths or _has_early_conftest(self._folder):
            self.wait()
        else:
            self._counts_on_no_conftest = not self._has_woken
        return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        self.wait()
        return (yield)

    def wait(self) -> Any:
        """Wait for the save, unless it has come, and return the parent's message."""
        if self._has_woken:
            return None
        has_only_libraries = _are_libraries(sys.modules.keys() - self._modules_before, self._folder)
        message = receive()
        self._has_woken = True
        is_current = has_only_libraries and not self._has_anything_changed()
        notify(Woken(is_current))
        if not is_current:
            receive()  # Nothing more comes: the parent stops this worker, and starts another.
        importlib.invalidate_caches()
        self._on_waking()
        return message

    def _has_anything_changed(self) -> bool:
        if self._counts_on_no_conftest and _has_early_conftest(self._folder):
            return True
        return any(_content_of(path) != content for path, content in self._seen.items())


def _has_early_conftest(folder: Path) -> bool:
    """Say whether there is a conftest.py that pytest may load before it collects."""
    places = folder, *folder.parents, *folder.glob("test*")
    return any((place / "conftest.py").is_file() for place in places)


def _are_libraries(modules: Iterable[str], folder: Path) -> bool:
    """Say whether these modules are all installed ones. A plugin may be code that gets edited."""
    homes = sys.base_prefix, sys.base_exec_prefix, str(Path(kata.__file__).parents[1])
    for name in modules:
        file = getattr(sys.modules[name], "__file__", None)
        if not isinstance(file, str) or re.search(r"(site|dist)-packages", file):
            continue
        if own_file(file, folder) or not file.startswith(homes):
            return False
    return True


def _content_of(path: Path) -> bytes | set[str] | None:
    """Return a file's bytes, the importable names in a folder, or None if there is neither."""
    try:
        if path.is_dir():
            return set(filter(IMPORTABLE.fullmatch, os.listdir(path)))  # noqa: PTH208
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None
