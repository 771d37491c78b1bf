import os

import pytest

from cardgames.workspace import current_workspace
from kata import history
from kata.history import lights
from kata.history.capturing import LARGEST_FILE, MOST_UNREAD
from kata.history.events import Probed
from kata.project.files import kinds_of
from kata.project.settings import read_settings
from kata.testrun.plugin import MOST_DATA_FILES
from tests.fake_runners import with_real_runners
from tests.in_process import with_real_pytest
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


NEW_TESTS = {"tests/test_new.py": "def test_new(): assert 0\n", "tests/cases.json": "[1, 2]"}


@pytest.fixture
def stuck(start):
    """A pair has written a test, and broken the code in trying to pass it."""
    folder = start()
    light("green", GOOD)
    light("red", BROKEN | NEW_TESTS)
    return folder


def test_keep_tests_takes_back_only_the_code(start, kata):
    folder = start()
    light("green", GOOD)
    light("red", NEW_TESTS)
    first_red = snapshot(folder)
    light("red", BROKEN)
    kata("back", "--keep-tests")
    assert snapshot(folder) == first_red


def test_keep_tests_does_not_say_that_the_tests_are_as_they_were(stuck, kata):
    kata("back", "--keep-tests")
    assert "Your code is already as at light 1" in kata("back", "--keep-tests").words


@pytest.mark.parametrize(("answer", "is_kept"), [("y", True), ("n", False)])
def test_a_person_is_asked_whether_to_keep_the_tests(stuck, kata, monkeypatch, answer, is_kept):
    monkeypatch.setattr("kata.cli.commands.lights.can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: answer)
    kata("back")
    assert (stuck / "tests/test_new.py").exists() == is_kept


@pytest.mark.parametrize("change", [BROKEN, NEW_TESTS], ids=["code", "tests"])
def test_nobody_is_asked_that_unless_both_have_changed(start, kata, monkeypatch, change):
    start()
    light("green", GOOD)
    light("red", change)
    monkeypatch.setattr("kata.cli.commands.lights.can_ask", lambda: True)
    assert "Keep your tests" not in kata("back").words


def test_a_green_with_a_slip_is_skipped_even_after_going_back(start, kata):
    start()
    for files, has_slipped in (GOOD, False), (BROKEN, True):
        probed = Probed(light("green", files).number, has_slipped=has_slipped)
        history.record(current_workspace(), probed)
    assert "Back at light 1" in kata("back").words
    assert "already as at light 1" in kata("back").words


def test_on_the_last_green_the_one_before_with_other_files_is_offered(start, kata):
    start()
    light("green", {"poker/card.py": "OLDER = 1\n"})
    light("green", GOOD)
    light("green", GOOD)
    assert "`kata back 1` goes to the green before that" in kata("back").words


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


@with_real_pytest
def test_data_that_a_run_read_comes_back_even_after_a_run_that_read_none(start, kata):
    test = """
        from pathlib import Path

        def test_names():
            assert Path("poker/names.txt").read_text() == "ace"
    """
    folder = write(start(), {"tests/test_card.py": test, "poker/names.txt": "ace"})
    kata("test")
    light("amber", {"poker/names.txt": "broken", "notes.txt": "mine"})
    assert "Changed: poker/names.txt" in kata("back", 1).words
    assert (folder / "poker/names.txt").read_text(encoding="utf-8") == "ace"
    kata("back", 2)
    assert (folder / "poker/names.txt").read_text(encoding="utf-8") == "broken"


def test_a_file_that_was_too_large_to_keep_stays(start, kata):
    folder = start()
    light("green", {"poker/table.py": "#" * (LARGEST_FILE + 1)})
    assert "for example): poker/table.py Everything else is already" in kata("back").words
    write(folder, {"poker/table.py": "small", "poker/new.py": ""})
    assert "for example): poker/table.py" in kata("back").words
    assert (folder / "poker/table.py").exists()
    assert not (folder / "poker/new.py").exists()


@pytest.mark.skipif(os.name == "nt", reason="makes links")
@pytest.mark.parametrize(("link", "target"), [("lib/a.py", "shared/a.py"), ("lib/b", "shared")])
def test_what_was_a_link_stays(start, kata, tmp_path, link, target):
    folder = write(start(), {"lib/other.py": ""})
    (folder / link).symlink_to(write(tmp_path, {"shared/a.py": ""}) / target)
    light("green", {})
    (folder / link).unlink()
    name = link if link.endswith(".py") else f"{link}/a.py"
    before = snapshot(write(folder, {name: "a copy"}))
    assert f"for example): {name}" in kata("back").words
    assert snapshot(folder) == before


@pytest.mark.skipif(os.name == "nt", reason="has no run bit")
@pytest.mark.parametrize("mishap", [os.remove, lambda path: path.chmod(0o644)])
def test_a_script_can_be_run_again(start, kata, mishap):
    script = write(start(), {"run.sh": "true"}) / "run.sh"
    script.chmod(0o755)
    light("green", {})
    mishap(script)
    kata("back")
    assert os.access(script, os.X_OK)
    kata("undo")
    assert not os.access(script, os.X_OK)


@pytest.mark.parametrize("place", ["data", "tests/data"])
def test_much_data_that_no_run_read_is_not_kept_backed_up_or_removed(start, kata, place):
    data = {f"{place}/{number}.json": "1" for number in range(MOST_UNREAD + 1)}
    folder = start()
    green = light("green", GOOD | data)
    kept = lights.files_of(history.read(folder), green)
    assert "poker/card.py" in kept
    assert kept.keys().isdisjoint(data)
    for name in list(data)[1:]:
        (folder / name).unlink()
    write(folder, {"poker/card.py": "broken"})
    assert "Changed: poker/card.py `kata undo`" in kata("back").words
    assert (folder / place / "0.json").exists()
    assert not [
        name
        for name in snapshot(folder / ".kata/backups", None)
        if name.endswith(("0.json", ".rb"))
    ]


def test_the_data_is_passed_over_without_a_look_at_each_file(start):
    write(start(), {f"data/{number}.json": "" for number in range(10 * MOST_UNREAD)})
    kinds_of.cache_clear()
    light("green", {})
    assert kinds_of.cache_info().misses < 2 * MOST_UNREAD


@pytest.mark.slow
@with_real_runners
def test_pytest_passes_over_bulk_data_unless_a_test_is_among_it(start, kata):
    conftest = """
        def pytest_collect_file(file_path):
            assert file_path.parent.name != "data"
    """
    names = [f"{place}/{n}.json" for place in ("data", "mixed") for n in range(MOST_DATA_FILES + 1)]
    folder = write(start("--solved"), dict.fromkeys(names, "") | {"conftest.py": conftest})
    write(folder, {"mixed/test_mixed.py": "def test_mixed():\n    assert len('a') == 1\n"})
    assert kata("test").status == 0
    past = history.read(folder)
    assert lights.results_of(past, past.lights[-1]).tests["mixed/test_mixed.py::test_mixed"]
