"""`kata back` takes back neither a colleague's work nor a save that comes while it runs."""

import subprocess

import pytest

from kata.history import backups
from tests.fake_runners import FakeRunners
from tests.support import commit_everything, require, write


@pytest.fixture
def runners():
    return FakeRunners()


def git(*words):
    settings = ["user.name=test", "user.email=test@example.org", "protocol.file.allow=always"]
    options = [word for each in settings for word in ("-c", each)]
    subprocess.run([require("git"), *options, *map(str, words)], check=True, capture_output=True)


@pytest.fixture
def project(kata, tmp_path, monkeypatch):
    """A repository with a green light, whose app.py has been changed since."""
    monkeypatch.chdir(folder := commit_everything(write(tmp_path / "shop", {"app.py": "green"})))
    kata("start", ".", "--own")
    kata("test")
    return write(folder, {"app.py": "broken"})


def app_in(folder):
    return (folder / "app.py").read_text(encoding="utf-8")


def test_a_soft_reset_brings_nothing(project, kata):
    git("commit", "-am", "Break it")
    git("reset", "--soft", "HEAD~1")
    assert kata("back").status == 0
    assert app_in(project) == "green"


def test_a_rebase_that_leaves_the_files_as_they_were_brings_nothing(project, kata):
    git("commit", "-am", "Break it")
    git("rebase", "--force-rebase", "HEAD~1")
    assert kata("back").status == 0
    assert app_in(project) == "green"


def test_an_updated_submodule_stops_it(project, kata, tmp_path):
    library = commit_everything(write(tmp_path / "library", {"rates.py": "old"}))
    git("submodule", "add", library, "library")
    git("commit", "-am", "Use the library")
    kata("test")
    commit_everything(write(library, {"rates.py": "new"}))
    git("submodule", "update", "--remote")
    git("commit", "-am", "Update the library")
    run = kata("back")
    assert "or the like did to: library/rates.py" in run.words
    assert run.status == 2


@pytest.mark.parametrize("trouble", ["a damaged repository", "no git"])
def test_it_stops_if_git_cannot_be_asked_and_a_number_insists(project, kata, monkeypatch, trouble):
    git("commit", "-am", "Perhaps a pull")
    if trouble == "no git":
        monkeypatch.setenv("PATH", "")
    else:
        write(project, {".git/config": "[broken"})
    run = kata("back")
    assert "git could not be asked" in run.words
    assert (run.status, app_in(project)) == (2, "broken")
    assert kata("back", 1).status == 0


def test_a_repository_with_no_commit_yet_is_no_trouble(kata, tmp_path):
    git("init", write(tmp_path, {"app.py": "green"}))
    kata("start", ".", "--own")
    kata("test")
    write(tmp_path, {"app.py": "broken"})
    assert kata("back").status == 0


def test_a_save_during_the_question_is_asked_about_and_taken_back_too(project, kata, monkeypatch):
    def answer_after_a_save(prompt):
        write(project, {"late.py": "saved meanwhile"})
        return "y"

    monkeypatch.setattr("kata.terminal.dialogue.can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", answer_after_a_save)
    said = kata("back").words
    assert "saved while kata was asking" in said
    assert "Changed: app.py, late.py" in said
    kata("undo", "--yes")
    assert (project / "late.py").exists()


def test_a_save_just_before_the_writing_is_not_overwritten(project, kata, monkeypatch):
    write_files = backups.write_files

    def save_while_it_backs_up(folder, files):
        write_files(folder, files)
        write(project, {"app.py": "saved late"})

    monkeypatch.setattr(backups, "write_files", save_while_it_backs_up)
    assert "app.py was saved just now, so nothing was changed" in kata("back").err
    assert app_in(project) == "saved late"
    assert kata("test").status == 0


def test_a_file_in_use_is_named_with_the_way_out(project, kata, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "Access is denied", str(source))

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", refuse)
        patch.setattr("kata.project.writing.RETRIES", 0)
        assert "app.py could not be replaced. Close any program" in kata("back").err
    assert kata("undo").status == 0
    assert app_in(project) == "broken"
