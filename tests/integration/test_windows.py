"""What only Windows does: locked files, batch files, and processes with no groups or signals."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from cardgames.workspace import current_workspace
from kata.errors import KataError
from kata.history import lights
from kata.process.child import Child, TimedOut
from kata.process.command_lines import located
from kata.project.editor import LAUNCHER, SETTINGS, word_for_kata, write_launcher
from kata.terminal import keys
from tests.support import append, edit, snapshot, write

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def test_doctor_mends_the_settings_when_an_earlier_installations_launcher_starts_it(start):
    folder = start()
    launcher = folder / LAUNCHER.with_suffix(".exe")
    launcher.write_bytes(launcher.read_bytes() + b"built on another day")
    (folder / SETTINGS).unlink()
    said = subprocess.check_output([launcher, "doctor", "--lang", "en"], stdin=subprocess.DEVNULL)
    assert b"now point at this Python" in said
    assert (folder / SETTINGS).exists()


def test_a_launcher_for_another_python_is_replaced(start):
    folder = start()
    launcher = folder / LAUNCHER.with_suffix(".exe")
    ours = launcher.read_bytes()
    launcher.write_bytes(ours.replace(os.fsencode(sys.executable), rb"D:\old\python.exe"))
    assert write_launcher(folder)
    assert launcher.read_bytes() == ours


@pytest.fixture
def broken(start):
    """A workspace that was green, and whose code has since been broken."""
    folder = start()
    for colour, code in (("green", "GOOD = 1\n"), ("red", "BROKEN =\n")):
        write(folder, {"poker/card.py": code})
        lights.record_light(current_workspace(), colour)
    return folder


def test_back_names_the_file_that_a_program_holds_open(broken, kata):
    before = snapshot(broken)
    with (broken / "poker/card.py").open("rb"):
        run = kata("back")
    assert run.status == 2
    assert "poker/card.py" in run.err.replace("\\", "/")
    assert "staging" not in run.err
    assert "close" in run.err.lower()
    assert "kata undo" in run.err
    assert kata("undo").status == 0
    assert snapshot(broken) == before


def test_back_asks_nothing_when_its_input_is_nul(broken):
    write(broken, {"tests/test_new.py": "def test_new(): assert 0\n"})
    back = [sys.executable, "-m", "kata", "back"]
    assert b"[y/N]" not in subprocess.check_output(back, stdin=subprocess.DEVNULL)
    assert (broken / "poker/card.py").read_text(encoding="utf-8") == "GOOD = 1\n"


def test_no_keys_are_awaited_from_nul(monkeypatch):
    with Path(os.devnull).open(encoding="ascii") as nul, monkeypatch.context() as streams:
        streams.setattr(sys, "stdin", nul)
        streams.setattr(sys, "stdout", nul)
        assert not keys.is_terminal()


class TestFindingAProgram:
    @pytest.fixture(autouse=True)
    def project_with_namesakes(self, tmp_path, monkeypatch):
        programs = ["bin/node.exe", "bin/npm", "bin/npm.cmd", "tools/run.js", "tools/run.cmd"]
        namesakes = ["node.js", "node.bat", "run.bat", "kata.js", "tools/only.js"]
        monkeypatch.chdir(write(tmp_path, dict.fromkeys(programs + namesakes, "")))
        monkeypatch.setenv("PATH", f";{tmp_path / 'bin'};")
        monkeypatch.setenv("PATHEXT", ".JS;.COM;.EXE;.BAT;.CMD")

    @pytest.mark.parametrize(
        ("typed", "meant"),
        [
            ("node", "bin/node.exe"),
            ("NODE.EXE", "bin/node.exe"),
            ("npm", "bin/npm.cmd"),
            ("tools/run", "tools/run.cmd"),
            ("tools\\run.cmd", "tools/run.cmd"),
            ("./run", "run.bat"),
        ],
    )
    def test_it_is_on_the_path_or_in_the_named_folder(self, tmp_path, typed, meant):
        assert Path(located([typed], tmp_path)[0]) == tmp_path / meant

    @pytest.mark.parametrize(
        ("typed", "says"),
        [("tools/only", "is missing"), ("tools/only.js", "is missing"), ("run", "write ./run")],
    )
    def test_nothing_else_is_started(self, tmp_path, typed, says):
        with pytest.raises(KataError, match=says):
            located([typed], tmp_path)

    def test_a_script_named_kata_is_not_the_command(self):
        assert word_for_kata() == str(LAUNCHER)


class TestABatchFilesArguments:
    @pytest.fixture
    def project(self, start):
        folder = start("--own")
        append(folder / "kata.toml", "test_command = ['R&D (1)/runner']")
        note = "import json, sys; json.dump(sys.argv[1:], open('arguments.txt', 'w'))"
        # As npm.cmd does, it passes all its arguments on to a program.
        batch = '@"%PYTHON%" note.py %*'
        return write(folder, {"R&D (1)/runner.cmd": batch, "note.py": note})

    def test_they_stay_text(self, project):
        words = ["-t", "add|sub", "*", "~", "a&b", "x>y", "^", "", "two words", "表", "(a)", "!OS!"]
        words += ['say "a|b"', "my folder\\", 'a\\"b', "a=b,c"]
        subprocess.run(
            [sys.executable, "-m", "kata", "test", "--", *words],
            env=os.environ | {"PYTHON": sys.executable},
            stdin=subprocess.DEVNULL,
            check=True,
        )
        assert json.loads((project / "arguments.txt").read_bytes()) == words

    @pytest.mark.parametrize("word", ["one\ntwo", "%Path%", "100%"])
    def test_what_cmd_would_change_is_refused(self, project, kata, word):
        assert "is a batch file" in kata("test", "--", word).words


def test_review_still_expands_a_star_as_the_shell_does_not(start, tmp_path):
    start()
    review = [sys.executable, "-m", "kata", "review", "私の*", "--json"]
    done = subprocess.run(review, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True)
    assert json.dumps("私の ポーカー").encode() in done.stdout


def starting_a_sleeper(output):
    """Return a command that starts a process which sleeps, prints its id, and exits at once."""
    sleeper = [sys._base_executable, "-c", "import time; time.sleep(999)"]
    start = f"subprocess.Popen({sleeper}, stdout={output}, stderr={output})"
    return [sys._base_executable, "-c", f"import subprocess, sys; print({start}.pid)"]


@pytest.mark.parametrize(
    ("output", "leaves_daemons", "survives"),
    [
        ("subprocess.DEVNULL", False, False),
        ("sys.stdout", True, False),
        ("subprocess.DEVNULL", True, True),
    ],
)
def test_only_a_daemon_outlives_the_child_that_started_it(
    tmp_path, output, leaves_daemons, survives
):
    child = Child(starting_a_sleeper(output), tmp_path, leaves_daemons=leaves_daemons)
    _status, (pid,) = child.finish(60)
    is_alive = psutil.pid_exists(int(pid))
    if is_alive:
        psutil.Process(int(pid)).kill()
    assert is_alive == survives


def test_a_stopped_childs_folder_can_be_removed_at_once(tmp_path):
    folder = write(tmp_path / "copy", {"held.txt": ""})
    # In a virtual environment, python.exe is a launcher that starts the real Python.
    hold = "held = open('held.txt'); print(flush=True); input()"
    child = Child([sys.executable, "-c", hold], folder)
    child.read(60)
    child.stop()
    shutil.rmtree(folder)
    assert not folder.exists()


def test_a_sleeping_child_times_out_on_a_busy_machine(tmp_path, monkeypatch):
    monkeypatch.setattr("psutil.cpu_percent", lambda: 100)
    # With no least share, the limit comes only if the child is seen to be asleep.
    monkeypatch.setattr("kata.process.child.LEAST_SHARE", 0)
    child = Child([sys.executable, "-c", "import time; time.sleep(60)"], tmp_path)
    with pytest.raises(TimedOut):
        child.finish(5)


def test_a_scanner_that_holds_temporary_files_fails_no_command(start, kata, monkeypatch):
    edit(start("--solved") / "features/1-1.feature", "Feature:", "Feature: Not parsed before.")
    clean_up = tempfile.TemporaryDirectory.cleanup

    def clean_up_while_scanned(folder):
        with Path(folder.name, "scanned").open("wb"):
            clean_up(folder)

    monkeypatch.setattr(tempfile.TemporaryDirectory, "cleanup", clean_up_while_scanned)
    for call in ("test", "examples", "submit .. --team A", "review .", "doctor"):
        run = kata(*call.split())
        assert (run.status, run.err) == (0, ""), call + run.out
