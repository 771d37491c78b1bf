import json
import os
import py_compile
import queue
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from kata import history
from kata.coach import saves
from tests.support import link, processes_in, write

pytestmark = pytest.mark.slow

TEST = "from poker.answer import ANSWER\n\n\ndef test_it():\n    assert ANSWER == 1\n"


class Watch:
    def __init__(self, *options):
        command = [sys.executable, "-m", "kata", "test", "--watch", "--json", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.runs = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            self.runs.put(json.loads(line))

    def run(self):
        return self.runs.get(timeout=60)

    def light(self):
        return self.run()["light"]


@pytest.fixture
def folder(start):
    return write(start(), {"tests/test_it.py": TEST, "poker/answer.py": "ANSWER = 1\n"})


@pytest.fixture
def watch(folder):
    started = []

    def begin(*options):
        started.append(Watch(*options))
        assert started[-1].light() == "green"
        return started[-1]

    yield begin
    for each in started:
        each.process.terminate()
        each.process.wait(timeout=30)


def save(folder, code):
    write(folder, {"poker/answer.py": code + "\n"})


@pytest.mark.parametrize("options", [[], ["--poll"]], ids=["events", "poll"])
def test_one_save_gives_one_run(folder, watch, options):
    watching = watch(*options)
    for code, light in [("ANSWER = 2", "red"), ("ANSWER =", "amber"), ("ANSWER = 1", "green")]:
        save(folder, code)
        assert watching.light() == light
    write(folder, {"TODO.md": "not code", "poker/.answer.py.swp": "an editor's"})
    with pytest.raises(queue.Empty):
        watching.runs.get(timeout=1.5)


def test_a_save_by_rename_is_not_lost(folder, watch):
    watching = watch()
    write(folder, {"poker/answer.tmp": "ANSWER = 2\n"})
    (folder / "poker/answer.tmp").replace(folder / "poker/answer.py")
    assert watching.light() == "red"


def test_a_save_during_a_run_is_not_lost(folder, watch):
    watching = watch()
    save(folder, "import pathlib; ANSWER = 2; pathlib.Path(__file__).write_text('ANSWER = 1')")
    first = watching.light()  # On a slow machine the red run is stopped, and has no line.
    assert (watching.light() if first == "red" else first) == "green"


def test_what_a_test_reads_is_watched_and_what_it_writes_is_not(folder, watch, tmp_path):
    test = """
        import pathlib, time
        def test_cases():
            log = pathlib.Path("tests/log.txt")
            log.write_text(str(time.time()))
            assert log.read_text()
            assert pathlib.Path("tests/cases.json").read_text() == "[]"
    """
    write(folder, {"tests/test_cases.py": test, "tests/cases.json": "[]"})
    linked = (folder / "poker/answer.py").replace(tmp_path / "answer.py")
    link(folder / "poker/answer.py", linked)
    watching = watch()
    write(folder, {"tests/cases.json": "[1]"})
    assert watching.light() == "red"
    write(tmp_path, {"answer.py": "ANSWER ="})
    assert watching.light() == "amber"
    with pytest.raises(queue.Empty):
        watching.runs.get(timeout=1.5)


def test_a_new_feature_is_run(folder, watch):
    watching = watch()
    scenario = "Feature: a\nScenario: b\nGiven the card 2s\nThen its notation is 2♠"
    write(folder, {"features/mine.feature": scenario})
    assert watching.run()["scenarios"]["failed"] == 11


@pytest.mark.parametrize("file", ["poker/answer.py", "tests/test_it.py"])
def test_stale_bytecode_never_gives_a_light(folder, watch, python, file):
    python("pytest")
    py_compile.compile(folder / file)
    watching = watch()
    path, saved = folder / file, (folder / file).stat()
    for cached in path.parent.glob("__pycache__/*"):  # All of it happens within one second.
        os.utime(cached, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    staged = folder / "staged"
    staged.write_bytes(path.read_bytes().replace(b"1", b"2"))
    os.utime(staged, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    staged.replace(path)
    assert watching.light() == "red"


@pytest.mark.parametrize("body", ["pass", "print('again')"])
def test_an_endless_test_is_stopped_by_name_and_the_watch_goes_on(folder, watch, body):
    watching = watch("--timeout", "2")
    write(folder, {"tests/test_loop.py": f"def test_for_ever():\n    while True: {body}\n"})
    run = watching.run()
    assert run["light"] == "amber"
    assert run["tests"]["first_failure"]["name"] == "tests/test_loop.py::test_for_ever"
    (folder / "tests/test_loop.py").unlink()
    assert watching.light() == "green"


LOOP = "import os\nprint(os.getpid(), file=open({!r}, 'w'), flush=True)\nwhile True: pass"


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
@pytest.mark.parametrize("kind", ["workspace", "own", "test_command"])
def test_a_save_or_a_key_ends_an_endless_run_which_leaves_no_light_and_no_process(
    folder, terminal, tmp_path, kind
):
    if kind != "workspace":
        command = f"test_command = {[sys.executable, '-B', 'poker/answer.py']}"
        write(folder, {"kata.toml": "own = true\n" + command * (kind == "test_command")})
        write(folder, {"pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests"})
    os.mkfifo(pipe := tmp_path / "pid")

    def looping_process():
        save(folder, LOOP.format(str(pipe)))
        return psutil.Process(int(pipe.read_text(encoding="utf-8")))

    with terminal("test", "--watch", "--timeout", "600") as session:
        session.expect("q quit")
        process = looping_process()
        session.expect("Still running")
        save(folder, "ANSWER = 1")
        session.expect("q quit")
        process.wait(timeout=30)

        process = looping_process()
        session.send("x")
        session.expect("was stopped")
        process.wait(timeout=30)

        process = looping_process()
        session.send("q")
        process.wait(timeout=30)
    assert {each.light for each in history.read(folder).lights} == {"green"}


def test_a_broken_kata_toml_is_named_and_the_watch_goes_on(folder, watch):
    watching = watch()
    write(folder, {"kata.toml": "stage = "})
    assert "kata.toml" in watching.run()["tests"]["first_failure"]["details"]
    write(folder, {"kata.toml": 'stage = "1-1"'})
    assert watching.light() == "green"


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("busy", [False, True], ids=["waiting", "in an endless test"])
def test_stopping_the_watch_leaves_no_process(folder, watch, name, busy):
    watching = watch("--timeout", "60")
    if busy:
        os.mkfifo(folder / "running")
        save(folder, "open('running', 'w').close()\nwhile True: pass")
        (folder / "running").read_bytes()
    watching.process.send_signal(getattr(signal, name))
    watching.process.wait(timeout=30)
    assert processes_in(folder, patience=20) == []
    assert watching.process.stderr.read() == b""


def test_the_watch_works_where_watchfiles_cannot_load(folder, watch, tmp_path, monkeypatch):
    blocked = write(tmp_path / "blocked", {"watchfiles.py": "raise ImportError('DLL load failed')"})
    monkeypatch.setenv("PYTHONPATH", str(blocked))
    watching = watch()
    save(folder, "ANSWER = 2")
    assert watching.light() == "red"


def test_the_light_does_not_wait_for_the_scenarios(folder, terminal):
    write(
        folder, {"adapter.py": "import os, time\nwhile not os.path.exists('go'): time.sleep(0.1)"}
    )
    with terminal("test", "--watch", "--timeout", "600") as session:
        session.expect("GREEN")
        (folder / "go").touch()
        session.expect("Scenarios: 0 of 10 pass")


def test_enter_after_a_key_leaves_its_output_and_space_turns_the_page(folder, terminal):
    with terminal("test", "--watch") as session:
        session.setwinsize(10, 80)
        session.expect("q quit")
        session.send("ｔ\r")
        session.expect("page 1 of")
        session.send(" ")
        session.expect("page 2 of")
        assert "q quit" not in session.before


def failing_events(*_, **__):
    raise OSError("inotify watch limit reached")


def silent_events(*_, **__):
    while True:
        yield set()


@pytest.mark.parametrize("events", [failing_events, silent_events])
def test_polling_takes_over_when_file_events_fail(folder, monkeypatch, events):
    monkeypatch.setattr("watchfiles.watch", events)
    watched = saves.Saves(folder, poll=False)
    threading.Timer(0.3, save, (folder, "ANSWER = 2")).start()
    while not watched.wait():
        pass
    assert (folder / "poker/answer.py").read_text(encoding="utf-8") == "ANSWER = 2\n"
