"""The lessons' lists and the facilitator's table agree with the gallery of mistakes."""

import pytest

from cardgames.checking.exam import exam_for
from cardgames.course.material import read_lesson
from cardgames.course.mistakes import hands, mistakes_of
from cardgames.functions import call_to
from cardgames.kinds import DRAW, FIRST_WINS, SECOND_WINS
from cardgames.oracle import catches
from kata.text import LANGUAGES
from scripts.mistakes_table import TABLE, guide, table
from tests.mistakes import EVERY_GALLERY

BOTH_LANGUAGES = pytest.mark.parametrize("language", LANGUAGES)
WINNERS = {
    "first": FIRST_WINS,
    "second": SECOND_WINS,
    "draw": DRAW,
    "1人目の勝ち": FIRST_WINS,
    "2人目の勝ち": SECOND_WINS,
    "引き分け": DRAW,
}


def supplied(assignment, language):
    """Each example's call and answer. A note with an arrow in it cannot be read, and raises."""
    function = mistakes_of(assignment)[0].function
    examples = {}
    for line in read_lesson(assignment, language).todo.splitlines():
        if any(arrow in line for arrow in ("→", "->", "=>")):
            cards, answer = line.removeprefix("- [ ] ").split(" → ")
            call = call_to(function, hands(cards))
            examples[call] = call.answer_kind.read(WINNERS.get(answer, answer))
    return examples


@EVERY_GALLERY
def test_both_languages_supply_the_same_two_or_three_examples(assignment):
    english = supplied(assignment, "en")
    assert len(english) in (2, 3)
    assert supplied(assignment, "ja") == english


@EVERY_GALLERY
def test_the_supplied_examples_are_right(assignment):
    for call, answer in supplied(assignment, "en").items():
        assert exam_for(assignment).case(call).expected == answer, call


@EVERY_GALLERY
def test_the_supplied_examples_leave_at_least_two_mistakes(assignment):
    calls = supplied(assignment, "en")
    left = [
        mistake
        for mistake in mistakes_of(assignment)
        if not any(catches(call, mistake) for call in calls)
    ]
    assert len(left) >= 2


@EVERY_GALLERY
@BOTH_LANGUAGES
def test_a_task_begins_with_the_list(assignment, language):
    first_paragraph = read_lesson(assignment, language).task.partition("\n\n")[0]
    assert "`kata examples`" in first_paragraph


@BOTH_LANGUAGES
def test_the_guides_table_is_current(language):
    page = guide(language).read_text(encoding="utf-8")
    assert TABLE.findall(page) == [table(language)], "Run python scripts/mistakes_table.py"
