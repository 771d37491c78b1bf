"""A beginner's error is explained with its cure, and one that only looks like it is not."""

import pytest

from kata.reports.check import example
from kata.scenarios import WITH_SCENARIOS
from kata.testrun.runners import PytestProcess
from tests.real_pytest import run_pytest
from tests.support import result, write

CARD = """
class Card:
    def __init__(self, rank="3"): self.rank = rank
    def has_same_suit(self, other): return True
    def notation(self): self.rank + "♠"
    def no_self(): return 1
    def bare(self): return rank
    def turn(self): self.rank = "4"
    def nothing(self): return None
class Single:
    def _init_(self, rank): self.rank = rank
class Typo:
    def __int__(self): self.cards = []
class Forgetful:
    def __init__(self, rank): rank = rank
class Number:
    def __int__(self): return 3
"""
EXPLAINED = {
    "Single('3')": "poker/card.py:11: rename `_init_`",
    "Typo().cards": "rename `__int__`",
    "Card().rnak": "there is `rank`",
    "Crad()": "there is `Card`",
    "from poker.card import Crad": "there is `Card`",
    "import poker.crad": "there is `card`",
    "import card": "from poker.card import",
    "assert Card().notation() == '3♠'": "poker/card.py:5: `notation` has no `return`",
    "Card().no_self()": "def no_self(self",
    "Card().bare()": "`self.rank`",
    "Forgetful(3).rank": "`self.rank = ...`",
    "from poker import Card": "`from poker.card import Card`",
    "Pile()": "`from poker.pile import Pile`",
    "import enum; enum.mine": "enum.py has the name of one of Python's own modules",
    "from enum import mine": "enum.py has the name of one of Python's own modules",
    "breakpoint()": "Remove the `breakpoint()`",
    "import pdb; pdb.set_trace()": "Remove the `breakpoint()`",
}
UNEXPLAINED = [
    "Number(3)",
    "Card().has_same_rank",
    "hand = 1; Hand()",
    "card1 = 1; card2",
    "import poker.hand",
    "Card().has_same_suit(1, 2)",
    "assert Card().turn() == 1",
    "assert Card().nothing() == 1",
    "('♠', '3').rank",
    "import math; math.mine",
]
CODE = {
    "poker/__init__.py": "",
    "poker/card.py": CARD,
    "poker/pile.py": "class Pile: pass",
    "enum.py": "mine = 1",
}
TAKES_A_TUPLE = "def same_suit(first, second): return first.suit == second.suit"
KEEPS_THE_TUPLE = """
class Card:
    def __init__(self, suit, rank): pass
def same_suit(a, b): return Card(a)
"""
DOCSTRING = '"""Write:\n\ndef test_三():\n    assert {}\n"""'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    tests = [f"def test_{n}(): {code}" for n, code in enumerate([*EXPLAINED, *UNEXPLAINED])]
    files = {
        "test_errors.py": "\n".join(["from poker.card import *", *tests]),
        "test_tuples.py": "import adapter\ndef test_a(): adapter.same_suit(*[('♠', '3')] * 2)",
        "test_starter.py": DOCSTRING.format("..."),
        "test_written.py": DOCSTRING.format("1 == 2"),
        "adapter.py": "from poker.card import Single\ndef notation(suit, rank): Single(rank)\n"
        + TAKES_A_TUPLE,
        "a.feature": "Feature: a\nScenario: b\nGiven a card with suit ♠ and rank 3\n"
        "Then its notation is 3♠",
    }
    return PytestProcess(write(tmp_path_factory.mktemp("errors"), CODE | files)).run(
        60, WITH_SCENARIOS
    )


def details_of(run, code):
    return run.tests.problems[[*EXPLAINED, *UNEXPLAINED].index(code)].details


@pytest.mark.parametrize(("code", "cure"), EXPLAINED.items())
def test_an_error_is_given_its_cure(run, code, cure):
    assert cure in details_of(run, code).en


@pytest.mark.parametrize("code", UNEXPLAINED)
def test_a_near_miss_has_only_the_words_of_python(run, code):
    assert details_of(run, code).ja == details_of(run, code).en


CANNOT_RUN = [
    (b"def test_a(self): assert 1", "test_0.py:1: fixture 'self' not found\nThis test is in no"),
    ("def test_a(): assert 1".encode("utf-16"), "save it as UTF-8"),
    ("def test_a(): assert '表記'".encode("cp932"), "save it as UTF-8"),
]


@pytest.fixture(scope="module")
def unrunnable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unrunnable")
    for number, (source, _) in enumerate(CANNOT_RUN):
        (folder / f"test_{number}.py").write_bytes(source)
    return run_pytest(folder).tests


@pytest.mark.parametrize("number", range(len(CANNOT_RUN)))
def test_a_file_that_cannot_run_is_given_its_cure_and_no_other_blame(unrunnable, number):
    (problem,) = (p for p in unrunnable.problems if p.name.startswith(f"test_{number}.py"))
    assert CANNOT_RUN[number][1] in problem.details.en
    assert "left-out" not in [flaw.kind for flaw in unrunnable.flaws]


def test_a_call_of_unittest_main_is_given_its_cure_and_no_other_blame(tmp_path):
    source = "import unittest\ndef test_a(): assert unittest\nunittest.main()"
    tests = run_pytest(write(tmp_path, {"test_a.py": source})).tests
    assert "Remove `unittest" in tests.first_problem.details.en
    assert "left-out" not in [flaw.kind for flaw in tests.flaws]


def test_a_test_that_calls_the_adapter_is_told_about_its_tuples(run):
    assert "as a tuple" in run.tests.problems[-1].details.en


def test_a_scenario_is_explained_too(run):
    assert "rename `_init_`" in run.scenarios.first_problem.details.en


def test_a_test_written_inside_the_docstring_is_amber(run):
    assert [flaw.place for flaw in run.tests.hollow] == ["test_written.py:3"]


@pytest.mark.parametrize(
    ("stage", "adapter", "cure"),
    [
        ("1-2", TAKES_A_TUPLE, "as a tuple"),
        ("1-2", KEEPS_THE_TUPLE, "`Card(*a)`"),
        ("1-1", "def notation(suit, rank): breakpoint()", "Remove the `breakpoint()`"),
        ("1-1", "def notation(suit, rank): rank + suit", "without `return`"),
    ],
)
def test_a_finding_is_explained_too(tmp_path, one_worker, stage, adapter, cure):
    findings = result(write(tmp_path, {"adapter.py": adapter}), stage).findings
    assert any(cure in example(finding).en for finding in findings)
