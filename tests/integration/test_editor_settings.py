import os
import subprocess
import sys
from pathlib import Path

import pytest

from kata.errors import KataError
from kata.project import editor
from kata.project.editor import INTERPRETER, SETTINGS, TERMINAL, configure_editor
from tests.support import commit_everything, write


def settings_in(folder):
    return editor.parse_settings((folder / SETTINGS).read_text(encoding="utf-8"))


@pytest.mark.parametrize("saved", ["", "// nothing yet", "{}"])
def test_vs_code_gets_our_python_and_pytest(tmp_path, saved):
    configure_editor(write(tmp_path, {SETTINGS: saved}))
    assert settings_in(tmp_path)[INTERPRETER] == sys.executable
    assert settings_in(tmp_path)["python.testing.pytestEnabled"] is True


@pytest.mark.skipif(os.name == "nt", reason="types into sh")
def test_its_terminal_finds_kata(start):
    folder = start()
    path = settings_in(folder)[TERMINAL]["PATH"]
    path = path.replace("${workspaceFolder}", str(folder)).replace("${env:PATH}", os.defpath)
    assert b"Card notation" in subprocess.check_output("kata show", shell=True, env={"PATH": path})


def test_a_participants_own_bytes_stay(tmp_path):
    theirs = '\r\n  // メモ\r\n  "python.testing.pytestEnabled": false,\r\n}'.encode("cp932")
    (tmp_path / SETTINGS).parent.mkdir()
    (tmp_path / SETTINGS).write_bytes(b"{" + theirs)
    configure_editor(tmp_path)
    assert (tmp_path / SETTINGS).read_bytes().endswith(theirs)


def test_another_laptops_python_is_replaced_and_their_own_path_stays(tmp_path, monkeypatch):
    write(tmp_path, {SETTINGS: f'{{"{TERMINAL}": {{"Path": "mine", "EDITOR": "vi"}}}}'})
    with monkeypatch.context() as other_laptop:
        other_laptop.setattr(sys, "executable", "/elsewhere/python")
        configure_editor(tmp_path)
    configure_editor(tmp_path)
    variables = settings_in(tmp_path)[TERMINAL]
    assert variables["Path"].split(os.pathsep)[1:] == [str(Path(sys.executable).parent), "mine"]
    assert variables["EDITOR"] == "vi"
    assert settings_in(tmp_path)[INTERPRETER] == sys.executable


@pytest.mark.parametrize("saved", ['{"a": ', "[1]", f'{{"{TERMINAL}": 1}}'])
def test_malformed_settings_are_left_alone(tmp_path, saved):
    with pytest.raises(KataError):
        configure_editor(write(tmp_path, {SETTINGS: saved}))
    assert (tmp_path / SETTINGS).read_text(encoding="utf-8") == saved


def test_git_gets_nothing_of_this_laptop(start):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=commit_everything(start()))
    assert b"kata.toml" in tracked
    assert b".vscode" not in tracked
    assert b".kata/bin" not in tracked


@pytest.mark.skipif(os.name == "nt", reason="makes a link")
def test_the_settings_are_replaced_whole_and_keep_their_link_and_permissions(tmp_path):
    shared = write(tmp_path, {"shared.json": "{}", ".vscode/tasks.json": ""}) / "shared.json"
    shared.chmod(0o600)
    (tmp_path / SETTINGS).symlink_to(shared)
    with shared.open("rb") as earlier_reader:
        configure_editor(tmp_path)
        assert earlier_reader.read() == b"{}"
    assert (tmp_path / SETTINGS).is_symlink()
    assert settings_in(tmp_path)[INTERPRETER] == sys.executable
    assert shared.stat().st_mode & 0o777 == 0o600
