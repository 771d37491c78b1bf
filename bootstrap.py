"""Installs the workbook into .venv, with nothing but Python, and then runs one of:

python bootstrap.py start DIR [OPTIONS]   make a workspace, as `kata start` does
python bootstrap.py test [TOX OPTIONS]    run every check of this repository
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")


def run(*command: object) -> None:
    if status := subprocess.call([str(PROGRAMS / "python"), "-m", *map(str, command)]):
        sys.exit(status)


def install(*requirements: object) -> None:
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=not WINDOWS)
    print(f"Installing into {VENV} ...", flush=True)
    run("pip", "install", "--quiet", "--disable-pip-version-check", *requirements)


def show_how_to_find_kata() -> None:
    # Not Activate.ps1, which PowerShell's default policy refuses to run.
    print("\nPATH (once in each new terminal):")
    if WINDOWS:
        print(f'  PowerShell:  $env:Path = "{PROGRAMS};" + $env:Path')
        print(f'  cmd:         set "PATH={PROGRAMS};%PATH%"')
    else:
        print(f'  source "{PROGRAMS / "activate"}"')
    print(flush=True)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the file that an old Python meets first)
        sys.exit(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["start"]:
        install("--editable", ROOT)
        show_how_to_find_kata()
        run("kata", *arguments)
    elif arguments[:1] == ["test"]:
        install("tox>=4.30", "tox-uv>=1.29")
        run("tox", "run", "-c", ROOT, *arguments[1:])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
