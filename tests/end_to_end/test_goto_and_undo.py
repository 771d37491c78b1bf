import errno
import os
import shutil
import sys
from contextlib import contextmanager
from itertools import count
from unittest.mock import Mock

import pytest

from cardgames.workspace import current_workspace
from kata.history import lights
from kata.project.settings import read_settings
from tests.support import append, snapshot, verdicts, write

MY_WORK = {
    "card.py": "# 私のカード\n",
    "poker/deep/rules.py": "RULES = 1\n",
    "tests/test_card.py": "def test_mine(): assert 0\n",
    "features/mine.feature": "Feature: mine\n",
    "notes.txt": "not code\n",
}


@pytest.fixture
def folder(start):
    folder = write(start(), MY_WORK)
    (folder / "TODO.md").write_bytes("やること\r\n".encode("cp932"))
    return folder


def features(folder):
    return sorted(path.stem for path in folder.glob("features/*"))


def test_goto_installs_the_worked_solution_up_to_the_parent(folder, kata):
    assert kata("goto", "2.2").status == 0
    assert read_settings(folder).stage == "2-2"
    assert features(folder) == ["1-1", "1-2", "2-1", "2-2"]
    assert list(verdicts(folder, "2-2").values()) == [*["passed"] * 3, "not_started"]
    assert kata("test").words.startswith("GREEN")
    assert (folder / "notes.txt").exists()


def test_keep_unlocks_and_leaves_the_code_alone(folder, kata):
    before = snapshot(folder)
    kata("goto", "2-1", "--keep")
    after = snapshot(folder)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"adapter.py", "TODO.md", "kata.toml"}
    assert after["adapter.py"].startswith(before["adapter.py"])
    assert b"def same_rank" in after["adapter.py"]


def test_another_track_locks_the_features_that_are_not_on_it(start, kata):
    folder = start("--stage", "2-2")
    kata("goto", "6-1", "--keep")
    assert features(folder) == ["1-1", "1-2", "6-1"]


def test_keep_refuses_an_adapter_that_it_cannot_read(folder, kata):
    append(folder / "adapter.py", "def broken(:")
    before = snapshot(folder)
    run = kata("goto", "1-2", "--keep")
    assert run.status == 2
    assert "adapter.py" in run.err
    assert snapshot(folder) == before


@pytest.mark.parametrize("options", [[], ["--keep"]])
def test_undo_restores_every_byte_and_can_itself_be_undone(folder, kata, options):
    before = snapshot(folder)
    kata("goto", "2-2", *options)
    later = snapshot(write(folder, {"poker/later.py": "LATER = 1\n"}))
    assert kata("undo").status == 0
    assert snapshot(folder) == before
    assert kata("undo").status == 0
    assert snapshot(folder) == later


def test_any_backup_can_be_restored_by_its_number(folder, kata):
    before = snapshot(folder)
    kata("goto", "2-1")
    kata("goto", "3-1")
    assert "goto 2-1" in kata("undo", "--list").out.splitlines()[0]
    kata("undo", 1)
    assert snapshot(folder) == before


def test_undo_names_the_assignment_that_it_returns_to_and_points_to_back(folder, kata):
    kata("goto", "2-1", "--keep")
    said = kata("undo").words
    assert "returns you to 1-1" in said
    assert "`kata back`" in said


def test_undo_mends_a_broken_kata_toml(folder, kata):
    before = snapshot(folder)
    kata("goto", "2-1")
    write(folder, {"kata.toml": "stage = "})
    assert kata("undo").status == 0
    assert snapshot(folder) == before


@pytest.mark.parametrize("arguments", [[], [7]])
def test_undo_without_that_backup_says_so(folder, kata, arguments):
    run = kata("undo", *arguments)
    assert run.status == 2
    assert "backup" in run.err


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_nothing_is_written_through_a_link(folder, kata, tmp_path):
    (folder / "poker").rename(tmp_path / "elsewhere")
    (folder / "poker").symlink_to(tmp_path / "elsewhere")
    before = snapshot(tmp_path)
    run = kata("goto", "2-1")
    assert run.status == 2
    assert "link" in run.err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "command", ["", "test", "next", "hint", "goto 2-1", "undo", "log", "check"]
)
def test_a_workspace_of_a_newer_format_is_refused_untouched(folder, kata, command):
    before = snapshot(write(folder, {"kata.toml": "format = 2\n"}), ignoring=None)
    run = kata(*command.split())
    assert run.status == 2
    assert "newer" in run.err
    assert snapshot(folder, ignoring=None) == before


class Killed(BaseException):
    pass


class Faults:
    """Fails the nth change to the disk, and every later one: no clean-up gets through either."""

    CHANGES = frozenset(["os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"])
    error = None

    def __call__(self, event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if self.error and (writes or event in self.CHANGES):
            self.allowed -= 1
            if self.allowed < 0:
                raise self.error

    @contextmanager
    def after(self, allowed, error):
        self.allowed, self.error = allowed, error
        try:
            yield
        except Killed:
            pass
        finally:
            self.error = None


@pytest.fixture(scope="session")
def faults():
    hook = Faults()
    sys.addaudithook(hook)
    return hook


@pytest.mark.parametrize(
    "error", [Killed(), OSError(errno.ENOSPC, "No space left on device")], ids=["kill", "full disk"]
)
@pytest.mark.parametrize("command", [["goto", "2-1"], ["undo"], ["back"]], ids=" ".join)
@pytest.mark.slow
def test_a_fault_at_any_step_loses_nothing(folder, kata, faults, monkeypatch, command, error):
    kata("goto", "1-2")
    write(folder, {"lib/card.rb": "green\n"})
    lights.record_light(current_workspace(), "green")
    before = snapshot(write(folder, MY_WORK | {"lib/card.rb": "red\n"}))
    for step in count():
        attempt = shutil.copytree(folder, folder.with_name(f"step {step}"))
        monkeypatch.chdir(attempt)
        with faults.after(step, error):
            kata(*command)
        interrupted = "kata undo" in kata("log").err
        if interrupted or (attempt / ".kata/backups/2").exists():
            assert kata("undo").status == 0
        assert snapshot(attempt) == before, f"after step {step}"
        if faults.allowed >= 0:
            break
    assert step > 20


def test_an_undo_that_is_itself_interrupted_still_leads_back(folder, kata, monkeypatch):
    before = snapshot(folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", Mock(side_effect=KeyboardInterrupt))
        assert kata("goto", "2-1").status == 130
        assert kata("undo").status == 130
    assert kata("undo").status == 0
    assert snapshot(folder) == before


def test_a_file_that_the_backup_would_miss_is_never_overwritten(folder, kata):
    before = snapshot(write(folder, {"poker/pyvenv.cfg": "", "poker/card.py": "MINE = 1"}))
    run = kata("goto", "2-1")
    assert run.status == 2
    assert "backed up" in run.err
    assert snapshot(folder) == before
