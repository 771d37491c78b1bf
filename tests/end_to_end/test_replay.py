import errno
import json
import os
import shutil

import pytest

from cardgames.workspace import current_workspace
from kata import history
from kata.history import lights
from tests.support import append, write

MARKUP = "</pre></script><img src=x onerror=alert(1)>{{ 7 * 7 }}[red]"


@pytest.fixture
def folder(start):
    folder = start()
    write(folder, {"tests/test_mine.py": "assert three() == 3\n"})
    lights.record_light(current_workspace(), "red")
    write(folder, {"poker/three.py": f"# {MARKUP}\x1b[2J\n", "tests/test_mine.py": "assert 1\n"})
    lights.record_light(current_workspace(), "green")
    return folder


def test_json_gives_each_lights_number_and_diff(folder, kata):
    first, _second = json.loads(kata("replay", "--json").out)["steps"]
    assert first == {
        "number": 1,
        "light": "red",
        "diff": "--- /dev/null\n+++ b/tests/test_mine.py\n@@ -0,0 +1 @@\n+assert three() == 3\n",
        "kept": True,
    }


def test_a_pipe_gets_every_step_with_tests_apart_from_code(folder, kata):
    second = kata("replay").words.partition("#2 GREEN")[2]
    tests, code = second.split("Code changes")
    assert "-assert three() == 3 +assert 1" in tests
    assert f"{MARKUP}\\x1b[2J" in code


def test_an_assignment_without_lights_says_so(folder, kata):
    assert "no lights" in kata("replay", "2-1").words
    assert json.loads(kata("replay", "2-1", "--json").out)["steps"] == []
    assert kata("replay", "2-1", "--html", "page.html").status == 2


def next_step():
    """Record a light, and return its size and the lines that its replay shows as changed."""
    light = lights.record_light(current_workspace(), "red")
    (frame,) = lights.frames(history.read(current_workspace().folder), [light])
    lines = [line for change in frame.changes for line in change.lines if line[0] in "+-"]
    return light.added + light.removed, lines


def test_the_light_after_going_back_shows_what_was_restored_as_nobodys_step(folder, kata):
    kata("back", 1)
    size, lines = next_step()
    assert size == 0
    assert lines[:2] == ["-assert 1", "+assert three() == 3"]
    assert "After `kata back 1`. Test changes" in kata("replay").words


def test_an_untested_edit_that_was_taken_back_is_shown_going(folder, kata):
    append(folder / "poker/three.py", "x = 1\n")
    kata("back")
    assert next_step() == (0, ["-", "-x = 1"])


@pytest.mark.parametrize("name", ["poker/three.py", "poker/new.py", "adapter.py"])
@pytest.mark.parametrize(
    "commands",
    [
        "goto 2-2 --keep",
        "back 1, undo",
        "goto 2-2 --keep, goto 3-1 --keep",
        "goto 2-2 --keep, back 1, undo",
    ],
)
def test_an_untested_edit_is_the_next_step_whatever_kata_did_since(folder, kata, name, commands):
    with (folder / name).open("a", encoding="utf-8") as file:
        file.write("x = 1\n")
    for command in commands.split(", "):
        assert kata(*command.split()).status == 0
    assert next_step() == (1, ["+x = 1"])
    assert next_step() == (0, [])


def test_an_edit_that_undo_brings_back_counts_the_first_time_it_is_tested(folder, kata):
    append(folder / "poker/three.py", "x = 1\n")
    for size in (2, 0):
        kata("back", 2)
        assert next_step()[0] == 0
        kata("undo")
        assert next_step() == (size, ["+", "+x = 1"])


def test_the_worked_solution_is_nobodys_step(folder, kata):
    append(folder / "adapter.py", "x = 1\n")
    assert kata("goto", "2-2").status == 0
    assert next_step() == (0, [])


def test_a_renamed_file_shows_only_the_line_that_changed(folder, kata):
    write(folder, {"poker/old.py": "a = 1\nb = 2\nc = 3\n", "poker/gone.py": "d = 4\n"})
    next_step()
    (folder / "poker/old.py").unlink()
    (folder / "poker/gone.py").unlink()
    write(folder, {"poker/new.py": "a = 1\nb = 2\nc = 0\n", "poker/other.py": "e = 5\n"})
    assert next_step() == (4, ["-d = 4", "-c = 3", "+c = 0", "+e = 5"])
    shown = kata("replay").words
    assert "poker/new.py (renamed from poker/old.py)" in shown
    assert "poker/gone.py (deleted)" in shown


@pytest.mark.parametrize("encoding", ["cp932", "utf-16", "utf-8-sig"])
def test_each_side_of_a_change_is_read_in_its_own_encoding(folder, encoding):
    (folder / "poker/three.py").write_bytes("# 役の判定\r\n# ペア\r\n".encode(encoding))
    next_step()
    write(folder, {"poker/three.py": "# 役の判定\n# フラッシュ\n"})
    assert next_step() == (2, ["-# ペア", "+# フラッシュ"])


def test_a_hand_in_with_windows_line_ends_has_its_steps(folder, tmp_path):
    hand_in = tmp_path / "hand-in"
    shutil.copytree(folder / ".kata", hand_in / ".kata")
    for path in hand_in.glob(".kata/*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    past = history.read(hand_in)
    last = lights.frames(past, past.lights)[-1]
    assert [change.name for change in last.changes] == ["tests/test_mine.py", "poker/three.py"]


def test_the_arrow_keys_step_at_a_terminal(folder, terminal):
    viewer = terminal("replay")
    viewer.expect_exact("#1 RED")
    viewer.send("\x1b[C")
    viewer.expect_exact("#2 GREEN")
    viewer.send("\x1b[D")
    viewer.expect_exact("#1 RED")
    viewer.send("q")
    viewer.read()
    assert viewer.wait() == 0


@pytest.mark.slow
def test_the_page_steps_by_keyboard_offline_and_shows_words_as_text(folder, kata, tmp_path, page):
    kata("replay", "--html", tmp_path / "page.html", "--lang", "ja")
    page.goto((tmp_path / "page.html").as_uri())
    light = page.locator(".light:visible")
    page.keyboard.press("ArrowLeft")
    assert light.inner_text() == "#1 レッド"
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert light.inner_text() == "#2 グリーン"
    tests, code = page.locator(".side:visible").all_inner_texts()
    assert "+assert 1" in tests
    assert MARKUP in code
    assert page.locator("img").count() == 0
    page.reload()
    assert light.inner_text() == "#2 グリーン"
    page.keyboard.press("ArrowLeft")
    assert light.inner_text() == "#1 レッド"
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024


def test_a_page_needs_a_folder_that_exists(folder, kata):
    run = kata("replay", "--html", "nowhere/page.html")
    assert run.status == 2
    assert "nowhere is not a folder" in run.err


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
class TestAPageIsWrittenWhereItsPathLeads:
    def test_through_a_link(self, folder, kata, tmp_path):
        (folder / "link.html").symlink_to(tmp_path / "page.html")
        kata("replay", "--html", "link.html")
        assert (tmp_path / "page.html").read_bytes().startswith(b"<!doctype html>")

    def test_into_a_pipe(self, folder, kata, tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            kata("replay", "--html", tmp_path / "pipe")
            assert pipe.read().startswith(b"<!doctype html>")


def test_a_full_disk_leaves_the_old_page_and_names_it(folder, kata, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    kata("replay", "--html", "page.html")
    old = (folder / "page.html").read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    assert kata("replay", "--html", "page.html").err == "kata: page.html: No space left\n"
    assert (folder / "page.html").read_bytes() == old
