"""A Japanese-speaking beginner goes from 1-1 to 4-2: rank first, enums, flat modules."""

import json

import pytest

from kata.project.settings import read_settings
from tests.fake_runners import with_real_runners
from tests.support import append, edit, snapshot, write

CARD = """
    from enum import Enum

    Suit = Enum("Suit", {"SPADE": "♠", "HEART": "♥", "CLUB": "♣", "DIAMOND": "♦"})

    class Card:
        def __init__(self, rank, suit):
            self.rank, self.suit = rank, suit

        def __str__(self):
            return self.suit.value + self.rank
"""
FIRST_TEST = """
    from card import Card, Suit

    def test_スペードの3():
        assert str(Card("3", Suit.SPADE)) == "3♠"
"""
HAND = """
    from enum import Enum

    Yaku = Enum("Yaku", "HighCard Flush Straight OnePair StraightFlush ThreeOfAKind")
    RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()

    def numbers(cards):
        found = sorted(RANKS.index(card.rank) + 2 for card in cards)
        return found

    def yaku(cards):
        a, b = cards
        held = numbers(cards)
        flush = len({card.suit for card in cards}) == 1
        straight = False
        if straight:
            return Yaku.StraightFlush if flush else Yaku.Straight
        if len(set(held)) < len(held):
            return Yaku.OnePair
        return Yaku.Flush if flush else Yaku.HighCard

    def strength(cards):
        return [yaku(cards).value]
"""
THREE_CARD_ORDER = """
    THREE = [Yaku[n] for n in "HighCard OnePair Flush Straight ThreeOfAKind StraightFlush".split()]

    def strength(cards):
        held = numbers(cards)
        place = THREE.index(yaku(cards)) if len(cards) == 3 else yaku(cards).value
        return [place, *sorted(held, key=lambda n: (held.count(n), n), reverse=True)]
"""


@pytest.mark.slow
@with_real_runners
def test_the_whole_core_course(start, kata):
    folder = start("--lang", "ja")
    hand, adapter = folder / "hand.py", folder / "adapter.py"

    def light():
        return json.loads(kata("test", "--json").out)["light"]

    def first_finding():
        stages = json.loads(kata("check", "--json").out)["stages"]
        return next(f"{s['id']} {f['rule']}" for s in stages for f in s["findings"])

    def connect(body):
        edit_once(adapter, "raise NotImplementedError", body)

    def move_on_to(stage):
        run = kata("next")
        assert run.status == 0, run.out
        assert read_settings(folder).stage == stage

    write(folder, {"tests/test_card.py": FIRST_TEST})
    assert light() == "amber"
    write(folder, {"card.py": CARD})
    assert light() == "red"
    edit(folder / "card.py", "self.suit.value + self.rank", "self.rank + self.suit.value")
    assert light() == "green"
    assert kata("next").status == 1
    append(adapter, "from card import Card, Suit\ndef mine(s, r): return Card(r, Suit(s))")
    connect("return str(mine(suit, rank))")
    move_on_to("1-2")

    connect("return mine(*a).suit is mine(*b).suit")
    connect("return mine(*a).rank == mine(*b).rank")
    move_on_to("2-1")

    write(folder, {"hand.py": HAND})
    append(adapter, "from hand import strength, yaku")
    connect("return yaku([mine(*card) for card in cards])")
    move_on_to("2-2")

    edit(hand, "False", "held == list(range(held[0], held[0] + len(held)))")
    assert first_finding() == "2-2 ace-low-straight"
    assert "ヒント 1/3" in kata("hint").out
    low_ace = "list(range(1, len(found) + 1))"
    edit(hand, "return found", f"return {low_ace} if found == [*{low_ace}[1:], 14] else found")
    move_on_to("3-1")

    connect("x, y = (strength([mine(*c) for c in h]) for h in (a, b)); return x > y")
    assert first_finding() == "3-1 answer-type"
    edit(adapter, "return x > y", "return (x > y) - (x < y)")
    move_on_to("3-2")

    own_work = snapshot(folder)
    kata("goto", "4-1")
    assert (folder / "poker/ranks.py").exists()
    kata("undo")
    assert snapshot(folder) == own_work
    edit(hand, "[yaku(cards).value]", "[yaku(cards).value, *numbers(cards)[::-1]]")
    move_on_to("4-1")

    trips = "if len(set(held)) == 1: return Yaku.ThreeOfAKind\n    if straight:"
    edit(hand, "a, b = cards", "")
    edit(hand, "if straight:", trips)
    assert first_finding() == "2-1 pair"
    edit(hand, "== 1: return", "== 1 and len(held) == 3: return")
    move_on_to("4-2")

    append(hand, THREE_CARD_ORDER)
    gaps = json.loads(kata("audit", "--json").out)["gaps"]
    write(folder, {"tests/test_gaps.py": "\n".join(gap["test"] for gap in gaps)})
    assert len(gaps) > 3
    assert kata("audit").status == 0
    assert "「基本コース」を修了しました" in kata("next").out
    assert kata().out.count("合格") == 8


def edit_once(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
