"""Finds the folders that a participant's code is imported from."""

import configparser
import contextlib
import os
import shlex
import sys
import tomllib
from pathlib import Path

from kata.errors import KataError
from kata.process.source_locations import own_file
from kata.textfiles import read_text

# In the order in which pytest looks, each with the sections that it reads there.
PYTEST_SETTINGS = {
    "pytest.toml": ["pytest"],
    ".pytest.toml": ["pytest"],
    "pytest.ini": ["pytest"],
    ".pytest.ini": ["pytest"],
    "pyproject.toml": ["tool.pytest.ini_options", "tool.pytest"],
    "tox.ini": ["pytest"],
    "setup.cfg": ["tool:pytest"],
}


def code_folders(folder: Path) -> list[str]:
    """Return the folders to import the code from, the same for every command.

    They are relative, so that they hold for a copy too. An editable install may have added some.
    """
    folder = folder.resolve()
    installed = [Path(entry).resolve() for entry in sys.path if Path(entry).is_absolute()]
    found = [*_pythonpath(folder), folder, folder / "src"]
    found += [path for path in installed if own_file(str(path), folder)]
    resolved = dict.fromkeys(path.resolve() for path in found if path.is_dir())
    return [os.path.relpath(p, folder) if p.is_relative_to(folder) else str(p) for p in resolved]


def _pythonpath(folder: Path) -> list[Path]:
    """Return the folders in pytest's `pythonpath` setting."""
    for name, sections in PYTEST_SETTINGS.items():
        # pytest itself says what is wrong with a file that cannot be read.
        with contextlib.suppress(OSError, ValueError, KataError, configparser.Error):
            for section in sections:
                if (settings := _section(folder / name, section)) is not None:
                    value = settings.get("pythonpath", [])
                    entries = value if isinstance(value, list) else shlex.split(str(value))
                    return [folder / str(entry) for entry in entries]
    return []


def _section(path: Path, name: str) -> dict[str, object] | None:
    if path.suffix != ".toml":
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(read_text(path))
        return dict(parser[name]) if name in parser else None
    table = tomllib.loads(read_text(path))
    for key in name.split("."):
        table = table.get(key, {})
    return table or None
