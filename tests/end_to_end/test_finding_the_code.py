"""Wherever pytest finds the code, every command finds it."""

import json

import pytest

from kata.process.import_path import code_folders
from tests.fake_runners import with_real_runners
from tests.support import append, write

CODE = "def text(suit, rank): return rank + suit\ndef same(a, b): return a == b"
ADAPTER = """
    from cards import same, text
    def notation(suit, rank): return text(suit, rank)
    def same_suit(a, b): return same(a[0], b[0])
    def same_rank(a, b): return same(a[1], b[1])
"""
TRUE_CASES_ONLY = """
    from cards import same, text
    def test_it():
        assert text("♠", "3") == "3♠"
        assert same("♠", "♠")
"""


@pytest.fixture
def folder(tmp_path):
    files = {"kata.toml": 'stage = "1-2"', "adapter.py": ADAPTER, "test_it.py": TRUE_CASES_ONLY}
    return write(tmp_path / "team", files)


def with_pythonpath(folder, monkeypatch):
    write(folder, {"my lib/cards.py": CODE, "pytest.ini": '[pytest]\npythonpath = . "my lib"'})


def with_pyproject(folder, monkeypatch):
    settings = '[tool.pytest.ini_options]\npythonpath = ["lib"]'
    write(folder, {"lib/cards.py": CODE, "pyproject.toml": settings})


def in_src(folder, monkeypatch):
    write(folder, {"src/cards.py": CODE})


def by_a_conftest(folder, monkeypatch):
    conftest = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')"
    write(folder, {"lib/cards.py": CODE, "conftest.py": conftest})


def installed_in_place(folder, monkeypatch):
    """As `pip install -e .` leaves it: on the path of kata and of all its children."""
    write(folder, {"lib/cards.py": CODE})
    monkeypatch.syspath_prepend(folder / "lib")
    monkeypatch.setenv("PYTHONPATH", str(folder / "lib"))


@pytest.mark.parametrize(
    ("lay_out", "place"),
    [
        (with_pythonpath, "my lib"),
        (with_pyproject, "lib"),
        (in_src, "src"),
        (installed_in_place, "lib"),
    ],
)
def test_the_folder_with_the_code_is_found(folder, monkeypatch, lay_out, place):
    lay_out(folder, monkeypatch)
    assert set(code_folders(folder)) == {".", place}


@pytest.mark.parametrize(
    "lay_out",
    [
        with_pythonpath,
        by_a_conftest,
        # These differ from the first only in what `code_folders` returns, which is tested above.
        pytest.param(with_pyproject, marks=pytest.mark.slow),
        pytest.param(in_src, marks=pytest.mark.slow),
        pytest.param(installed_in_place, marks=pytest.mark.slow),
    ],
)
def test_a_review_checks_and_audits_the_code_wherever_it_is(kata, folder, monkeypatch, lay_out):
    lay_out(folder, monkeypatch)
    run = kata("review", folder, "--audit", "--json")
    (team,) = json.loads(run.out)["teams"]
    assert run.status == 0
    assert [gap["change"]["after"] for gap in team["gaps"]] == ["def same(a, b): return True"]


@with_real_runners
def test_test_and_check_find_it_too(kata, folder, monkeypatch):
    in_src(folder, monkeypatch)
    monkeypatch.chdir(folder)
    assert json.loads(kata("test", "--json").out)["light"] == "green"
    assert kata("check").status == 0


def test_a_package_called_kata_gets_advice_to_rename_it(kata, folder):
    write(folder, {"kata/__init__.py": "class Card: pass", "adapter.py": "from kata import Card"})
    assert "rename your package" in kata("check", folder).words


def test_a_module_that_is_missing_is_no_test_to_write(kata, folder):
    append(write(folder, {"cards.py": CODE}) / "adapter.py", "def notation(s, r): import nowhere")
    assert "First mend the loading" in kata("check", folder).words


def test_an_invisible_character_in_an_answer_is_shown(kata, folder):
    write(folder, {"cards.py": CODE.replace("rank + suit", "rank + suit + '\\u200b'")})
    assert 'got "2♠\\u200b"' in kata("check", folder).words


PASTED_SUITS = """
    SUITS = ["♠", "♥", "♣", "♦\ufe0e"]
    def notation(suit, rank):
        if {refused}:
            raise ValueError
        return rank + suit
"""


@pytest.mark.parametrize(
    ("refused", "is_the_cause"), [("suit not in SUITS", True), ("suit == SUITS[0]", False)]
)
def test_an_invisible_character_after_a_suit_in_the_code_is_named(
    kata, folder, refused, is_the_cause
):
    write(folder, {"adapter.py": PASTED_SUITS.format(refused=refused)})
    words = kata("check", folder).words
    assert "ValueError" in words
    assert ("an invisible character (U+FE0E) follows ♦" in words) == is_the_cause
