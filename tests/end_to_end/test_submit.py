import json
import shutil
import zipfile

import pytest

from tests.support import commit_everything, link, write


@pytest.fixture
def room(tmp_path):
    (tmp_path / "提出 箱").mkdir()
    return tmp_path / "提出 箱"


def test_the_folder_and_the_name_outlast_an_undo_and_reach_the_review(start, kata, room):
    start()
    kata("goto", "1-2")
    assert kata("submit", "../提出 箱", "--team", "1/2組").status == 0
    (room / "1／2組.zip").unlink()
    assert kata("undo").status == 0
    assert kata("submit").status == 0
    (team,) = json.loads(kata("review", room, "--json").out)["teams"]
    assert team["name"] == "1/2組"


def test_whatever_is_missing_is_asked_for(start, kata, room):
    start()
    assert "--team NAME" in kata("submit", room).err
    assert "kata submit FOLDER" in kata("submit", "--team", "red").err
    assert "cannot be reached" in kata("submit", room / "typo").err
    assert list(room.iterdir()) == []
    assert kata("submit", room).status == 0


def test_a_team_that_changes_its_name_has_one_zip(start, kata, room):
    start()
    kata("submit", room, "--team", "red")
    assert "red.zip, which was under your old name" in kata("submit", "--team", "blue").words
    assert [path.name for path in room.iterdir()] == ["blue.zip"]


def test_the_files_are_listed_beforehand_and_counted_afterwards(start, kata, room):
    write(start(), {".gitignore": "private/", "private/diary.md": ""})
    *listed, left_out = kata("submit", room, "--team", "red", "--list").out.splitlines()
    assert left_out.endswith("ignores them (1): private/diary.md")
    assert list(room.iterdir()) == []
    assert f"history: {len(listed)}." in kata("submit", room, "--team", "red").words
    with zipfile.ZipFile(room / "red.zip") as zipped:
        assert [name for name in zipped.namelist() if not name.startswith(".kata/")] == listed


def test_a_link_is_said_not_to_go(start, kata, room, tmp_path):
    package = start() / "poker"
    link(package, package.rename(tmp_path / "elsewhere"))
    assert "Links are not handed in: poker." in kata("submit", room, "--team", "red").words


def test_a_room_to_which_nobody_has_handed_in_does_not_pass(kata, room):
    run = kata("review", room, "--json")
    assert (run.status, json.loads(run.out)["teams"]) == (1, [])


@pytest.mark.slow
def test_the_watch_notes_a_folder_that_has_gone_and_carries_on(start, kata, room, terminal):
    start("--solved")
    kata("submit", room, "--team", "red", "--auto")
    shutil.rmtree(room)
    with terminal("test", "--watch") as session:
        session.expect("Not handed in")
        room.mkdir()
        session.send("h")
        session.expect("Press Space")
        session.send("q")
        session.read()
    assert (room / "red.zip").is_file()


def test_in_a_git_repository_the_name_alone_will_do(start, kata):
    commit_everything(start())
    run = kata("submit", "--team", "red")
    assert run.status == 0
    assert "commit and push" in run.words
