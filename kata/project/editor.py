"""A `kata` inside the workspace, which works in any terminal whatever its PATH."""

import os
import shlex
import shutil
import sys
from importlib import metadata
from pathlib import Path

from kata.errors import KataError
from kata.project import PRIVATE, jsonc
from kata.text import _

LAUNCHER = Path(PRIVATE, "bin", "kata")


def write_launcher(folder: Path) -> bool:
    """Returns whether it had to change."""
    if sys.platform == "win32":
        # As pipx does. A batch file would depend on the code page, and ask a question at Ctrl-C.
        installed = [f for f in metadata.files("poker-kata") or () if f.name == "kata.exe"]
        if not installed:  # Not every installer makes one.
            return False
        path, program = folder / LAUNCHER.with_suffix(".exe"), installed[0].read_binary()
    else:
        script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m kata "$@"\n'
        path, program = folder / LAUNCHER, os.fsencode(script)
    if os.access(path, os.X_OK) and path.read_bytes() == program:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(program)
    path.chmod(0o755)
    return True


def word_for_kata() -> str:
    """What to type, in the workspace, in the terminal that started this process."""
    # `uv run` sets UV, and lends us a PATH that the terminal does not have.
    return "kata" if shutil.which("kata") and "UV" not in os.environ else str(LAUNCHER)


# JOINED: Tells VS Code which Python to use, and where its terminal finds `kata`.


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

MALFORMED = _(
    "{path} is not valid settings, so it was left alone. Mend or delete it, then run"
    " `kata doctor` in the workspace."
)


def configure_editor(folder: Path) -> bool:
    """Returns whether the settings had to change."""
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
    path.write_bytes(wanted)
    # The settings hold this laptop's paths, which would be wrong on a partner's.
    if not (ignored := path.with_name(".gitignore")).exists():
        ignored.write_bytes(b"/settings.json\n/.gitignore\n")
    return True


def _with_our_settings(source: str) -> str:
    if jsonc.is_blank(source):
        source += "\n{\n}\n" if source else "{\n}\n"
    settings = jsonc.parse(source)
    if not isinstance(settings, dict) or not isinstance(settings.get(TERMINAL, {}), dict):
        raise ValueError("an object was expected")
    variables = settings.get(TERMINAL, {})
    name = next((name for name in variables if name.upper() == "PATH"), "PATH")
    source = jsonc.with_value(source, [TERMINAL, name], _search_path(variables.get(name)))
    for setting in sorted(UNLESS_CHOSEN.keys() - settings.keys()):
        source = jsonc.with_value(source, [setting], UNLESS_CHOSEN[setting])
    return jsonc.with_value(source, [INTERPRETER], sys.executable)


def _search_path(saved: object) -> str:
    """Our two folders, in place of the two that we put there before, and then the rest."""
    rest = str(saved or "${env:PATH}")
    if rest.startswith(LAUNCHER_FOLDER + os.pathsep):
        rest = rest.split(os.pathsep, 2)[-1]
    return os.pathsep.join([LAUNCHER_FOLDER, str(Path(sys.executable).parent), rest])
