"""Updating an installation: `bootstrap.py start` on a workspace that exists."""

from pathlib import Path
from unittest.mock import Mock

import pytest

import bootstrap
from tests.support import write


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """Moves the installation and the home into a temporary folder, and installs nothing."""
    write(tmp_path, {"venv/kata.exe": "", "ws/.kata/bin/kata.exe": "new"})
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "venv/python.exe")
    monkeypatch.setattr(bootstrap, "OFFERED", tmp_path / "venv/offered")
    monkeypatch.setattr(bootstrap, "USER_PROGRAMS", tmp_path / "home")
    monkeypatch.setattr(bootstrap, "run", Mock())
    monkeypatch.setattr(bootstrap, "install", Mock())
    return bootstrap.install


@pytest.mark.parametrize("running", ["venv/kata.exe", "ws/.kata/bin/kata.exe"])
def test_nothing_is_updated_while_windows_locks_a_running_kata(
    tmp_path, monkeypatch, install, running
):
    def open_unless_running(path, mode):
        if path == tmp_path / running:
            raise PermissionError
        return Mock()

    with monkeypatch.context() as windows:
        windows.setattr(Path, "open", open_unless_running)
        with pytest.raises(SystemExit, match="Stop `kata test --watch`"):
            bootstrap.start([str(tmp_path / "ws")])
    install.assert_not_called()


@pytest.mark.parametrize("answer", ["y", "n"])
def test_the_path_question_is_asked_once(tmp_path, monkeypatch, answer):
    ask, launcher = Mock(return_value=answer), tmp_path / "ws/.kata/bin/kata.exe"
    monkeypatch.setattr("builtins.input", ask)
    bootstrap.offer_in_every_terminal(launcher)
    launcher.write_bytes(b"newer")
    bootstrap.offer_in_every_terminal(launcher)
    assert ask.call_count == 1
    assert (tmp_path / "home/kata.exe").exists() == (answer == "y")


def test_an_input_with_no_answer_is_no_failure_and_leaves_the_question_open(tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", Mock(side_effect=EOFError))
    bootstrap.offer_in_every_terminal(tmp_path / "ws/.kata/bin/kata.exe")
    assert not bootstrap.OFFERED.exists()


def test_it_is_not_asked_of_someone_whose_kata_already_starts_this_python(tmp_path, monkeypatch):
    write(tmp_path, {"home/kata.exe": f"old #!{bootstrap.PYTHON}"})
    monkeypatch.setattr("builtins.input", pytest.fail)
    bootstrap.offer_in_every_terminal(tmp_path / "ws/.kata/bin/kata.exe")
    assert not bootstrap.OFFERED.exists()
