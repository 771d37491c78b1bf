"""One run of the real mypy, on beginners' mistakes, on right code, and on every worked solution."""

import re
from contextlib import closing

import pytest

from cardgames import course
from cardgames.exercise import Poker
from kata.coach.type_findings import WORDINGS, type_findings
from kata.coach.typecheck import TypeCheck
from tests.support import REPOSITORY

pytestmark = pytest.mark.slow

# A line that must be named ends in a comment with a part of its message. No other may be named.
CARD = """\
import re
import sys
from collections import namedtuple
from dataclasses import dataclass
from typing import Literal

Seat = namedtuple("Seat", "is_taken, number")

@dataclass(frozen=True)
class Card:
    suit: Literal["♠", "♥"]
    rank: Literal["3", "4"]
    def is_same_rank(self, other): return self.rank == other.rank
    def is_taken(self): return True
    def is_red(self): return True
    def is_high(self): return True
    def flags(self): return 0
    def value(self): return 3
    def notation(): return ""  # A method's first is `self`

class Hand:
    def __init__(self, cards):
        self.cards, self.is_high = cards, True
        self.seen = []
        self.best = None
    @property
    def is_red(self): return True
    def choose(self): self.best = self.cards[0]
    def suit(self): return self.best.suit
    def is_pair(self):
        if self.cards[0].is_same_rank:  # `is_same_rank` is a method, and is not called
            return not self.choose  # mypy: `choose` is not called

def uncalled(a, b):
    if a.is_same_rank: pass  # `is_same_rank` is a method
    if b and a.is_same_rank: pass  # `is_same_rank` is a method
    if a.is_same_rank == True: pass  # `is_same_rank` is a method
    return [x for x in b if not x.is_same_rank]  # `is_same_rank` is a method

def mistakes():
    card = Card("♠", "3")
    half("4")  # argument 1 of `half` is `str`, but is declared as `int`
    if len(card.rank) == "1": pass  # compares `int` with
    count: int = "many"  # this value is `str`
    card.is_same_rank()  # parameters of `is_same_rank`
    half(1, 2)  # parameters of `half`
    card.rnak  # `Card` declares no `rnak`
    crad  # `crad` is not defined
    print(later)  # `later` is not defined
    later = "3" + 1  # `+` does not work between `str` and `int`
    card < card  # `Card` does not define `<`
    re.match("a", "b").group()  # before `.group` may be `None`

def half(number: int) -> int:  # can reach its end with no `return`
    if number:
        return number / 2  # this returns `float`

def right(a, b):
    if a.is_same_rank(b) or a.is_red or a.is_high or a.is_taken or a.value or sys.flags: pass
    if a.is_same_rank: pass  # type: ignore
    key = b or a.is_same_rank
    answer = 1
    answer = "one"
    row = [1]
    row.append("one")
    {"count": 1, "name": "one"}["count"] + 1
    return [Card(suit, "3") for suit in ["♠", "♥"]]

def unfinished() -> int: ...
"""
TESTS = """\
import pytest
from mine.card import Card, NotYet
from mine.not_yet import anything

@pytest.mark.parametrize("n", [1])
def test_slip(n):
    Card("3", "♠")  # argument 1 of `Card` is '3', but must be one of '♠', '♥'

def test_first():
    assert Card("♠", "3").not_yet() == Deck()
    assert Card("♠", "3", "new") < Card("♠", "4")
    assert Card("♠", "3") != "3♠"

def test_wrong_on_purpose():
    with pytest.raises(ValueError):
        Card("x", "3")
"""
MINE = {"mine/card.py": CARD.encode(), "tests/test_カード.py": TESTS.encode(), "-v.py": b""}


def worked_files(assignment):
    """Returns a worked solution and its tests, in a package whose name no other has."""
    package = "worked_" + assignment.id.replace("-", "_")
    sources = Poker().worked_code(assignment)
    for test in REPOSITORY.glob(f"tests/stages/s{assignment.id.replace('-', '_')}_*/*.py"):
        sources[f"poker/tests/{test.name}"] = test.read_text("utf-8")
    return {
        name.replace("poker", package, 1): re.sub(
            r"(from|import) poker\b", rf"\1 {package}", text
        ).encode()
        for name, text in sources.items()
        if name.startswith("poker/") and name.endswith(".py")
    }


@pytest.fixture(scope="module")
def worked():
    return [worked_files(each) for each in course.ASSIGNMENTS]


@pytest.fixture(scope="module")
def errors(tmp_path_factory, worked):
    folder = tmp_path_factory.mktemp("types")
    files = MINE | {name: source for each in worked for name, source in each.items()}
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    (folder / "mypy.ini").write_text("[mypy]\nignore_errors = True\n")
    with closing(TypeCheck(folder, folder / "cache", list(files))) as check:
        return check.errors()


def test_each_mistake_is_named_at_its_line_and_nothing_else_is(errors):
    expected = {
        (name, number): line.partition("  # ")[2]
        for name, source in MINE.items()
        for number, line in enumerate(source.decode().splitlines(), 1)
        if "  # " in line and "type: ignore" not in line
    }
    found = {each.place: each.message for each in type_findings(errors, MINE, MINE)}
    assert found.keys() == expected.keys()
    for (file, line), message in found.items():
        assert expected[file, line] in message.en
        assert message.ja.startswith(f"{file}:{line}: ")
        assert re.search("[ぁ-ん]{2}", message.ja)


def test_every_wording_fits_a_message_of_this_mypy(errors):
    for code, pattern, *_ in WORDINGS:
        assert any(each.code == code and re.match(pattern, each.message) for each in errors)


def test_in_supplied_files_only_the_slip_that_a_walkthrough_plants_is_named(errors):
    found = type_findings(errors, MINE, own=())
    assert [each.place.file for each in found] == ["tests/test_カード.py"]


def test_nothing_is_said_of_any_worked_solution_even_if_the_pair_typed_it(errors, worked):
    assert errors
    assert all(worked)
    assert [each for files in worked for each in type_findings(errors, files, files)] == []


def test_a_second_save_of_the_same_size_is_checked_afresh(tmp_path):
    lines = []
    for source in ("n = 1\n", "n = len(1)\nm = len('')\n", "n = len('')\nm = len(1)\n"):
        (tmp_path / "card.py").write_text(source, encoding="utf-8")
        with closing(TypeCheck(tmp_path, tmp_path / "cache", ["card.py"])) as check:
            lines.append([error.place.line for error in check.errors()])
    assert lines == [[], [1], [2]]
