import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kata import course
from kata.adapter.call import Call
from kata.cards import DECK
from kata.categories import NAMES
from kata.checker.oracle import contradiction, deciding_exam
from kata.errors import KataError
from kata.workbook.examples import read_example

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def read(line, stage):
    return read_example(line, course.find(stage))


@pytest.mark.parametrize(
    "line",
    [
        "- [ ] 2♠ A♥ → straight",
        "2s ah->Straight.",
        "* [x] 2♠\ufe0e, A♥\ufe0f => a straight (the ace is low)",
        "・２♠・Ａ♥　ー＞　ストレート（Aは2の隣）",
        "1. スペードの2とハートのA ⇒ ストレートです",
        "① `2♠ A♥` → **straight** - flush comes later",
        "- 端の例：2♠ A♥ → 「ストレート」 # 2 → 3 も",
        "two of spades and ace of hearts --> straight, not high card",
    ],
)
def test_an_example_is_read_however_it_is_typed(line):
    assert read(line, "2-2") == (Call("hand", ((("♠", "2"), ("♥", "A")),)), "straight")


@pytest.mark.parametrize(
    ("stage", "line", "answer"),
    [
        ("2-2", "2♠ 3♠ → straight flush", "straight_flush"),
        ("2-2", "2♠ 3♠ → ストレート・フラッシュ", "straight_flush"),
        ("2-2", "2♠ 5♥ → 役なし", "high_card"),
        ("3-2", "A♠ K♠ vs 2♠ 2♥ → first", "1"),
        ("3-2", "A♠ K♠ 対 2♠ 2♥ → １人目の勝ち", "1"),
        ("3-2", "A♠ K♠ / 2♠ 2♥ → 1人目の負け", "-1"),
        ("3-2", "A♠ K♠ VS. 2♠ 2♥ → the second hand wins", "-1"),
        ("3-2", "A♠ K♠ ｖｓ A♥ K♥ → 引き分け。スートは関係ない", "0"),
        ("4-2", "2♠ 2♥ → ワンペア", "pair"),
        ("7-1", "** 2♠ 2♥ 5♦ 9♣ → trips", "three_of_a_kind"),
        ("7-1", "2♠ 2♥ 5♦ 9♣ ジョーカー->スリーカード", "three_of_a_kind"),
        ("8-2", "A♠ A♥ 10♦ → １２点（22ではない）", "12"),
    ],
)
def test_answers_are_read_in_either_language(stage, line, answer):
    _call, expected = read(line, stage)
    assert expected == answer


@pytest.mark.parametrize(
    "line",
    [
        "",
        "- [ ] red → green → refactor",
        "- 同じランク → ペア",
        "- a pair vs a flush → first",
        "- A → 14",
        "- A♠ → 14",
        "- 2 → 3 → 4",
        "- J Q K → 11 12 13",
        "- ♠ ♥ ♦ ♣ → S H D C",
        '- Card("♠", "3") -> "3♠"',
        "def hand(cards) -> str",
        "- [ ] 3♠ と 3♥ はペア",
        "- 3♠ 4♥ のテストが長い → あとで直す",
        "<!-- 2♠ A♥ → pair -->",
        "- ~~2♠ A♥ → pair~~",
    ],
)
def test_a_note_stays_a_note(line):
    assert read(line, "3-2") is None


@pytest.mark.parametrize(
    ("stage", "line", "cause"),
    [
        ("2-2", "2♠ 1♥ → straight", "'1♥' is not a card"),
        ("2-2", "2-A → straight", "'2' is not a card"),
        ("2-2", "2? A? -> straight", "UTF-8"),
        ("2-2", "2♠ A♥ → strait", "'strait' is not a category"),
        ("2-2", "2♠ A♥ → ペアではない", "is not a category"),
        ("2-2", "2♠ A♥ →", "answer is missing"),
        ("2-2", "2♠ A♥ = straight", "arrow"),
        ("2-2", "| 10♠ J♥ | straight |", "arrow"),
        ("3-2", "A♠ K♠ > 2♠ 2♥", "vs between"),
        ("2-2", "Q♠ K♥ → straight, Q♠ A♥ → straight", "one example a line"),
        ("2-2", "2♠ 2♠ → pair", "2♠ appears twice"),
        ("2-2", "2♠ → pair", "2 cards here, not 1"),
        ("2-2", "2♠ 3♥ 4♦ → straight", "2 cards here, not 3"),
        ("2-2", "2♠ joker → pair", "no joker"),
        ("2-2", "2♠ 2♥ vs 3♠ 3♥ → second", "not compared"),
        ("3-2", "2♠ 2♥ 3♠ 3♥ → second", "vs"),
        ("3-2", "2♠ 2♥ vs 2♠ 3♥ → first", "2♠ appears twice"),
        ("3-2", "2♠ 2♥ vs 3♠ 3♥ → first loses", "is not a result"),
        ("4-2", "2♠ 2♥ vs 3♠ 3♥ 4♦ → second", "differ in size"),
        ("8-2", "K♠ Q♥ 5♦ → bust", "write a number"),
    ],
)
def test_what_looks_like_an_example_and_cannot_be_read_has_a_cause(stage, line, cause):
    with pytest.raises(KataError, match=cause):
        read(line, stage)


@QUICK
@given(
    cards=st.lists(st.sampled_from(DECK), min_size=2, max_size=3, unique=True),
    category=st.sampled_from(list(NAMES)),
    language=st.sampled_from(["ja", "en"]),
    mark=st.sampled_from(["", "- ", "- [ ] ", "  * [x] ", "・", "12. "]),
    gap=st.sampled_from([" ", "", "・", ", "]),
    arrow=st.sampled_from(["→", " -> ", "=>"]),
    remark=st.sampled_from(["", " (why?)", "。メモ", " # 2♠ → pair"]),
    width=st.sampled_from([{}, WIDE]),
)
def test_what_is_written_is_read_back(cards, category, language, mark, gap, arrow, remark, width):
    hand = gap.join(rank + suit for suit, rank in cards)
    line = f"{mark}{hand}{arrow}{NAMES[category][language]}{remark}".translate(width)
    assert read(line, "4-1") == (Call("hand", (tuple(cards),)), category)


PIECES = ["2♠", "A♥", "K♦", "10c", "**", " ", "vs", "→", "->", "pair", "first", "21", ":", "[", "?"]


@QUICK
@given(
    line=st.lists(
        st.sampled_from(PIECES) | st.text("aK1 ・ー\ufe0f\0(.)", max_size=2), max_size=12
    ).map("".join),
    stage=st.sampled_from(course.ASSIGNMENTS),
)
def test_any_line_is_a_note_a_clear_error_or_a_call_that_the_rules_answer(line, stage):
    with contextlib.suppress(KataError):
        if example := read_example(line, stage):
            call, expected = example
            exam = deciding_exam(stage, call)
            wrong = exam and contradiction(exam, call, expected)
            assert not wrong or wrong.answer != expected


def test_a_score_may_follow_its_sum():
    _call, answer = read_example("A♠ 4♥ → 11+4=15", course.find("8-2"))
    assert answer == "15"
