"""Sets a project up for the editor and its terminal.

It writes a launcher, which is a `kata` that works whatever the PATH, and tells VS Code which
Python to use and where that launcher is.
"""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from kata.errors import KataError
from kata.process.command_lines import find_program
from kata.project import PRIVATE, make_private_folder
from kata.project.writing import write_whole
from kata.text import _

LAUNCHER = Path(PRIVATE, "bin", "kata")
SETTINGS = Path(".vscode", "settings.json")
INTERPRETER = "python.defaultInterpreterPath"
TERMINAL = "terminal.integrated.env." + {"win32": "windows", "darwin": "osx"}.get(
    sys.platform, "linux"
)
LAUNCHER_FOLDER = str("${workspaceFolder}" / LAUNCHER.parent)
UNLESS_CHOSEN = {
    "python.testing.pytestEnabled": True,
    # The PATH does its work, and PowerShell's default policy refuses to run Activate.ps1.
    "python.terminal.activateEnvironment": False,
}

_STRING = r'"(?:\\.|[^"\\])*"'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/|\A\ufeff", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[]}}])")
_NAME = re.compile(rf"\s*,?\s*({_STRING})\s*:\s*")

MALFORMED = _(
    "{path} is not valid settings, so it was left alone. Mend or delete it, then run"
    " `kata doctor` in the workspace."
)


def write_launcher(folder: Path) -> bool:
    """Write the launcher, and return whether it had to change."""
    if sys.platform == "win32":
        # As pipx does. A batch file would depend on the code page, and ask a question at Ctrl-C.
        installed = [f for f in metadata.files("poker-kata") or () if f.name == "kata.exe"]
        if not installed:  # Not every installer makes one.
            return False
        path, program = folder / LAUNCHER.with_suffix(".exe"), installed[0].read_binary()
        # Each installation makes a different kata.exe, but any that names this Python works.
        # It may well be running, and then Windows lets nobody replace it.
        if path.is_file() and os.fsencode(sys.executable) in path.read_bytes():
            return False
    else:
        script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m kata "$@"\n'
        path, program = folder / LAUNCHER, os.fsencode(script)
    if os.access(path, os.X_OK) and path.read_bytes() == program:
        return False
    make_private_folder(folder)
    path.parent.mkdir(exist_ok=True)
    write_whole(path, program)
    path.chmod(0o755)
    return True


def word_for_kata() -> str:
    """Return what to type for `kata`, in the project, in the terminal that started us."""
    # `uv run` sets UV, and lends us a PATH that the terminal does not have.
    return "kata" if find_program("kata") and "UV" not in os.environ else str(LAUNCHER)


def configure_editor(folder: Path) -> bool:
    """Add our settings to VS Code's, and return whether they had to change."""
    path = folder / SETTINGS
    saved = path.read_bytes() if path.exists() else b""
    try:
        source = _with_our_settings(saved.decode(errors="surrogateescape"))
    except ValueError:
        raise KataError(MALFORMED.format(path=path)) from None
    wanted = source.encode(errors="surrogateescape")
    if wanted == saved:
        return False
    path.parent.mkdir(exist_ok=True)
    # A link stays a link, and the file keeps its permissions.
    write_whole(path.resolve(), wanted, path.stat().st_mode if path.exists() else None)
    # The settings hold this laptop's paths, which would be wrong on a partner's.
    if not (ignored := path.with_name(".gitignore")).exists():
        ignored.write_bytes(b"/settings.json\n/.gitignore\n")
    return True


def _with_our_settings(source: str) -> str:
    if not _strict_json(source).strip():
        source += "\n{\n}\n" if source else "{\n}\n"
    settings = parse_settings(source)
    if not isinstance(settings, dict) or not isinstance(settings.get(TERMINAL, {}), dict):
        raise ValueError("an object was expected")
    variables = settings.get(TERMINAL, {})
    name = next((name for name in variables if name.upper() == "PATH"), "PATH")
    source = with_setting(source, [TERMINAL, name], _search_path(variables.get(name)))
    for setting in sorted(UNLESS_CHOSEN.keys() - settings.keys()):
        source = with_setting(source, [setting], UNLESS_CHOSEN[setting])
    return with_setting(source, [INTERPRETER], sys.executable)


def _search_path(saved: object) -> str:
    """Return the PATH with our two folders first, in place of any two that we put there before."""
    rest = str(saved or "${env:PATH}")
    if rest.startswith(LAUNCHER_FOLDER + os.pathsep):
        rest = rest.split(os.pathsep, 2)[-1]
    return os.pathsep.join([LAUNCHER_FOLDER, str(Path(sys.executable).parent), rest])


# VS Code's settings are JSON with comments. An edit leaves every other byte alone.


def parse_settings(source: str) -> Any:
    """Read JSON with comments, and raise ValueError if it is malformed."""
    return json.loads(_strict_json(source))


def with_setting(source: str, names: Sequence[str], value: object) -> str:
    """Set one value. `names` leads through nested objects, which are added if they are missing."""
    plain = _strict_json(source)
    start = end = plain.index("{")
    for depth, name in enumerate(names):
        members = dict(_members(plain, start))
        if name not in members:
            for outer in reversed(names[depth + 1 :]):
                value = {outer: value}
            newline = "\r\n" if "\r\n" in source else "\n"
            member = f"{newline}{'    ' * (depth + 1)}{json.dumps(name)}: {json.dumps(value)}"
            return source[: start + 1] + member + ("," if members else "") + source[start + 1 :]
        start, end = members[name]
    return source[:start] + json.dumps(value) + source[end:]


def _strict_json(source: str) -> str:
    """Put spaces for all that strict JSON forbids, so that positions stay the same."""
    for pattern in (_STRING_OR_COMMENT, _STRING_OR_LAST_COMMA):
        source = pattern.sub(lambda found: found[1] or " " * len(found[0]), source)
    return source


def _members(plain: str, brace: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each name in the object that opens there, with where its value starts and ends."""
    end = brace + 1
    while name := _NAME.match(plain, end):
        _, end = json.JSONDecoder().raw_decode(plain, name.end())
        yield json.loads(name[1]), (name.end(), end)
