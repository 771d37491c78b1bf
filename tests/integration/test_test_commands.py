"""A shell script stands in for the test runner of another language."""

import json

import psutil
import pytest

from kata.history.capturing import capture
from kata.project import open_project
from kata.reports.screen import Screen
from kata.reports.testrun import show_whole_run
from kata.terminal import dialogue as terminal
from kata.testrun.results import Light
from kata.testrun.runners import run_test_command
from tests.support import append, require, write

PASSES = '<testcase name="adds"/>'
FAILS = '<testcase name="adds"><failure message="expected 3"/></testcase>'


@pytest.fixture(autouse=True)
def _shell():
    require("sh")


def writing(cases, file="junit.xml"):
    return f"echo '<testsuite>{cases}</testsuite>' > {file}"


def run(folder, script, report="*.xml", timeout=5, **options):
    return run_test_command(["sh", "-c", script], folder, timeout, report=report, **options)


@pytest.mark.parametrize(
    ("script", "light", "says"),
    [
        (f"{writing(FAILS)}; exit 1", Light.RED, "expected 3"),
        (writing(FAILS), Light.RED, "expected 3"),
        (f"{writing(PASSES)}; echo coverage is low; exit 1", Light.AMBER, "coverage is low"),
        ("echo SyntaxError >&2; seq 50; exit 1", Light.AMBER, "SyntaxError"),
        (": > junit.xml; echo ParseError; exit 1", Light.AMBER, "ParseError"),
        (writing(""), Light.AMBER, "No test ran"),
        (writing("<testcase><skipped/></testcase>"), Light.AMBER, "No test ran"),
        ("true", Light.AMBER, "wrote no report at *.xml"),
        ("echo oops > junit.xml", Light.AMBER, "junit.xml cannot be read"),
    ],
)
def test_what_is_not_green_says_why(tmp_path, script, light, says):
    found = run(tmp_path, script)
    assert found.light is light
    assert says in found.tests.first_problem.details.en


def test_only_the_reports_of_this_run_count_and_no_file_is_lost(tmp_path):
    write(tmp_path, {"old.xml": f"<testsuite>{FAILS}</testsuite>", "pom.xml": "<project/>"})
    saved = (tmp_path / "pom.xml").stat().st_mtime_ns
    found = run(tmp_path, f"{writing(PASSES, 'a.xml')}; {writing(PASSES, 'b.xml')}")
    assert (found.light, found.tests.passed) == (Light.GREEN, 2)
    assert run(tmp_path, "true").light is Light.AMBER
    assert (tmp_path / "old.xml").exists()
    assert (tmp_path / "pom.xml").stat().st_mtime_ns == saved


def test_two_runs_within_one_tick_of_a_coarse_clock_both_count(tmp_path):
    script = f"{writing(PASSES)}; touch -t 202601010000 junit.xml"
    assert [run(tmp_path, script).light for _ in range(2)] == [Light.GREEN] * 2


def test_all_the_output_is_kept_in_its_order(tmp_path):
    found = run(tmp_path, "echo 0 >&2; seq 99; exit 1", report=None)
    assert found.output == [str(number) for number in range(100)]


@pytest.mark.parametrize(
    ("then", "leaves_daemons", "survives"),
    [("exit", True, True), ("exit", False, False), ("sleep 60", True, False)],
)
@pytest.mark.slow
def test_a_daemon_outlives_only_a_run_that_ends_by_itself(tmp_path, then, leaves_daemons, survives):
    require("setsid")
    script = f"setsid sleep 60 > /dev/null 2>&1 & echo $! > pid; sleep 1.5; {then}"
    run(tmp_path, script, timeout=0.2, leaves_daemons=leaves_daemons)
    pid = int((tmp_path / "pid").read_bytes())
    is_alive = psutil.pid_exists(pid) and psutil.Process(pid).status() == psutil.STATUS_SLEEPING
    if is_alive:
        psutil.Process(pid).kill()
    assert is_alive == survives


def test_a_report_is_not_kept_in_a_snapshot(tmp_path):
    files = {"tests/junit.xml": "<testsuites/>", "tests/cards.xml": "<cards/>"}
    write(tmp_path, files | {"kata.toml": 'own = true\ntest_report = "tests/*.xml"'})
    assert list(capture(open_project(tmp_path))) == ["tests/cards.xml"]


@pytest.mark.parametrize("pattern", ["/r.xml", "C:/r.xml", "../r.xml", ".", "a**/r.xml", "**"])
def test_a_pattern_must_name_files_inside_the_project(kata, tmp_path, pattern):
    write(tmp_path, {"kata.toml": f'own = true\ntest_report = "{pattern}"'})
    assert "test_report cannot be" in kata("test").err


def test_the_moves_and_remarks_follow_the_report(kata, start):
    folder = start("--own")
    append(folder / "kata.toml", 'test_command = ["sh", "runner"]\ntest_report = "junit.xml"')
    one = "it('adds', () =>\n  expect(add).toBe(3))\n"
    three = one + "it('b', () =>\n  expect(b).toBe(1))\nit('c', () =>\n  expect(c).toBe(2))\n"
    two_more = FAILS.replace("adds", "b") + FAILS.replace("adds", "c")
    turns = []
    for test, code, script in [
        (one, "", "exit 1"),
        (one, "add = 0", writing(FAILS)),
        (one, "add = 3", writing(PASSES)),
        (one, "add = 4", writing(FAILS)),
        (one, "add = 3", writing(PASSES)),
        (three, "add = 3", writing(PASSES + two_more)),
        (one, "add = 3", writing(PASSES)),
    ]:
        write(folder, {"add.test.js": test, "add.js": code, "runner": script})
        turn = json.loads(kata("test", "--json").out)
        turns.append((turn["light"], turn["move"], turn["remark"] and turn["remark"]["kind"]))
    assert turns == [
        ("amber", "failing-test", None),
        ("red", "failing-test", None),
        ("green", "passing", None),
        ("red", "breaking", None),
        ("green", "passing", None),
        ("red", "failing-test", "several-failed"),
        ("green", "removing-tests", "tests-removed"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("report", "asks"), [('test_report = "junit.xml"', True), ("", False)])
def test_next_misses_a_new_test_only_if_a_report_names_them(kata, start, monkeypatch, report, asks):
    folder = start("--stage", "1-2", "--solved")
    write(folder, {"runner": writing(PASSES)})
    append(folder / "kata.toml", f'test_command = ["sh", "runner"]\n{report}')
    kata("goto", "1-1", "--keep", "--yes")
    assert kata("next").status == 0
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    said = kata("next", typed="y\n").words
    assert ("no test of your own" in said) == asks
    assert "kata audit" not in said


def test_the_whole_output_is_shown_on_request(tmp_path, capsys):
    show_whole_run(Screen("en"), run(tmp_path, "seq 100 199", report=None))
    shown = capsys.readouterr().out
    assert "the command succeeded" in shown
    assert shown.split()[-100:] == [str(number) for number in range(100, 200)]
