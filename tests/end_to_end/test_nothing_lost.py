"""Moving between assignments loses nothing and alters nothing, whatever state the folder is in."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest

from tests.support import append, snapshot, write


@pytest.fixture
def folder(start):
    return write(start(), {"poker/mine.py": "MINE = 1\n"})


def forget_the_list(backup):
    """As release 1.0 saved it."""
    write(backup, {"about.json": json.dumps({"time": "2026-01-10T13:00", "command": "goto 2-1"})})


@pytest.mark.parametrize(
    ("listed", "lost"),
    [
        (True, ["."]),
        (True, ["poker/mine.py"]),
        (False, ["."]),
        (False, ["tests/test_card.py"]),
        (False, ["poker", "tests", "features", "adapter.py"]),
    ],
)
def test_an_incomplete_backup_is_refused(folder, kata, tmp_path, listed, lost):
    kata("goto", "2-1")
    backup = folder / ".kata/backups/1"
    if not listed:
        forget_the_list(backup)
    for number, name in enumerate(lost):
        (backup / "files" / name).rename(tmp_path / str(number))
    before = snapshot(folder, ignoring=None)
    run = kata("undo")
    assert run.status == 2
    assert "backup 1 is incomplete" in run.err
    assert snapshot(folder, ignoring=None) == before
    assert "missing or damaged" in kata("undo", "--list").words


def test_a_backup_with_a_truncated_file_is_refused(folder, kata):
    kata("goto", "2-1")
    write(folder, {".kata/backups/1/files/poker/mine.py": "MI"})
    assert "poker/mine.py is missing or altered" in kata("undo").err


def test_undo_brings_back_a_deleted_kata_toml_and_can_be_undone(folder, kata):
    before = snapshot(folder)
    kata("goto", "2-1")
    write(folder, {"poker/later.py": ""})
    (folder / "kata.toml").unlink()
    assert "kata.toml is missing" in kata("log").err
    assert kata("undo").status == 0
    assert snapshot(folder) == before
    assert kata("undo").status == 0
    assert (folder / "poker/later.py").exists()
    assert (folder / "kata.toml").exists()


def test_an_edited_feature_stays_and_those_that_go_are_named(start, kata):
    folder = start("--stage", "2-2")
    append(folder / "features/2-1.feature", "  Scenario: mine")
    unedited = folder / "features/2-2.feature"
    unedited.write_bytes(unedited.read_bytes().replace(b"\n", b"\r\n"))
    said = kata("goto", "6-1", "--keep").words
    assert "Scenario: mine" in (folder / "features/2-1.feature").read_text(encoding="utf-8")
    assert not unedited.exists()
    assert "the way to 6-1: features/2-2.feature" in said
    assert "what kata supplies: features/2-1.feature" in said


def test_goto_names_the_work_that_is_now_only_in_the_backup(folder, kata):
    append(folder / "features/1-1.feature", "  Scenario: mine")
    assert "only in the backup: features/1-1.feature, poker/mine.py" in kata("goto", "1-2").words


def test_a_list_that_cannot_be_added_is_said_and_can_be_added_later(folder, kata):
    notes = "don’t forget Équipe\n"
    (folder / "TODO.md").write_bytes(notes.encode("cp1252"))
    assert "kata goto 1-2 --keep" in kata("goto", "1-2", "--lang", "ja").words
    assert (folder / "TODO.md").read_bytes() == notes.encode("cp1252")
    write(folder, {"TODO.md": notes})
    kata("goto", "1-2", "--keep", "--lang", "ja")
    assert "## 1-2" in (folder / "TODO.md").read_text(encoding="utf-8")


def test_an_adapter_in_an_undeclared_encoding_is_refused_untouched(folder, kata):
    (folder / "adapter.py").write_bytes("\n\nNAME = '表記'\n".encode("cp932"))
    before = snapshot(folder)
    assert "adapter.py is not in UTF-8" in kata("goto", "1-2", "--keep").err
    assert snapshot(folder) == before


def test_a_workspace_or_an_environment_inside_is_left_alone(folder, kata):
    kata("start", "second", "--solved")
    write(folder, {"pyvenv.cfg": "", "bin/activate_this.py": ""})
    before = snapshot(folder / "second")
    assert kata("goto", "2-1").status == 0
    assert snapshot(folder / "second") == before
    assert (folder / "bin/activate_this.py").exists()
    assert kata("undo").status == 0
    assert snapshot(folder / "second") == before


def test_an_old_backup_gives_an_inner_workspace_only_what_it_has_lost(folder, kata):
    kata("goto", "2-1")
    backup = folder / ".kata/backups/1"
    forget_the_list(backup)
    write(backup, {"files/second/lost.py": "old", "files/second/kept.py": "old"})
    write(folder, {"second/kata.toml": 'stage = "1-1"', "second/kept.py": "new"})
    assert kata("undo").status == 0
    assert snapshot(folder)["second/lost.py"] == b"old"
    assert snapshot(folder)["second/kept.py"] == b"new"


@pytest.mark.skipif(os.name == "nt", reason="needs modes")
def test_modes_are_kept(folder, kata):
    modes = {"adapter.py": 0o755, "TODO.md": 0o600, "poker": 0o700, "poker/mine.py": 0o600}
    for name, mode in modes.items():
        (folder / name).chmod(mode)
    kata("goto", "2-1")
    assert stat.S_IMODE((folder / "TODO.md").stat().st_mode) == 0o600
    kata("undo")
    assert {name: stat.S_IMODE((folder / name).stat().st_mode) for name in modes} == modes


def test_a_folder_that_a_virus_scanner_holds_is_renamed_a_moment_later(folder, kata, monkeypatch):
    rename, refusals = Path.rename, [PermissionError(), PermissionError()]

    def held_for_a_moment(path, target):
        if refusals:
            raise refusals.pop()
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", held_for_a_moment)
    assert kata("goto", "1-2").status == 0
    assert refusals == []


DAMAGE = [b"", b"[1]", b"{}", b"null", b"\xff\0", b"[" * 100_000, b'{"adapter.py": [[1]]}']
DAMAGE += [b'{"adapter.py": 1}', b'{"adapter.py": [1e999]}', b'{"time": 1, "command": []}']


def test_a_backup_with_a_damaged_description_is_named_and_still_restores(folder, kata):
    before = snapshot(folder)
    kata("goto", "1-2")
    for damage in DAMAGE:
        (folder / ".kata/backups/1/about.json").write_bytes(damage)
        assert "about.json is missing or damaged" in kata("undo", "--list").words
    assert kata("undo").status == 0
    assert snapshot(folder) == before


def test_strays_among_the_backups_stop_nothing(folder, kata):
    kata("goto", "1-2")
    copy = shutil.copytree(folder / ".kata/backups/1", folder / ".kata/backups/1 - Copy")
    write(copy, {"unfinished": "", "../7": ""})
    assert kata("goto", "2-1").status == 0
    assert kata("undo").status == 0


def test_a_deleted_kata_toml_is_named_though_there_is_no_backup(start, kata):
    (start() / "kata.toml").unlink()
    assert "kata.toml is missing" in kata("show").err


@pytest.mark.parametrize(
    "option", ["replay --html", "review . --html", "review . --csv", "review . --junit"]
)
def test_no_report_overwrites_somebodys_work(start, kata, option):
    theirs = ["pom.xml", "cases.json", "red.zip", "Card.java"]
    folder = write(start(), dict.fromkeys(theirs, "mine"))
    before = snapshot(folder, ignoring=None)
    for name in [*theirs, "adapter.py", "kata.toml", "TODO.md", ".gitignore", ".kata/steps.txt"]:
        refusal = kata(*option.split(), name)
        assert refusal.status == 2
        assert "not a report" in " ".join(refusal.err.split())
    assert snapshot(folder, ignoring=None) == before
