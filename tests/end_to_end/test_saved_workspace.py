"""A workspace that release 1.0 saved opens whole.

It was made with that release's own start, test, hint, goto, undo and next. Never make it again.
"""

import json
import shutil

import pytest

from kata import course
from kata.history import lights
from kata.scenarios.collecting import keys_in
from kata.workbook import current_workspace
from kata.workbook.regressions import is_supplied
from tests.support import REPOSITORY, snapshot


@pytest.fixture
def folder(tmp_path, kata, monkeypatch):
    shutil.unpack_archive(REPOSITORY / "tests/saved/workspace-1.0.zip", tmp_path / "saved")
    monkeypatch.chdir(tmp_path / "saved")
    return tmp_path / "saved"


def test_its_history_is_all_there(folder, kata):
    log = json.loads(kata("log", "--json").out)
    colours = {stage["id"]: [run["light"] for run in stage["runs"]] for stage in log["stages"]}
    assert colours == {"1-1": ["red", "green", "green"]}
    assert "damaged_lines" not in log
    assert "1-1 カードの文字列表記 合格" in kata().words
    kata("goto", "1-1", "--keep")
    assert "ヒント 2/3" in kata("hint").words


def test_each_of_its_backups_restores(folder, kata):
    others = {".gitignore", "README.md", "pytest.ini"}
    assert len(kata("undo", "--list").out.splitlines()) == 6
    for number in range(1, 7):
        assert kata("undo", number).status == 0
        restored = {name: data for name, data in snapshot(folder).items() if name not in others}
        assert restored == snapshot(folder / f".kata/backups/{number}/files")


def test_it_is_tested_reviewed_and_moved_on(folder, kata):
    notes = (folder / "TODO.md").read_bytes()
    assert kata("test").status == 0
    assert kata("review", folder).status == 0
    assert kata("next").status == 0
    assert 'stage = "2-1"' in (folder / "kata.toml").read_text(encoding="utf-8")
    assert (folder / "TODO.md").read_bytes().startswith(notes)


def test_its_lights_have_numbers_but_no_files(folder, kata):
    before = snapshot(folder)
    refusal = kata("back", 2, "--lang", "en")
    assert refusal.status == 2
    assert "older kata" in refusal.err
    assert snapshot(folder) == before
    assert kata("replay", "1-1", "--lang", "en").words.count("was not kept") == 3
    assert lights.record_light(current_workspace(), "green").number == 4
    assert kata("back").status == 0


def test_its_features_do_not_count_as_edited(folder, kata):
    assert (folder / "features/1-2.feature").exists()
    kata("goto", "1-1", "--keep")
    assert not (folder / "features/1-2.feature").exists()


def test_its_scenarios_count_as_supplied(folder):
    keys = keys_in(folder / "features/1-1.feature")
    assert {is_supplied(key, course.FIRST) for key in keys} == {True}
