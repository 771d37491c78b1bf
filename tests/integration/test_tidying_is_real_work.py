"""At 9-2, code that has only been moved or cut up is not tidy, and any good design is."""

import json

import pytest

from cardgames import course
from cardgames.assignments.s9_2_make_the_change_easy.items import items_left
from cardgames.course.material import worked_code
from cardgames.exercise import Poker
from cardgames.workspace import open_workspace
from kata.coach import Coach
from tests.fake_runners import FakeRunners
from tests.support import write

HOUSE = "poker/house.py"
INHERITED = worked_code(course.find("9-1"))
TANGLE, TIDY = INHERITED[HOUSE], worked_code(course.find("9-2"))[HOUSE]

WITH_A_CLASS = """
from collections import Counter

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
STRAIGHTS = [{"K", "A", "2"}, {"A", "2", "3"}, *(set(RANKS[i : i + 3]) for i in range(11))]
ORDER = ["high card", "pair", "straight", "flush", "straight flush", "three of a kind"]


class Hand:
    def __init__(self, text):
        self.ranks = Counter(c[:-1] for c in text.split())
        self.is_flush = len({c[-1] for c in text.split()}) == 1

    def category(self):
        if set(self.ranks) in STRAIGHTS:
            return "straight flush" if self.is_flush else "straight"
        elif self.is_flush:
            return "flush"
        elif len(self.ranks) == 3:
            return "high card"
        return "pair" if len(self.ranks) == 2 else "three of a kind"

    def tie_break(self):
        if set(self.ranks) in STRAIGHTS:
            return [STRAIGHTS.index(set(self.ranks))]
        if self.category() == "pair":
            pair, odd = (RANKS.index(rank) for rank, _ in self.ranks.most_common())
            return [pair, -odd]
        return sorted(map(RANKS.index, self.ranks), reverse=True)

    def strength(self):
        return ORDER.index(self.category()), self.tie_break()


def judge(h):
    return Hand(h).category()


def compare(a, b):
    # 1 = a wins, -1 = b wins
    ours, theirs = Hand(a).strength(), Hand(b).strength()
    return (ours > theirs) - (ours < theirs)
"""


def left(start, files):
    workspace = open_workspace(write(start("--stage", "9-2"), files))
    found = Coach(Poker(), 10, FakeRunners()).design_findings(workspace)
    return {(each.file, each.subject) for each in found}


@pytest.mark.parametrize(
    ("file", "files"),
    [
        ("tests/old.py", {HOUSE: "from tests.old import compare, judge", "tests/old.py": TANGLE}),
        (
            "poker/house_spec.py",
            {HOUSE: "from .house_spec import compare, judge", "poker/house_spec.py": TANGLE},
        ),
        ("adapter.py", {HOUSE: TIDY, "adapter.py": INHERITED["adapter.py"] + TANGLE}),
        (HOUSE, {HOUSE: "# GENERATED CODE\n" + TANGLE}),
    ],
    ids=["in tests", "named as a test", "in the adapter", "said to be generated"],
)
def test_the_tangle_is_measured_wherever_it_is(start, file, files):
    assert {(file, "judge"), (file, "compare"), (file, "ranks")} < left(start, files)


def test_each_item_on_the_list_is_found_in_the_tangle():
    subjects = {each.subject for each in items_left({HOUSE: TANGLE})}
    comment = "#     return suit_pts(a) - suit_pts(b)"
    assert subjects >= {comment, "ranks", "14", "f", "st", "m", "n", "judge", "compare"}


@pytest.mark.parametrize(
    ("source", "subjects"),
    [
        ("def part1(): ...\ndef part2(): ...", ["part1", "part2"]),
        ("def top3(): ...", []),
        ("def deep(a):\n if a:\n  if a:\n   if a: return", ["deep"]),
        ("def flat(a):\n if a: pass\n elif a: pass\n elif a:\n  if a: return", []),
        ("# ace = 14\n# return the highest card", []),
    ],
)
def test_cutting_up_and_nesting_are_told_from_their_lookalikes(source, subjects):
    assert [each.subject for each in items_left({HOUSE: source})] == subjects


@pytest.mark.parametrize("source", [TIDY, WITH_A_CLASS], ids=["worked", "with a class"])
def test_a_good_design_leaves_nothing(start, source):
    assert left(start, {HOUSE: source}) == set()


@pytest.mark.exhaustive
def test_another_design_passes_the_check_and_the_audit(start, kata):
    folder = write(start("--stage", "9-2"), {HOUSE: WITH_A_CLASS})
    # Its list of ranks can go wrong in ways that the inherited code could not.
    gaps = json.loads(kata("audit", "--json").out)["gaps"]
    write(folder, {"tests/test_ranks.py": "\n\n".join(gap["test"] for gap in gaps)})
    run = kata("next")
    assert run.status == 0, run.words
