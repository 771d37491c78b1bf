import json
import shutil

import pytest

from tests.fake_runners import with_real_runners
from tests.in_process import with_real_pytest
from tests.support import append, processes_in, write


def run_json(kata, *options):
    return json.loads(kata("test", "--json", *options).out)


def test_the_first_run_is_red_because_of_a_scenario(start, kata):
    start()
    run = run_json(kata)
    assert run["light"] == "red"
    assert run["tests"] == {"passed": 0, "failed": 0, "skipped": 0, "first_failure": None}
    assert "features/1-1.feature:" in run["scenarios"]["first_failure"]["name"]


def test_red_scenarios_leave_the_participants_light_green(start, kata):
    start("--stage", "2-2")
    run = kata("test")
    assert run.status == 1
    assert "GREEN Your tests: 20 passed" in run.words
    assert "features/2-2.feature:" in run.out


@with_real_pytest
def test_json_lists_the_warnings_under_a_green_light(start, kata):
    write(start("--solved"), {"tests/test_mine.py": "\ndef test_it(): pass"})
    run = run_json(kata)
    message = "test_it has no assert, so it shows only that the code runs."
    assert run["light"] == "green"
    assert run["warnings"] == [
        {"kind": "no-assert", "file": "tests/test_mine.py", "line": 2, "message": message}
    ]


def test_missing_features_are_named_with_the_command_that_restores_them(start, kata):
    folder = start("--solved")
    shutil.rmtree(folder / "features")
    report = kata("test").words
    assert "features/1-1.feature" in report
    assert "`kata goto 1-1 --keep`" in report
    assert "kata next" not in report
    kata("goto", "1-1", "--keep")
    assert (folder / "features/1-1.feature").exists()


@with_real_runners
def test_a_workspace_is_green_under_any_name_and_with_a_copy_inside(kata, tmp_path, monkeypatch):
    folder = tmp_path / "[2026] training" / "$HOME 100% (私's) #1"
    kata("start", folder, "--solved")
    monkeypatch.chdir(folder)
    shutil.copytree(folder, tmp_path / "copy")
    (tmp_path / "copy").rename(folder / "copy")
    run = run_json(kata)
    assert run["light"] == "green"
    assert run["scenarios"] == {"passed": 10, "failed": 0, "skipped": 0, "first_failure": None}
    assert [warning["kind"] for warning in run["warnings"]] == ["inner-workspace"]


@with_real_runners
def test_a_scenario_that_loops_does_not_change_the_light(start, kata):
    folder = write(
        start(),
        {
            "tests/test_mine.py": "def test_it(): assert True",
            "adapter.py": "def notation(suit, rank):\n  while True: pass",
        },
    )
    run = run_json(kata, "--timeout", "0.4")
    assert run["light"] == "green"
    assert "adapter.py:2" in run["scenarios"]["first_failure"]["details"]
    assert processes_in(folder) == []


@pytest.mark.parametrize(
    ("language", "step", "difference"),
    [
        ("en", "Then its notation is 3♠", 'expected "3♠", got "♠3"'),
        ("ja", "ならば 文字列表記は 3♠ である", '期待値は "3♠"、実際は "♠3"'),
    ],
)
def test_plain_pytest_explains_a_failing_step_in_a_few_lines(
    start, python, language, step, difference
):
    folder = start("--solved", "--lang", language)
    append(folder / "adapter.py", "def notation(suit, rank): return suit + rank")
    output = python("pytest", "-x", "features").out
    failure = output.partition("features/1-1.feature:")[2].partition("\n===")[0].splitlines()
    feature = (folder / "features/1-1.feature").read_text(encoding="utf-8").splitlines()
    line = int(failure[0].partition(":")[0])
    assert feature[line - 1].split()[0] == step.split()[0]
    assert failure[2].endswith(f" / {step}")
    assert len(failure) == 4
    assert difference in failure[3]


@with_real_runners
def test_testpaths_does_not_hide_the_scenarios(start, kata):
    append(start() / "pytest.ini", "testpaths = tests")
    assert run_json(kata)["scenarios"]["failed"] == 10


def test_a_broken_adapter_is_the_next_thing_to_mend(start, kata):
    append(start("--solved") / "adapter.py", "nowhere")
    assert "Next: mend" in kata("test").words


@with_real_runners
def test_scenarios_pass_where_warnings_are_errors(start, kata):
    append(start("--solved") / "pytest.ini", "filterwarnings = error")
    assert kata("test").status == 0
