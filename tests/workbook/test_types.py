"""mypy finds the slip in 1-2's walkthrough, and nothing in a worked solution."""

import os
import re
import subprocess
import sys
from itertools import count

import pytest

from cardgames import course
from cardgames.workspace import contents, worked_frames
from scripts.step_runner import lay_out
from tests.support import EVERY_ASSIGNMENT

pytestmark = pytest.mark.slow

SLIP = 'return Card("3", "♠")'
TEXT_FROM_OUTSIDE = "return Card(suit, rank).notation"


@pytest.fixture(scope="module")
def lines_named(tmp_path_factory):
    """Give a function that runs mypy on files, and returns the lines of code that it names."""
    cache = tmp_path_factory.mktemp("cache")
    command = [sys.executable, "-m", "mypy", "--check-untyped-defs", f"--cache-dir={cache}", "."]
    seconds = count(1_000_000_000)

    def check(files):
        folder = tmp_path_factory.mktemp("workspace")
        lay_out(folder, files)
        # mypy's cache knows a file by its size and its second, and mending a swap keeps the size.
        second = next(seconds)
        for name in files:
            os.utime(folder / name, (second, second))
        run = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        places = re.findall(r"^(\S+):(\d+): error", run.stdout, re.MULTILINE)
        assert run.returncode == (1 if places else 0), run.stdout + run.stderr
        return {
            (folder / name).read_text(encoding="utf-8").splitlines()[int(number) - 1].strip()
            for name, number in places
        }

    return check


def test_mypy_names_the_slip_only_once_the_types_are_narrow(lines_named):
    states = worked_frames.states(course.find("1-2"), "en")
    slipped, narrowed, let_in, mended = states[12:16]
    assert SLIP in slipped["tests/test_same_suit_same_rank.py"].decode()
    assert lines_named(slipped) == set()
    assert lines_named(narrowed) == {SLIP, TEXT_FROM_OUTSIDE}
    assert lines_named(let_in) == {SLIP}
    assert lines_named(mended) == set()


@EVERY_ASSIGNMENT
def test_mypy_names_nothing_in_a_worked_solution_or_its_tests(assignment, lines_named):
    assert lines_named(contents.code(assignment, "en", solved=True)) == set()
