"""Installs the workbook into .venv, with nothing but Python, and then runs one of:

python bootstrap.py start DIR [OPTIONS]   make a workspace, or update kata for one that exists
python bootstrap.py test [TOX OPTIONS]    run every check of this repository
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# Where pipx and uv put a user's commands too.
USER_PROGRAMS = Path.home() / ".local" / "bin"
# It exists once the offer below has been answered.
OFFERED = VENV / "offered-on-path"

STILL_RUNNING = """\
{program} is in use, so it cannot be updated.
Stop `kata test --watch` with q, and any other kata, and then try again.
kata が実行中のため、更新できません。`kata test --watch` は q で終了し、
ほかの kata も止めてから、もう一度実行してください。"""
OFFER = """
Make plain `kata` work in every new terminal? This writes or replaces
~/.local/bin/kata, and adds that folder to the PATH in your shell's profile
(on Windows, in your user settings).
どのターミナルでも `kata` だけで動くようにしますか。~/.local/bin/kata を作成
（あれば上書き）し、そのフォルダーをシェルの設定ファイル（Windows ではユーザー
環境変数）の PATH に加えます。
[y/N] """


def run(*command: object, folder: "Path | None" = None) -> None:
    # -P, so that the installed kata runs, whatever the folder holds.
    if status := subprocess.call([str(PYTHON), "-P", "-m", *map(str, command)], cwd=folder):
        sys.exit(status)


def python_starts() -> bool:
    return (
        PYTHON.exists() and not subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode
    )


def install(*requirements: str) -> None:
    print("Installing into .venv ...", flush=True)
    broken = not python_starts()
    if broken or not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, clear=broken, with_pip=True, symlinks=not WINDOWS)
    run("pip", "install", "--quiet", "--disable-pip-version-check", *requirements, folder=ROOT)


def start(arguments: "list[str]") -> None:
    parser = argparse.ArgumentParser(prog="bootstrap.py start")
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--lang")
    parser.add_argument("--stage")
    options, others = parser.parse_known_args(arguments)
    workspace = options.folder.expanduser()
    launcher = workspace / ".kata" / "bin" / ("kata.exe" if WINDOWS else "kata")
    for folder in (PYTHON.parent, launcher.parent):
        refuse_if_running(folder / "kata.exe")
    # Not editable: in a cp932 locale, Python 3.11 dies on a .pth file that names a Japanese folder.
    install(".")
    if (workspace / "kata.toml").exists() and not (options.stage or others):
        run("kata", "doctor", *(["--lang", options.lang] if options.lang else []), folder=workspace)
    else:
        run("kata", "start", *arguments)
    if sys.stdin.isatty() and sys.stdout.isatty():
        offer_in_every_terminal(launcher)


def refuse_if_running(program: Path) -> None:
    """Stop before anything changes if the program is running, since Windows then locks its file."""
    try:
        if program.is_file():
            program.open("r+b").close()
    except PermissionError:
        sys.exit(STILL_RUNNING.format(program=program))


def offer_in_every_terminal(launcher: Path) -> None:
    copy = USER_PROGRAMS / launcher.name
    # Each installation makes a different kata.exe, but any that names our Python goes on working.
    if OFFERED.exists() or (copy.exists() and os.fsencode(PYTHON) in copy.read_bytes()):
        return
    try:
        answer = input(OFFER)
    except EOFError:  # Nobody is there: on Windows, NUL calls itself a terminal.
        return
    if answer.strip().lower() in ("y", "yes", "ｙ", "はい"):
        refuse_if_running(USER_PROGRAMS / "kata.exe")
        install("userpath>=1.9")
        USER_PROGRAMS.mkdir(parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)  # It may be a link into another installation.
        shutil.copy(launcher, copy)
        if str(USER_PROGRAMS) not in os.get_exec_path():
            run("userpath", "append", "--force", USER_PROGRAMS)
        print("Open a new terminal to use it. 新しいターミナルから使えます。")
    OFFERED.touch()


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the file that an old Python meets first)
        sys.exit(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["start"]:
        start(arguments[1:])
    elif arguments[:1] == ["test"]:
        install("tox>=4.30", "tox-uv>=1.29")
        spinner = [] if sys.stdout.isatty() else ["--parallel-no-spinner"]
        run("tox", "run-parallel", *spinner, *arguments[1:], folder=ROOT)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
