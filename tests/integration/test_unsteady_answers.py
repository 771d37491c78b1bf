"""An answer may depend on its arguments alone: not on earlier calls, and not on the hash seed."""

import os
import subprocess
import sys

import pytest

from cardgames.cards import RANKS, SUITS
from kata.adapter.client import HASH_SEEDS
from tests.fakes import shorten_sweeps
from tests.support import append, result, results, worked


def solution(folder, stage, code):
    append(worked(folder, stage) / "adapter.py", code)
    return folder


def rules(found):
    return [finding.rule.id for finding in found.findings]


@pytest.mark.parametrize("ranks", [["A", "K"], ["K", "A"], ["2", "A"]])
def test_relying_on_the_order_of_a_set_is_wrong_whatever_the_seed_outside(
    tmp_path, monkeypatch, ranks
):
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    code = f"""
        right = hand
        def hand(cards):
            held = {{rank for _, rank in cards}}
            return "high_card" if held == set({ranks}) and list(held) != {ranks} else right(cards)
    """
    assert rules(result(solution(tmp_path, "2-2", code), "2-2")) == ["varies-between-runs"]


def test_the_hash_seeds_put_any_two_ranks_or_suits_in_both_orders():
    pairs = [(a, b) for names in (RANKS, SUITS) for a in names for b in names if a != b]
    script = f"print([list({{a, b}}) == list({{b, a}}) == [a, b] for a, b in {pairs!a}])"
    in_order = [
        eval(
            subprocess.check_output(
                [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": str(seed)}
            )
        )
        for seed in HASH_SEEDS
    ]
    assert all(any(by_seed) for by_seed in zip(*in_order, strict=True))


@pytest.mark.parametrize(
    "code",
    [
        """
        shared = deck(False)
        def deck(joker):
            if joker:
                shared.append(("", "JOKER"))
            return shared
        """,
        """
        import random
        shared = deck(False)
        def deck(joker):
            return shared + [("", "JOKER")] * joker
        def deal(count, seed, right=deal):
            random.Random(seed).shuffle(shared)
            return right(count, seed)
        """,
    ],
    ids=["the joker joins a shared list", "dealing shuffles a shared list"],
)
@pytest.mark.usefixtures("one_worker")
def test_a_deck_that_earlier_calls_change_is_wrong(tmp_path, code, monkeypatch):
    shorten_sweeps(monkeypatch)
    assert rules(result(solution(tmp_path, "6-1", code), "6-1")) == ["depends-on-earlier-calls"]


def test_an_answer_that_is_wrong_only_the_second_time_is_found(tmp_path):
    code = """
        seen = set()
        def notation(suit, rank):
            is_new = (suit, rank) not in seen
            seen.add((suit, rank))
            return rank + suit if is_new else rank
    """
    assert rules(result(solution(tmp_path, "1-1", code), "1-1")) == ["depends-on-earlier-calls"]


@pytest.mark.usefixtures("one_worker")
def test_a_later_assignments_call_may_not_spoil_an_earlier_ones(tmp_path):
    code = """
        def same_suit(a, b):
            global notation
            notation = lambda suit, rank: rank
            return a[0] == b[0]
    """
    found = results(solution(tmp_path, "1-2", code), "1-2")
    assert rules(found["1-1"]) == ["depends-on-earlier-calls"]


def test_a_seed_deals_the_same_cards_in_every_run(tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    code = "def deal(count, seed, right=deal): return right(count, hash(str(seed)))"
    assert rules(result(solution(tmp_path, "6-1", code), "6-1")) == ["same-seed"]


@pytest.mark.usefixtures("one_worker")
@pytest.mark.parametrize(
    ("stage", "code"),
    [
        ("1-2", "def same_suit(a, b): return a[0] is b[0]"),
        ("1-2", "def same_rank(a, b): return a[1] is b[1]"),
        (
            "2-1",
            """
            def hand(cards):
                (suit, rank), (other_suit, other_rank) = cards
                if rank == other_rank:
                    return "pair"
                return "high_card" if suit is not other_suit else "flush"
            """,
        ),
        (
            "3-2",
            """
            def compare(a, b, right=compare):
                if a[0][1] == a[1][1] and b[0][1] == b[1][1] and a[0][1] is not b[0][1]:
                    return right(a, b) or -1
                return right(a, b)
            """,
        ),
    ],
    ids=["suits", "ranks", "a flush", "a tie-break"],
)
def test_is_for_equals_is_wrong_and_named(tmp_path, stage, code):
    found = result(solution(tmp_path, stage, code), stage)
    assert found.verdict == "wrong"
    assert rules(found) == ["is-for-equals"]
    assert "`==`" in found.findings[0].rule.text.en


@pytest.mark.usefixtures("one_worker")
def test_is_for_equals_is_no_test_to_write(kata, tmp_path):
    solution(tmp_path, "1-2", "def same_suit(a, b): return a[0] is b[0]")
    assert kata("check").words.endswith("Next: change that `is` to `==`, and check again.")


@pytest.mark.usefixtures("one_worker")
def test_is_may_compare_enum_members_and_interned_strings(tmp_path):
    code = """
        import enum, sys
        Suit = enum.Enum("Suit", {"SPADE": "♠", "HEART": "♥", "CLUB": "♣", "DIAMOND": "♦"})
        def same_suit(a, b): return Suit(a[0]) is Suit(b[0])
        def same_rank(a, b): return sys.intern(a[1]) is sys.intern(b[1])
    """
    assert result(solution(tmp_path, "1-2", code), "1-2").verdict == "passed"


def test_a_steady_mistake_costs_only_one_new_process(tmp_path):
    code = """
        with open("starts.txt", "a") as starts:
            starts.write("x")
        def hand(cards): return "high_card"
    """
    found = result(solution(tmp_path, "2-1", code), "2-1")
    assert sorted(rules(found)) == ["flush", "pair"]
    assert len((tmp_path / "starts.txt").read_bytes()) == len(HASH_SEEDS) + 1
