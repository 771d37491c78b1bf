"""Dead code is named only once every answer is right, since until then it may be new code."""

import pytest

from cardgames.exercise import Poker
from cardgames.workspace import open_workspace
from kata.coach import Coach
from tests.fake_runners import FakeRunners
from tests.support import append, edit


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def folder(start):
    folder = start("--stage", "2-1", "--solved")
    append(folder / "poker/hand.py", "def spare(cards):\n    return len(cards)\n")
    return folder


def dead_names(folder, runners):
    findings = Coach(Poker(), 10, runners).design_findings(open_workspace(folder))
    return [each.subject for each in findings if each.kind == "dead-code"]


def test_dead_code_is_named_when_every_answer_is_right(folder, runners):
    assert dead_names(folder, runners) == ["spare"]


def test_nothing_is_dead_while_an_answer_is_wrong(folder, runners):
    runners.functions = {"hand": lambda cards: "pair"}

    assert dead_names(folder, runners) == []


def test_the_safety_nets_verdict_serves_until_a_file_changes(folder, runners, kata):
    kata("test")
    runners.functions = {"hand": lambda cards: "pair"}
    assert dead_names(folder, runners) == ["spare"]

    append(folder / "poker/hand.py", "SIZE = 2\n")
    assert dead_names(folder, runners) == []


def test_supplied_code_is_dead_once_the_adapter_goes_round_it(start, runners):
    folder = start("--stage", "2-1", "--solved")
    edit(folder / "adapter.py", "Hand", "NewHand")

    assert dead_names(folder, runners) == ["Hand"]
