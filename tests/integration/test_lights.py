"""The light says how the participant's tests ended, even when one of them ends the run."""

import pytest

from kata.reports.screen import Screen
from kata.reports.testrun import show_light
from kata.testrun.results import Run, Tally
from tests.real_pytest import run_pytest
from tests.support import processes_in, write

# These leave pytest running, so they share one run, with a file each.
ORDINARY = [
    ("def test_it(): assert 1 + 1 == 3", "RED", "assert (1 + 1) == 3"),
    ("def test_it(): Card()", "AMBER", "NameError"),
    ("def test_it(): return 1 == 2", "AMBER", "test_2.py:1 pytest ignores"),
    ("import sys\nsys.stdout.reconfigure(encoding='utf-8')\ndef test_it(): 1", "GREEN", "1 passed"),
    ("def test_it(): pass\ndef check(): assert 0", "GREEN", "test_4.py:2: check did not run"),
    ("def test_it(): print('1 failed, 2 errors')", "GREEN", "1 passed"),
    ("def test_it():\n  while True: print('again' * 50)", "AMBER", "without end"),
]


@pytest.fixture
def report_of(capsys):
    def report(run):
        show_light(Screen("en"), run)
        return " ".join(capsys.readouterr().out.split())

    return report


@pytest.fixture(scope="module")
def tally_of(tmp_path_factory):
    """Return each sample's share of the one run."""
    files = {f"test_{number}.py": code for number, (code, _, _) in enumerate(ORDINARY)}
    tests = run_pytest(write(tmp_path_factory.mktemp("lights"), files)).tests
    return {
        code: Tally(
            passed=int(tests.outcomes[f"{file}::test_it"]),
            problems=[problem for problem in tests.problems if problem.name.startswith(file)],
            flaws=[flaw for flaw in tests.flaws if flaw.file == file],
        )
        for file, code in files.items()
    }


@pytest.mark.parametrize(("code", "light", "says"), ORDINARY)
def test_the_light_says_how_a_test_ended(tally_of, report_of, code, light, says):
    report = report_of(Run(tally_of[code]))
    assert report.startswith(light)
    assert says in report


@pytest.mark.parametrize(
    ("code", "timeout", "says"),
    [
        ("import pytest\ndef test_it(): pytest.exit(returncode=0)", 60, "ended here"),
        ("def test_it(): raise KeyboardInterrupt", 60, "test_it"),
        ("import os\ndef test_it(): os._exit(0)", 60, "tests/test_mine.py:2"),
        ("def test_it():\n  while True: pass", 0.4, "tests/test_mine.py:2"),
    ],
)
def test_a_test_that_ends_the_run_is_amber(tmp_path, report_of, code, timeout, says):
    write(tmp_path, {"tests/test_mine.py": code})
    report = report_of(run_pytest(tmp_path, timeout=timeout))
    assert report.startswith("AMBER")
    assert says in report
    assert processes_in(tmp_path) == []
