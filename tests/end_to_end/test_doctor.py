import shutil
import subprocess
import sys
from importlib import metadata

import pytest

from kata.cli import doctor
from kata.project.editor import LAUNCHER, SETTINGS
from tests.support import snapshot, write


@pytest.fixture
def without_the_round(monkeypatch):
    """The round takes seconds, and has tests of its own."""
    monkeypatch.setattr("kata.cli.course.problem_in_a_round", lambda: None)


def test_a_sound_set_up_passes_and_leaves_nothing(kata, tmp_path):
    run = kata("doctor")
    assert run.status == 0
    assert run.out.count("OK ") == 5
    assert list(tmp_path.iterdir()) == []


def test_a_broken_pytest_fails_the_round(kata, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    run = kata("doctor")
    assert run.status == 1
    assert "--no-such-option" in run.out


def test_a_missing_module_is_mended_by_the_name_of_its_package(kata, monkeypatch):
    def command_named(name):
        raise ModuleNotFoundError(name="gherkin")

    monkeypatch.setattr("kata.cli.command_named", command_named)
    run = kata("test")
    assert run.status == 2
    assert "gherkin-official" in run.err


@pytest.mark.usefixtures("without_the_round")
class TestRemedies:
    def test_an_outdated_package_comes_with_a_line_to_copy(self, kata, monkeypatch):
        real = metadata.version
        monkeypatch.setattr(metadata, "version", lambda n: "7.0" if n == "pytest-bdd" else real(n))
        run = kata("doctor")
        line = next(line for line in run.out.splitlines() if "pytest-bdd" in line)
        assert run.status == 1
        assert "install" in line
        assert sys.executable in line

    def test_missing_file_events_suggest_polling_and_are_no_failure(self, kata, monkeypatch):
        monkeypatch.setattr("watchfiles.watch", lambda *_, **__: iter([set()] * doctor.EVENT_TRIES))
        run = kata("doctor")
        assert run.status == 0
        assert "--poll" in run.out

    def test_a_console_without_suits_is_told_of_utf_8(self, kata):
        remedies = [found.remedy["en"] for found in doctor.examine("cp932") if found.remedy]
        assert "PYTHONUTF8" in "".join(remedies)

    def test_a_workspace_from_another_laptop_is_mended_once(self, start, kata, monkeypatch):
        with monkeypatch.context() as other_laptop:
            other_laptop.setattr(sys, "executable", "/elsewhere/python")
            folder = start()
        monkeypatch.chdir(folder / "poker")
        assert "now point at this Python" in kata("doctor").words
        assert "elsewhere" not in (folder / SETTINGS).read_text(encoding="utf-8")
        assert b"Card notation" in subprocess.check_output([folder / LAUNCHER, "show"])
        assert "now point at this Python" not in kata("doctor").words

    def test_a_workspace_of_an_older_release_gets_what_a_new_one_has(self, start, kata):
        folder = start()
        new = snapshot(folder)
        shutil.rmtree(folder / SETTINGS.parent)
        shutil.rmtree(folder / LAUNCHER.parent)
        assert kata("doctor").status == 0
        assert snapshot(folder) == new
        assert (folder / LAUNCHER.parent).exists()

    def test_malformed_editor_settings_are_named_and_are_no_failure(self, start, kata):
        write(start(), {SETTINGS: "{"})
        run = kata("doctor")
        assert run.status == 0
        assert "not valid settings" in run.words
