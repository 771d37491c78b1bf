import pytest

from kata.history import lights
from kata.project.settings import read_settings
from kata.workbook import current_workspace
from tests.support import snapshot, write

GOOD = {"poker/card.py": "GOOD = 1\n", "lib/card.rb": "good\n", "tests/cases.json": "[1]"}
BROKEN = {"poker/card.py": "BROKEN =\n", "lib/card.rb": "broken\n", "lib/new.rb": "new\n"}


def light(colour, files):
    workspace = current_workspace()
    write(workspace.folder, files)
    return lights.record_light(workspace, colour)


def test_back_restores_the_last_green_in_any_language_and_undo_takes_it_back(start, kata):
    folder = start()
    light("green", {"poker/card.py": "OLDER = 1\n"})
    light("green", GOOD)
    green = snapshot(folder)
    (folder / "tests/cases.json").unlink()
    light("red", BROKEN)
    unrun = snapshot(write(folder, {"lib/never_run.rb": "mine\n"}))
    assert "Back at light 2 (GREEN)" in kata("back").words
    assert snapshot(folder) == green
    assert "You stay on 1-1" in kata("undo").words
    assert snapshot(folder) == unrun
    kata("undo")
    assert snapshot(folder) == green


def test_back_reaches_any_light_and_keeps_the_list_and_new_notes(start, kata):
    folder = start()
    light("red", BROKEN)
    light("green", GOOD | {"TODO.md": "- [x] done\n", "notes.txt": "mine"})
    assert kata("back", 1).status == 0
    after = snapshot(folder)
    assert after["lib/card.rb"].strip() == b"broken"
    assert after["TODO.md"].strip() == b"- [x] done"
    assert after["notes.txt"] == b"mine"


def test_the_light_of_another_assignment_leaves_you_on_this_one(start, kata):
    folder = start()
    light("green", GOOD)
    kata("goto", "1-2", "--keep")
    light("red", BROKEN)
    refusal = kata("back")
    assert refusal.status == 2
    assert "`kata back 1`" in refusal.err
    assert "You stay on 1-2" in kata("back", 1).words
    after = snapshot(folder)
    assert read_settings(folder).stage == "1-2"
    assert after["poker/card.py"].strip() == b"GOOD = 1"
    assert "features/1-2.feature" in after
    assert b"def same_rank" in after["adapter.py"]


@pytest.mark.parametrize("arguments", [[], [0], [2]])
def test_without_such_a_light_nothing_changes(start, kata, arguments):
    folder = start()
    light("red", BROKEN)
    before = snapshot(folder, ignoring=None)
    assert kata("back", *arguments).status == 2
    assert snapshot(folder, ignoring=None) == before


def test_going_nowhere_makes_no_backup(start, kata):
    folder = start()
    light("green", GOOD)
    assert "already" in kata("back").words
    assert not (folder / ".kata/backups").exists()
