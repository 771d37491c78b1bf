import errno
import json
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from kata import history
from kata.history import lights
from kata.workbook import current_workspace
from tests.support import require, write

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


def test_a_light_after_going_back_says_so(folder, kata):
    kata("back", 1)
    lights.record_light(current_workspace(), "red")
    assert kata("replay").words.endswith("After `kata back 1`. No change.")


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
def test_the_page_steps_by_keyboard_offline_and_shows_words_as_text(folder, kata, tmp_path):
    kata("replay", "--html", tmp_path / "page.html", "--lang", "ja")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require("chromium", "google-chrome"))
        page = browser.new_page(viewport={"width": 1024, "height": 768}, offline=True)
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

    write(folder, {"page.html": "old"})
    monkeypatch.setattr(os, "fsync", fail)
    assert kata("replay", "--html", "page.html").err == "kata: page.html: No space left\n"
    assert (folder / "page.html").read_text(encoding="utf-8") == "old"
