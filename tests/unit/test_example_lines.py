import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgames import course
from cardgames.cards import DECK
from cardgames.categories import NAMES
from cardgames.functions import call_to
from cardgames.oracle import contradiction, deciding_exam
from cardgames.workspace.examples import read_example
from kata.errors import KataError

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def read(line, stage):
    return read_example(line, course.find(stage))


@pytest.mark.parametrize(
    "line",
    [
        "- [ ] 2♠ A♥ → straight",
        "2s ah->Straight.",
        r"\- \[ \] 2♠ A♥ -\> straight",
        "2♠ A♥ → straight, and the ace is low",
        "* [x] 2♠\ufe0e, A♥\ufe0f => a straight (the ace is low)",
        "・２♠・Ａ♥　ー＞　ストレート（Aは2の隣）",
        "1. スペードの2とハートのA ⇒ ストレートです",
        "① `2♠ A♥` → **straight** - flush comes later",
        "- 端の例：2♠ A♥ → 「ストレート」 # 2 → 3 も",
        "two of spades and ace of hearts --> straight, not high card",
    ],
)
def test_an_example_is_read_however_it_is_typed(line):
    assert read(line, "2-2") == (call_to("hand", ((("♠", "2"), ("♥", "A")),)), "straight")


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
        "- write the test of 3♠ 4♥ first",
        "- compare 2♠ 2♥ with A♠ K♠",
        "- a pair has 2 hearts? repair 3♠ 4",
        "- repair the test of 3♠ 4♥",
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
        ("2-2", "3♠ 4♥ is a pair", "arrow"),
        ("2-2", "I think 3s 4h should be High Card, too", "arrow"),
        ("2-2", "3♠と4♥はペア", "arrow"),
        ("2-2", "- [ ] 3♠ と 3♥ はペアになるはず", "arrow"),
        ("2-2", "10♠ J♥ は ハイカード", "arrow"),
        ("2-2", "スペードの3とハートの4ならストレートだ", "arrow"),
        ("2-2", "pair: 3♠ 3♥", "arrow"),
        ("2-2", "pair → 3♠ 3♥", "'pair' is not a card"),
        ("2-2", "when the hand is 3♠ 3♥ then → pair", "'when' is not a card"),
        ("4-1", "3♠ 3♥ 3♦ makes three of a kind", "arrow"),
        ("8-2", "A♠ K♠ counts 21", "arrow"),
        ("3-2", "2♠ 2♥ beats A♠ K♠", "vs between"),
        ("3-2", "2♠ 2♥ は A♠ K♠ より強い", "vs between"),
        ("3-2", "2♠ 2♥ と 2♦ 2♣ はあいこ", "vs between"),
        ("2-2", "A♠ K♠ → straight + flush", "is not a category"),
        ("2-2", "A♠ K♠ → straight, flush", "is not a category"),
        ("2-2", "A♠ K♠ → flush or a straight (which?)", "is not a category"),
        ("2-2", "A♠ K♠ → ストレート＆フラッシュ", "is not a category"),
        ("3-2", "2♠ 2♥ vs 3♠ 3♥ → first / draw", "is not a result"),
        ("8-2", "A♠ 4♥ → 5 or 15", "write a number"),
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
    assert read(line, "4-1") == (call_to("hand", (tuple(cards),)), category)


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


@pytest.mark.parametrize(
    ("stage", "hand", "names"),
    [
        ("2-1", "2♠ 2♥", "high card, pair, flush"),
        ("4-2", "2♠ 2♥", "high card, pair, straight, flush, straight flush"),
        ("4-1", "2♠ 2♥ 5♦", "high card, pair, three of a kind, straight, flush, straight flush"),
    ],
)
def test_a_mistyped_answer_lists_the_categories_that_exist_so_far(stage, hand, names):
    with pytest.raises(KataError) as refusal:
        read(f"{hand} → piar", stage)
    assert refusal.value.message.en == f"'piar' is not a category: {names}."
