import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

from cardgames.workspace import current_workspace
from kata import history
from kata.history.events import HintGiven
from tests.fake_runners import FakeRunners
from tests.support import write


@pytest.fixture
def runners():
    return FakeRunners()


def light(minute, colour, added=0, removed=0, stage="1-1"):
    time = f"2026-01-10T13:{minute:02}:00+09:00"
    details = {"light": colour, "added": added, "removed": removed}
    return json.dumps({"time": time, "stage": stage, "event": "light", **details}) + "\n"


def logged(kata):
    return json.loads(kata("log", "--json").out)["stages"]


def test_each_run_is_recorded_with_the_size_of_its_change(start, kata, runners):
    folder = write(start(), {"tests/test_mine.py": "def test_it():\n    assert 0\n"})
    runners.tests = {"test_it": False}
    kata("test")
    write(folder, {"tests/test_mine.py": "def test_it():\n    assert 1\n"})
    runners.tests = {"test_it": True}
    kata("test")
    kata("goto", "1-2")
    kata("test")
    assert [
        (stage["id"], run["light"], run["added"], run["removed"])
        for stage in logged(kata)
        for run in stage["runs"]
    ] == [("1-1", "red", 2, 0), ("1-1", "green", 1, 1), ("1-2", "green", 0, 0)]


def test_the_log_states_the_longest_stretch_on_red_and_the_largest_step(start, kata):
    lights = [
        light(0, "red", 3),
        light(2, "green", 30, 12),
        light(10, "amber", 5),
        light(11, "red", 1),
        light(17, "green", 2),
        light(40, "red", 1, stage="1-2"),
    ]
    write(start(), {".kata/history.jsonl": "".join(lights)})
    first, _ = logged(kata)
    assert first["longest_red_seconds"] == 7 * 60
    assert first["largest_step_lines"] == 42
    assert "Cycle 1 01-10 13:00 2 min 0 s +33 -12 RED #1 > GREEN #2" in kata("log").words
    assert "7 min 0 s" in kata("log").words


def test_the_log_reads_as_cycles(start, kata):
    colours = ["green", "amber", "red", "red", "green", "green", "green", "red", "green", "red"]
    write(start(), {".kata/history.jsonl": "".join(light(0, colour, 1) for colour in colours)})
    rows = [row.strip() for row in kata("log").out.splitlines()[1:9]]
    names = [row.split("  ")[0] for row in rows[::2]]
    assert names == ["Before the first red", "Cycle 1", "Cycle 2", "Not green yet"]
    assert rows[1::2] == [
        "GREEN #1",
        "AMBER #2 > RED #3-4 > GREEN #5-7",  # These lights kept no files, so no move is named.
        "RED #8 > GREEN #9",
        "RED #10",
    ]


def test_a_damaged_line_costs_only_itself_and_is_named(start, kata):
    whole_lines = [
        "\0\0\0\n",
        "[]\n",
        '{"event": "light"}\n',
        light(1, "blue"),
        light(1, "red", -1),
    ]
    damage = "".join(whole_lines) + '{"time": "2026-01'
    file = write(start(), {".kata/history.jsonl": light(0, "red") + damage}) / ".kata/history.jsonl"
    before = file.read_bytes()
    kata("test")
    assert len(logged(kata)[0]["runs"]) == 2
    assert file.read_bytes().startswith(before)
    assert "the first being line 2" in kata("log").words
    assert "the first being line 2" in kata().words
    assert json.loads(kata("log", "--json").out)["damaged_lines"] == [2, 3, 4, 5, 6, 7]


def test_a_light_of_an_assignment_that_we_do_not_know_is_no_damage(start, kata):
    write(start(), {".kata/history.jsonl": light(0, "red", stage="vending machine")})
    assert [stage["id"] for stage in logged(kata)] == ["vending machine"]
    assert kata("log").words.startswith("vending machine")


def test_two_terminals_at_once_lose_no_event(start):
    start()
    script = (
        "from cardgames.workspace import current_workspace\n"
        "from kata import history\n"
        "for _ in range(100): history.record(current_workspace(), history.events.HintGiven())"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(history.read(current_workspace().folder).of_kind(HintGiven)) == 200


def test_a_history_that_cannot_be_written_does_not_stop_the_tests(start, kata):
    folder = start("--solved")
    (folder / ".kata/history.jsonl").unlink()
    write(folder, {".kata/history.jsonl/in the way": ""})
    run = kata("test")
    assert run.status == 0
    assert "not recorded" in run.words


@pytest.mark.parametrize("command", ["", "log", "replay", "hint", "show --solution --yes", "diff"])
def test_a_command_reads_the_history_once(start, kata, monkeypatch, command):
    start("--stage", "1-2")
    monkeypatch.setattr(history, "read", Mock(wraps=history.read))
    assert kata(*command.split(), typed="y\n").status == 0
    assert history.read.call_count == 1
