import json

import pytest

from tests.fakes import shorten_sweeps
from tests.mistakes import MISTAKE
from tests.support import append, worked, write


def test_json_follows_the_contract(kata, tmp_path):
    MISTAKE["the ace neighbours only K"].make(worked(tmp_path, "2-2"))
    run = kata("check", "--json")
    report = json.loads(run.out)
    assert run.status == 1
    assert report["format"] == 1
    assert report["target"] == "2-2"
    assert report["stages"][2] == {"id": "2-1", "verdict": "passed", "cases": 2652, "findings": []}
    assert report["stages"][3]["findings"] == [
        {
            "rule": "ace-low-straight",
            "call": "hand",
            "input": "A♠ 2♥",
            "expected": "straight",
            "actual": "high_card",
            "count": 32,
        }
    ]


def test_the_report_says_what_was_tried_and_which_test_to_write_next(kata, tmp_path):
    MISTAKE["the ace neighbours only K"].make(worked(tmp_path, "2-2"))
    report = kata("check", "--stage", "2-2").words
    assert "every 2-card hand in every order (2,652 cases)" in report
    assert "The ace neighbours the 2" in report
    assert "next failing test" in report
    assert report.count("A♠ 2♥") == 2


def test_a_reversed_sign_is_said_once(kata, tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    MISTAKE["the sign reversed throughout"].make(worked(tmp_path, "3-2"))
    assert kata("check", "--stage", "3-2").words.count("looks reversed") == 1


def test_the_stage_option_outranks_the_workspace(start, kata):
    start("--stage", "2-1")
    assert kata("check").status == 1
    assert kata("check", "--stage", "1_2").status == 0


@pytest.mark.exhaustive
def test_a_full_check_adds_every_matchup(kata, tmp_path):
    append(
        worked(tmp_path, "3-2") / "adapter.py",
        """
        from functools import cache
        _strength = cache(lambda *cards: _hand(cards).strength)
        def compare(a, b):
            return (_strength(*a) > _strength(*b)) - (_strength(*a) < _strength(*b))
        """,
    )
    stages = json.loads(kata("check", "--full", "--json").out)["stages"]
    assert {stage["verdict"] for stage in stages} == {"passed"}
    assert [stage["cases"] for stage in stages[-2:]] == [19_604 + 968_448, 28_561 + 1_624_350]


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"adapter.py": ""}, ["--stage", "9-9"], "no assignment '9-9'"),
        ({}, [], "has no adapter.py"),
        ({}, ["nowhere"], "nowhere is not a folder"),
        ({"adapter.py": "", "kata.toml": "stage = "}, [], "kata.toml"),
        ({"adapter.py": ""}, ["--timeout", "nan"], "nan"),
        ({"adapter.py": ""}, ["--ful"], "--ful"),
    ],
)
def test_a_wrong_call_gets_one_line_and_exit_2(kata, tmp_path, files, arguments, cause):
    write(tmp_path, files)
    run = kata("check", *arguments)
    assert run.status == 2
    assert run.out == ""
    assert len(run.err.splitlines()) == 1
    assert cause in run.err


def test_a_solutions_words_stay_text_on_the_terminal(kata, tmp_path):
    write(tmp_path, {"adapter.py": "def notation(s, r): raise ValueError('[red]\\x1b[2J:smile:')"})
    assert "[red]\\x1b[2J:smile:" in kata("check", "--stage", "1-1").out


@pytest.mark.parametrize(
    ("answers", "test"),
    [
        ({"STRAIGHT_FLUSH": "straight"}, "hand(2♠ 3♠) should give: straight flush"),
        ({"STRAIGHT_FLUSH": "pair", "STRAIGHT": "high_card"}, "should give: straight"),
    ],
)
def test_the_next_test_never_asks_for_an_answer_that_has_been_replaced(start, kata, answers, test):
    slip = f"def hand(cards, right=hand): return {answers}.get(right(cards).name, right(cards))"
    append(start("--stage", "2-2", "--solved") / "adapter.py", slip)
    assert test in kata("check").out.splitlines()[-1]
