"""The folders in which `kata start --own` would do harm."""

import os
import subprocess
from pathlib import Path

import pytest

from kata.coach.own_project import is_general_folder
from tests.support import commit_everything, require, write


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = write(tmp_path / "users/taro", {"diary.md": "Dear diary"})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.mark.parametrize(
    "place", [".", "..", "Desktop", "Downloads", "OneDrive - 大学/ドキュメント", "Desktop/.."]
)
def test_a_folder_for_all_sorts_of_files_is_refused(kata, home, monkeypatch, place):
    (home / place).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(home / place)
    run = kata("start", ".", "--own")
    assert (run.status, "all sorts of files" in run.err) == (2, True)
    assert not {"kata.toml", ".kata"} & {path.name for path in Path.cwd().iterdir()}


@pytest.mark.parametrize("place", ["shop", "Desktop/shop", "shop/Documents"])
def test_a_folder_inside_one_is_accepted(kata, home, place):
    assert kata("start", home / place, "--own").status == 0


def test_the_root_of_a_drive_is_a_general_folder(tmp_path):
    assert is_general_folder(Path(tmp_path.anchor))


@pytest.mark.skipif(os.name == "nt", reason="Windows gives each drive a letter")
@pytest.mark.parametrize(
    "place", ["/mnt/d", "/mnt/c/Users/taro/Desktop", "/Volumes/USB", "/run/media/taro/USB"]
)
def test_so_is_a_drive_that_is_mounted_in_a_folder(place):
    assert is_general_folder(Path(place))
    assert not is_general_folder(Path(place, "shop"))


def git(*words):
    person = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run([require("git"), *person, *words], check=True, capture_output=True)


@pytest.fixture
def project(kata, tmp_path, monkeypatch):
    """An own project in a repository's subfolder, whose kata.toml is not committed."""
    folder = commit_everything(write(tmp_path / "repository", {"shop/app.py": ""})) / "shop"
    monkeypatch.chdir(folder)
    kata("start", ".", "--own")
    return folder


@pytest.mark.parametrize("commands", ["stash -u", "stash --all", "add kata.toml; stash"])
def test_the_only_advice_on_a_stashed_kata_toml_is_to_bring_it_back(kata, project, commands):
    for command in commands.split(";"):
        git(*command.split())
    for run in kata("log"), kata("start", ".", "--own"):
        assert run.err.split("`")[1::2] == ["git stash pop"]
    git("stash", "pop")
    assert kata("log").status == 0


def test_the_advice_names_the_stash_that_holds_it(kata, project):
    git("stash", "-u")
    write(project, {"other.py": ""})
    git("stash", "-u")
    assert "`git stash pop 1`" in kata("log").err


def test_a_stash_that_did_not_take_kata_toml_is_not_blamed(kata, project):
    git("add", "kata.toml")
    git("commit", "-m", "Start kata")
    write(project, {"other.py": ""})
    git("stash", "-u")
    (project / "kata.toml").unlink()
    assert kata("start", ".", "--own").status == 0
