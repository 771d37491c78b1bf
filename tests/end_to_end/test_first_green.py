"""From each way of installing, through a first red and green, to the next assignment."""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tests.support import REPOSITORY, append, require, write

pytestmark = pytest.mark.slow
needs_sh = pytest.mark.skipif(os.name == "nt", reason="types its lines into sh")

README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
SETUP = (REPOSITORY / "docs/en/setup.md").read_text(encoding="utf-8")
PLAIN_INSTALL = re.findall(r"```sh\n(.*?)```", README, flags=re.DOTALL)[0]
(UV_INSTALL,) = re.findall(r"```sh\n(uv .*?)```", SETUP, flags=re.DOTALL)
PYTHON = sys._base_executable
AWKWARD = "デスクトップ/[2026] Tom's $HOME & 表"

TEST = """
    from poker.card import notation

    def test_three_of_spades():
        assert notation("♠", "3") == "3♠"
"""
ADAPTER = """
    from poker.card import notation
"""


def run(*command, folder, status=0):
    done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


def go_from_red_to_the_next_assignment(folder, *kata):
    write(folder, {"tests/test_card.py": TEST, "poker/card.py": "def notation(suit, rank): ..."})
    assert json.loads(run(*kata, "test", "--json", folder=folder, status=1))["light"] == "red"
    write(folder, {"poker/card.py": "def notation(suit, rank): return rank + suit"})
    append(folder / "adapter.py", ADAPTER)
    assert json.loads(run(*kata, "test", "--json", folder=folder))["light"] == "green"
    run(*kata, "check", folder=folder)
    run(*kata, "next", folder=folder)
    assert (folder / "features/1-2.feature").exists()
    run(*kata, "check", "--stage", "1-1", folder=folder)


def first_command():
    return [PYTHON, *shlex.split(PLAIN_INSTALL.splitlines()[0], comments=True)[1:]]


@pytest.fixture
def new_terminal(monkeypatch):
    """One that knows nothing of the kata under test."""
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)


@pytest.fixture
def cp932_locale(tmp_path, monkeypatch):
    """As on Japanese Windows."""
    if sys.platform != "linux":
        pytest.skip("needs glibc's localedef")
    localedef = require("localedef")
    # Renamed, because Python 3.11 does not know glibc's name for it.
    charmap = gzip.decompress(Path("/usr/share/i18n/charmaps/WINDOWS-31J.gz").read_bytes())
    (tmp_path / "CP932").write_bytes(charmap.replace(b"WINDOWS-31J", b"CP932"))
    run(localedef, "-i", "ja_JP", "-f", "./CP932", "./ja_JP.CP932", folder=tmp_path)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "ja_JP.CP932")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.delenv("PYTHONUTF8", raising=False)
    assert run(PYTHON, "-c", "print('\\u8868')", folder=tmp_path) == "表\n".encode("cp932")


def test_the_installed_command_serves_a_participant_and_a_facilitator(tmp_path):
    kata = [sys.executable, "-P", "-m", "kata"]
    folder = tmp_path / "room" / "1組"
    run(*kata, "start", folder, "--lang", "ja", folder=tmp_path)
    go_from_red_to_the_next_assignment(folder, *kata)
    for call in ("show", "hint", "log", "diff --yes", "undo", "audit", "doctor"):
        assert run(*kata, *call.split(), folder=folder)
    run(*kata, "review", "room", "--html", "room.html", folder=tmp_path)
    assert "1組" in (tmp_path / "room.html").read_text(encoding="utf-8")


def test_the_readmes_first_command_in_a_japanese_folder(
    checkout, tmp_path, cp932_locale, new_terminal
):
    desktop = tmp_path / os.fsdecode(AWKWARD.encode("cp932"))
    clone = Path(shutil.move(checkout, desktop / "poker-kata"))
    printed = run(*first_command(), folder=clone)
    go_in, show, _ = re.findall(rb"^  (.*)", printed, flags=re.MULTILINE)
    assert "文字列表記" in run("sh", "-ec", go_in + b"\n" + show, folder=clone).decode("cp932")
    kata = show.split()[0]
    go_from_red_to_the_next_assignment(desktop / "my-poker", kata)

    append(clone / "kata/cli/commands/show.py", 'print("As pulled today")')
    run(*first_command(), folder=clone)
    assert b"As pulled today" in run(kata, "show", folder=desktop / "my-poker")


@needs_sh
def test_a_yes_at_the_terminal_puts_kata_in_every_new_one(
    checkout, tmp_path, new_terminal, monkeypatch
):
    home = write(tmp_path / "home", {".bashrc": "# mine\n"})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("SHELL", require("bash"))
    program, *arguments = first_command()
    with pexpect.spawn(program, arguments, cwd=checkout, timeout=600) as session:
        session.expect_exact("[y/N]")
        assert (home / ".bashrc").read_text(encoding="utf-8") == "# mine\n"
        session.sendline("y")
        session.expect("Open a new terminal")
    shown = run("bash", "-ic", "kata show", folder=tmp_path / "my-poker")
    assert b"Card notation" in shown


@needs_sh
def test_the_guides_uv_route(checkout, tmp_path, new_terminal, monkeypatch):
    from uv import find_uv_bin  # The journey's own environments go without it.

    programs = tmp_path / "programs"
    programs.mkdir()
    (programs / "uv").symlink_to(find_uv_bin())
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(programs))
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_PYTHON", PYTHON)
    run("sh", "-ec", UV_INSTALL, folder=checkout)
    go_from_red_to_the_next_assignment(tmp_path / "my-poker", "kata")

    run("uv", "pip", "uninstall", "--python", "tools/poker-kata", "watchfiles", folder=tmp_path)
    (remedy,) = re.findall(rb"^  (uv .*)", run("kata", "doctor", folder=tmp_path, status=1), re.M)
    run("sh", "-c", remedy, folder=tmp_path)
    run("kata", "doctor", folder=tmp_path)
