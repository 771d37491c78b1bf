"""Verdicts on real folders, in real processes."""

import os
import py_compile

import pytest

from cardgames import course
from cardgames.checking.exam import exam_for
from kata.adapter.client import Solution
from tests.fakes import check, shorten_sweeps
from tests.support import (
    EVERY_ASSIGNMENT,
    append,
    result,
    snapshot,
    verdicts,
    worked,
    write,
)


@EVERY_ASSIGNMENT
@pytest.mark.slow
def test_a_worked_stage_passes_its_own_exam(tmp_path, assignment):
    assert result(worked(tmp_path, assignment.id), assignment.id).verdict == "passed"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "last", [a for a in course.ASSIGNMENTS if not a.children], ids=lambda a: a.id
)
def test_the_last_stage_of_a_track_still_passes_every_earlier_exam(tmp_path, last):
    sat = [last] if exam_for(last).stands_alone else last.lineage
    assert verdicts(worked(tmp_path, last.id), last.id) == {a.id: "passed" for a in sat}


def test_an_empty_adapter_has_not_started_the_first_assignment(tmp_path):
    assert verdicts(write(tmp_path, {"adapter.py": ""}), None) == {"1-1": "not_started"}


@pytest.mark.usefixtures("one_worker")
def test_a_design_unlike_the_worked_one_passes(tmp_path):
    write(
        tmp_path,
        {
            "hand.py": """
                import enum

                Kind = enum.IntEnum("Kind", "HighCard OnePair FLUSH")

                def kind(a, b):
                    print("デバッグ ♠ @@1 = nonsense", a, b)
                    if a[1] == b[1]:
                        return Kind.OnePair
                    return Kind.FLUSH if a[0] == b[0] else Kind.HighCard
            """,
            "adapter.py": """
                from hand import kind

                def notation(suit, rank): return rank + suit + "\ufe0f"
                def same_suit(a, b): return a[0] == b[0]
                def same_rank(a, b): return a[1] == b[1]
                def hand(cards): return kind(*cards)
            """,
        },
    )
    assert verdicts(tmp_path, None) == {"1-1": "passed", "1-2": "passed", "2-1": "passed"}


@pytest.mark.usefixtures("one_worker")
def test_stale_bytecode_never_gives_a_verdict(tmp_path):
    write(tmp_path, {"adapter.py": "from card import notation"})
    write(tmp_path, {"card.py": "def notation(suit, rank): return rank + suit"})
    card = tmp_path / "card.py"
    py_compile.compile(card)
    saved = card.stat()
    write(tmp_path, {"card.py": "def notation(suit, rank): return suit + rank"})
    os.utime(card, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert verdicts(tmp_path, "1-1") == {"1-1": "wrong"}


@pytest.mark.usefixtures("one_worker")
def test_a_check_leaves_the_folder_as_it_was(tmp_path):
    before = snapshot(worked(tmp_path, "1-2"))
    check(Solution(tmp_path), None)
    assert snapshot(tmp_path) == before


def test_the_same_solution_always_gets_the_same_result(tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    append(worked(tmp_path, "3-1") / "adapter.py", "def compare(a, b): return ord(a[0][0]) % 3 - 1")
    first = check(Solution(tmp_path), course.find("3-1"), ancestors=False)
    second = check(Solution(tmp_path), course.find("3-1"), ancestors=False)
    assert first == second
