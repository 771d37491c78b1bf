"""An exercise with no cards gets all that poker does, from the engines as they are."""

import json

import pytest

from kata.audit.search import audit
from kata.review import review
from kata.review.teams import Reviewer
from tests.adding import Adding
from tests.support import write

RIGHT = "def add(a, b):\n    return min(a + b, 100)\n"
NO_LIMIT = "def add(a, b):\n    return a + b\n"
TEST = "from adder import add\n\ndef test_adds_small_numbers():\n    assert add(1, 2) == 3\n"


def solution(folder, code):
    wiring = {"kata.toml": 'own = true\nstage = "2"', "adapter.py": "from adder import add"}
    return write(folder, wiring | {"adder.py": code, "test_adder.py": TEST})


@pytest.fixture
def ask(kata, monkeypatch):
    # Not `exercise_of`: a command that is imported meanwhile would keep the replacement for good.
    monkeypatch.setattr("kata.cli.exercises.Exercise", Adding)
    return lambda command: json.loads(kata(command, "--json").out)


def test_it_has_goals(ask, tmp_path):
    solution(tmp_path, NO_LIMIT)
    goals = ask("test")["scenarios"]
    assert (goals["passed"], goals["failed"]) == (1, 1)
    assert "add(90, 90): expected 100, got 180" in goals["first_failure"]["details"]


def test_the_check_finds_a_simpler_case_than_any_that_the_exam_lists(ask, tmp_path):
    solution(tmp_path, NO_LIMIT)
    first, second = ask("check")["stages"]
    (finding,) = second["findings"]
    assert (first["verdict"], finding["rule"]) == ("passed", "limit")
    assert (finding["input"], finding["actual"]) == ("3 98", "101")


def test_the_safety_net_sees_what_neither_tests_nor_goals_do(ask, tmp_path):
    solution(tmp_path, RIGHT)
    assert ask("test")["slip"] is None
    solution(tmp_path, "def add(a, b):\n    return min(a + b, 100) or 1\n")
    assert ask("test")["slip"]["input"] == "0 0"


def test_the_audit_finds_the_missing_test(tmp_path):
    found = audit(solution(tmp_path, RIGHT), Adding(), timeout=60, workers=1)
    assert {gap.finding.rule.id for gap in found.gaps} == {"limit"}
    assert "assert adapter.add(3, 98) == 100" in found.gaps[0].test


@pytest.mark.usefixtures("one_worker")
def test_a_room_gets_an_agenda(tmp_path):
    for team, code in {"red": NO_LIMIT, "green": RIGHT, "blue": NO_LIMIT}.items():
        solution(tmp_path / team, code)
    reviewer = Reviewer(lambda project: Adding(), None, 60, with_work=False, with_audit=False)
    (topic,) = review([str(tmp_path)], reviewer, lambda fraction: None).agenda
    assert (topic.title.en, topic.teams) == ("No answer is above 100.", ["blue", "red"])
