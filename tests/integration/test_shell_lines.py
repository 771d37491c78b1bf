"""The lines that kata prints are typed into real shells."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kata.process import command_lines

NAMES = ["私の ポーカー", "[2026] $HOME & (b)", "Tom's ’26", "%PATH% `x` ^;", "-p", "~"]
SHOW_FOLDER = [sys.executable, "-X", "utf8", "-c", "import os; print(os.getcwd())"]


@pytest.mark.parametrize(
    ("program", "platform", "name"),
    [("sh", "linux", ""), ("zsh", "darwin", ""), ("pwsh", "win32", "PowerShell")],
)
def test_a_shell_goes_into_any_folder(program, platform, name, tmp_path, monkeypatch):
    if not shutil.which(program) or (sys.platform == "win32" and platform != "win32"):
        pytest.skip(f"needs {program}")
    monkeypatch.chdir(tmp_path)
    lines = []
    for folder in map(Path, NAMES):
        folder.mkdir()
        lines += [command_lines.go_into(folder, platform)[name]]
        lines += [command_lines.run_program(SHOW_FOLDER, platform)[name], "cd .."]
    shown = subprocess.check_output([program, "-c", "\n".join(lines)], encoding="utf-8")
    assert [Path(line).name for line in shown.splitlines()] == NAMES


def test_cmd_changes_drive_too_and_expands_no_variable():
    lines = command_lines.go_into(Path("D:100% R&D"), "win32")
    assert lines["cmd"] == 'cd /d "D:100"^%" R&D"'
