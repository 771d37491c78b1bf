"""A team hands in one clean zip, which is always whole and never replaces another team's."""

import random
import shutil
import threading
import zipfile
from pathlib import Path, PureWindowsPath

import pytest

from cardgames.workspace import open_workspace
from kata import hand_in as submitting
from kata import history
from kata.errors import KataError
from kata.hand_in import Destination, Resubmitter, submit
from kata.history import lights, team
from kata.review.hand_ins import gather
from kata.testrun.results import Light
from tests.support import snapshot, write

WORK = {"kata.toml": 'stage = "1-1"', "adapter.py": "", "poker/表.py": ""}
PATIENCE = 30


@pytest.fixture
def workspace(tmp_path):
    return open_workspace(write(tmp_path / "my-poker", WORK))


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room").mkdir()
    return tmp_path / "room"


def handed_in(room):
    (hand_in,) = gather([str(room)], room.parent).hand_ins
    return hand_in


def lights_in(room):
    return history.read(handed_in(room).folder).lights


def test_the_zip_holds_the_work_and_its_steps_and_nothing_else(workspace, room):
    hidden = [".env", ".vscode/settings.json", ".kata/bin/kata", ".kata/backups/1/files/a.py"]
    tools = ["env/pyvenv.cfg", "__pycache__/a.pyc", "target/CACHEDIR.TAG", "a.py~", "old.zip"]
    write(workspace.folder, dict.fromkeys(hidden + tools, ""))
    lights.record_light(workspace, Light.RED)
    submit(workspace, Destination(room), "red")
    with zipfile.ZipFile(submit(workspace, Destination(room), "red")) as zipped:
        assert set(zipped.namelist()) == {*WORK, ".kata/history.jsonl", ".kata/steps.txt"}
        assert b"room" not in zipped.read(".kata/history.jsonl")
    assert "poker/表.py" in lights.files_of(
        history.read(handed_in(room).folder), lights_in(room)[0]
    )


@pytest.mark.parametrize("name", ["1/2組", "../up", "C:\\x", "nul", "COM1.a", ".a", "赤　組?"])
def test_a_name_is_text_and_the_review_shows_it_as_typed(workspace, room, name):
    path = submit(workspace, Destination(room), team.checked_name(name))
    assert list(room.iterdir()) == [path]
    assert handed_in(room).name == name


def test_any_name_makes_one_visible_file_that_windows_allows():
    chance = random.Random(0)
    pieces = [*'\\/:*?"<>|. 組', "..", "con", "NUL", "lpt1"]
    for _ in range(500):
        file = team.file_stem("".join(chance.choices(pieces, k=chance.randint(1, 4)))) + ".zip"
        assert PureWindowsPath(file).name == file
        assert set(file).isdisjoint(':*?"<>|')
        assert file.partition(".")[0].rstrip().upper() not in ("CON", "NUL", "LPT1")
        assert not file.startswith(".")


@pytest.mark.parametrize("name", ["", "　", "a\nb", "\x1b[2J", "a\u202eb", "\udc80", "長" * 51])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(KataError, match="visible characters"):
        team.checked_name(name)


def test_another_workspace_cannot_take_the_name(workspace, room, tmp_path):
    submit(workspace, Destination(room), "red")
    before, other = snapshot(room), open_workspace(write(tmp_path / "other", WORK))
    with pytest.raises(KataError, match="another workspace"):
        submit(other, Destination(room), "red")
    assert snapshot(room) == before
    assert team.name_of(other.folder) is None


def test_a_copy_never_takes_the_originals_zip_away(workspace, room, tmp_path):
    first = submit(workspace, Destination(room), "red")
    before = first.read_bytes()
    copy = open_workspace(shutil.copytree(workspace.folder, tmp_path / "copy"))
    with pytest.raises(KataError, match="a copy's"):
        submit(copy, Destination(room), "red")
    assert submitting.withdraw_renamed(copy, submit(copy, Destination(room), "blue")) == []
    assert first.read_bytes() == before
    assert submit(workspace, Destination(room), "red") == first


def test_a_renamed_workspace_carries_on(workspace, room, tmp_path):
    first = submit(workspace, Destination(room), "red")
    moved = open_workspace(workspace.folder.rename(tmp_path / "moved"))
    assert submit(moved, Destination(room), "red") == first


def test_a_zip_without_marks_is_known_by_its_history(workspace, room):
    first = submit(workspace, Destination(room), "red")
    with zipfile.ZipFile(first, "a") as zipped:
        zipped.comment = b""
    assert submit(workspace, Destination(room), "red") == first


def test_a_file_that_is_ignored_later_is_in_no_snapshot_and_the_lights_replay(workspace, room):
    secrets = {"private/keys.py": "KEY = 'hunter2'", "tests/a.env": "hunter2", "poker/b.json": "2"}
    write(workspace.folder, secrets)
    results = lights.Results(False, {"private/keys.py::test[hunter2]": False})
    lights.record_light(workspace, Light.RED, results=results)
    submit(workspace, Destination(room), "red")
    (workspace.folder / "tests/a.env").unlink()
    write(workspace.folder, {".gitignore": "private/\n*.env\n.kata/", "poker/.gitignore": "/b.*"})
    write(workspace.folder, {"poker/表.py": "RANK = 2"})
    lights.record_light(workspace, Light.GREEN)
    submit(workspace, Destination(room), "red")
    with zipfile.ZipFile(submit(workspace, Destination(room), "red")) as zipped:
        assert set(zipped.namelist()) == {*WORK, ".kata/history.jsonl", ".kata/steps.txt"}
        digests = [line[:16].decode() for line in zipped.read(".kata/steps.txt").splitlines()]
    past = history.read(handed_in(room).folder)
    stored = b" ".join(map(past.store.read, digests))
    assert b"RANK = 2" in stored
    assert [word for word in [*secrets, "hunter2"] if word.encode() in stored] == []
    (change,) = lights.frames(past, past.lights)[1].changes
    assert change.name == "poker/表.py"
    at_home = history.read(workspace.folder)
    assert "private/keys.py" in lights.files_of(at_home, at_home.lights[0])


def test_a_file_that_was_ignored_at_its_light_stays_private_once_the_rule_is_gone(workspace, room):
    write(workspace.folder, {"private/.gitignore": "*", "private/keys.py": "KEY = 'hunter2'"})
    lights.record_light(workspace, Light.GREEN)
    lights.mark_as_seen(workspace, lights.files_now(workspace))
    (workspace.folder / "private/.gitignore").unlink()
    write(workspace.folder, {"private/keys.py": "KEY = None"})
    lights.record_light(workspace, Light.GREEN)
    submit(workspace, Destination(room), "red")
    past = history.read(handed_in(room).folder)
    keys = [past.store.files(each.files).get("private/keys.py") for each in lights.sightings(past)]
    assert keys == [None, None, b"KEY = None"]


def test_a_private_file_costs_no_result_but_hides_what_may_come_from_it(workspace, room):
    write(workspace.folder, {"test_a.py": "def test_a(key): ...", ".gitignore": "test_keys.py"})
    cases = {"test_a.py::test_a[hunter2]": False, "test_a.py::test_b": True}
    lights.record_light(workspace, Light.RED, results=lights.Results(False, cases))
    write(workspace.folder, {"test_keys.py": "def test_hunter2(): ..."})
    cases = dict.fromkeys([*cases, "test_keys.py::test_hunter2"], True)
    results = lights.Results(True, cases, lines_run={"test_keys.py": "2", "poker/表.py": "2"})
    lights.record_light(workspace, Light.GREEN, results=results)
    submit(workspace, Destination(room), "red")
    submit(workspace, Destination(room), "red")
    past = history.read(handed_in(room).folder)
    red, green = (lights.results_of(past, light) for light in past.lights)
    assert red.tests == {"test_a.py::test_a[1]": False, "test_a.py::test_b": True}
    assert set(green.tests) == {*red.tests, "test_….py::test_…[1]"}
    assert green.lines_run == {"poker/表.py": "2"}


def test_an_edit_made_before_kata_changed_the_files_replays_from_the_hand_in(workspace, room):
    lights.record_light(workspace, Light.GREEN)
    write(workspace.folder, {"poker/表.py": "RANK = 2"})
    edited = lights.files_now(workspace)
    write(workspace.folder, {"features/1-2.feature": "Feature: supplied"})
    lights.mark_as_seen(workspace, edited)
    lights.record_light(workspace, Light.GREEN)
    submit(workspace, Destination(room), "red")
    past = history.read(handed_in(room).folder)
    assert [change.name for change in lights.frames(past, past.lights)[1].changes] == [
        "poker/表.py"
    ]


def test_a_full_disk_leaves_the_last_hand_in_and_no_draft(workspace, room, monkeypatch):
    def fill_up(descriptor):
        raise OSError(28, "No space left on device")

    submit(workspace, Destination(room), "red")
    before = snapshot(room)
    write(room, {".~red.zip.0badf00d.tmp": "left by a kill"})
    monkeypatch.setattr("os.fsync", fill_up)
    with pytest.raises(KataError, match="No space"):
        submit(workspace, Destination(room), "red")
    assert snapshot(room) == before


@pytest.mark.parametrize(("automatic", "arrived"), [(True, 1), (False, 0)])
def test_a_light_is_handed_in_only_if_asked_for(workspace, room, automatic, arrived):
    submit(workspace, Destination(room, automatic), "red")
    lights.record_light(workspace, Light.RED)
    resubmitter = Resubmitter(workspace.folder)
    resubmitter.after_light()
    resubmitter.wait(PATIENCE)
    assert len(lights_in(room)) == arrived


def test_an_unreachable_folder_is_a_note_until_it_is_back(workspace, room):
    submit(workspace, Destination(room, automatic=True), "red")
    resubmitter = Resubmitter(workspace.folder)
    shutil.rmtree(room)
    resubmitter.after_light()
    resubmitter.wait(PATIENCE)
    assert "cannot be reached" in resubmitter.note.en
    room.mkdir()
    resubmitter.after_light()
    resubmitter.wait(PATIENCE)
    assert resubmitter.note is None
    assert handed_in(room).name == "red"


def test_a_share_that_hangs_holds_up_no_light(workspace, room, monkeypatch):
    submit(workspace, Destination(room, automatic=True), "red")
    reached, answered, is_dir = threading.Event(), threading.Event(), Path.is_dir

    def hang(path):
        if path == room:
            reached.set()
            answered.wait(PATIENCE)
        return is_dir(path)

    monkeypatch.setattr(Path, "is_dir", hang)
    resubmitter = Resubmitter(workspace.folder)
    resubmitter.after_light()
    assert reached.wait(PATIENCE)
    lights.record_light(workspace, Light.GREEN)
    resubmitter.after_light()
    answered.set()
    resubmitter.wait(PATIENCE)
    assert len(lights_in(room)) == 1


@pytest.mark.parametrize("damage", ["", "[1]", '{"folder": 1}'])
def test_a_damaged_memory_of_the_folder_is_none(workspace, damage):
    write(workspace.private, {submitting.DESTINATION_FILE: damage})
    assert submitting.remembered_destination(workspace.folder) is None
