"""The coach and the commands work from any exercise, such as the one in `Exercise`'s docstring."""

import inspect
import json
import subprocess
import sys
import textwrap

import pytest

from kata.adapter.call import Call, Function
from kata.adapter.kinds import INTEGER, Number
from kata.assignment import Assignment
from kata.coach import Coach
from kata.exam import Case, Exam, Rule, Sweep
from kata.exercise import Exercise
from kata.goals import CaseGoals
from kata.project import open_project
from kata.text import verbatim
from tests.in_process import in_this_process
from tests.support import append, write

USED_BY_THE_EXAMPLE = (
    Assignment,
    Call,
    Case,
    CaseGoals,
    Exam,
    Exercise,
    Function,
    Number,
    Rule,
    Sweep,
)


@pytest.fixture
def coach(runners):
    names = {each.__name__: each for each in USED_BY_THE_EXAMPLE}
    names |= {"INTEGER": INTEGER, "verbatim": verbatim}
    exec(textwrap.dedent(inspect.getdoc(Exercise).partition("a whole one:")[2]), names)
    return Coach(names["Doubling"](), timeout=60, runners=runners)


@pytest.fixture
def folder(start):
    folder = start("--own")
    append(folder / "kata.toml", 'stage = "1"\n')
    return write(
        folder,
        {
            "adapter.py": "from twice import double\n",
            "twice.py": "def double(n):\n    return n + n\n",
            "tests/test_twice.py": "from twice import double\n\n\n"
            "def test_doubles_three():\n    assert double(3) == 6\n",
        },
    )


def turn_of(coach, folder):
    return coach.speak(coach.probe(coach.test(open_project(folder))))


def test_it_has_goals_and_a_safety_net_and_its_dead_code_is_found(coach, folder):
    append(folder / "twice.py", "def spare(n):\n    return n\n")
    turn = turn_of(coach, folder)
    assert (turn.run.scenarios.passed, turn.slip) == (1, None)
    assert [each.subject for each in turn.design] == ["spare"]

    write(folder, {"twice.py": "def double(n):\n    return n + 3\n"})
    assert (
        "double(0) gave 0 a moment ago, and now gives 3" in turn_of(coach, folder).slip.message.en
    )


@in_this_process
def test_a_wrong_test_of_right_code_is_doubted(coach, folder):
    turn_of(coach, folder)
    append(folder / "tests/test_twice.py", "def test_doubles_four():\n    assert double(4) == 9\n")
    assert turn_of(coach, folder).remark.kind == "doubtful-test"


def test_the_check_names_its_simplest_case(coach, folder, kata, monkeypatch):
    monkeypatch.setattr("kata.cli.exercises.exercise_of", lambda project: coach.exercise)
    write(folder, {"twice.py": "def double(n):\n    return min(n + n, 20)\n"})
    (finding,) = json.loads(kata("check", "--json").out)["stages"][0]["findings"]
    assert (finding["input"], finding["expected"]) == ("11", "22")


@pytest.mark.parametrize("command", ["--help", "log", "test"])
def test_an_own_project_does_not_load_the_course(folder, command):
    line = [sys.executable, "-X", "importtime", "-m", "kata", command]
    imports = subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stderr
    assert "kata.cli" in imports
    assert "cardgames" not in imports
