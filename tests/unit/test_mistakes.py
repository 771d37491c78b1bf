import re
from itertools import islice

import pytest

from cardgames import course
from cardgames.cards import read_cards
from cardgames.categories import NAMES
from cardgames.checking.exam import answer_of, exam_for
from cardgames.course.mistakes import hands, mistakes_of
from cardgames.functions import call_to
from cardgames.oracle import catches
from kata.text import LANGUAGES
from tests.fakes import CASES, StoppingWhenCaught, check
from tests.mistakes import EVERY_GALLERY, EVERY_MISTAKE, GALLERY


def test_every_id_is_in_kebab_case_and_used_once():
    ids = [mistake.id for each in course.ASSIGNMENTS for mistake in mistakes_of(each)]
    assert [id for id in ids if not re.fullmatch(r"[a-z]+(-[a-z]+)*", id)] == []
    assert len(ids) == len(set(ids))


def test_an_assignment_lists_its_own_mistakes_and_not_its_ancestors():
    assert [mistake.id for mistake in mistakes_of(course.find("1-1"))] == ["suit-first"]
    assert mistakes_of(course.find("1-2")) == []


@pytest.mark.parametrize(
    ("id", "typed", "right", "wrong"),
    [
        ("ace-only-next-to-king", ["2♠ A♣"], "straight", "high_card"),
        ("flush-above-pair", ["2♠ 2♦", "4♣ 2♣"], "1", "-1"),
        ("two-ace-ranked-by-ace", ["A♠ 2♣", "2♠ 3♣"], "-1", "1"),
        ("lower-pair-missed", ["2♠ 2♣ 3♠"], "pair", "high_card"),
        ("three-of-a-kind-below-flush", ["2♠ 2♥ 2♦", "2♣ 3♣ 5♣"], "1", "-1"),
        ("odd-card-before-pair", ["2♠ 2♥ 4♦", "3♠ 3♥ 2♦"], "-1", "1"),
    ],
)
def test_a_mistake_goes_wrong_where_the_public_solution_did(id, typed, right, wrong):
    mistake = GALLERY[id]
    call = call_to(mistake.function, tuple(map(read_cards, typed)))
    assert answer_of(mistake.assignment.worked, call) == right
    assert call.answer_kind.read(call.reply_from(mistake.answer)) == wrong


@EVERY_MISTAKE
def test_a_mistake_is_caught_by_its_own_example(mistake):
    call = call_to(mistake.function, mistake.example)
    wrong = call.answer_kind.read(call.reply_from(mistake.answer))
    assert wrong not in (None, answer_of(mistake.assignment.worked, call))
    assert catches(call, mistake)


@pytest.mark.parametrize(
    ("id", "function", "typed"),
    [
        ("ace-only-next-to-king", "hand", "A♠ K♥"),
        ("ace-only-next-to-king", "blackjack_score", "A♠ 2♥"),
        ("only-the-higher-card", "compare", "9♠ 2♥ vs 5♠ 3♥"),
        ("two-card-order-kept", "compare", "2♠ 2♥ vs 3♠ 4♥"),
        ("ace-always-eleven", "blackjack_score", "A♠ 4♥"),
    ],
)
def test_a_call_that_it_answers_rightly_does_not_catch_a_mistake(id, function, typed):
    assert not catches(call_to(function, hands(typed)), GALLERY[id])


@EVERY_GALLERY
def test_a_gallery_has_four_to_eight_mistakes(assignment):
    assert 4 <= len(mistakes_of(assignment)) <= 8


@EVERY_MISTAKE
def test_an_example_is_one_that_its_assignment_settles(mistake):
    case = exam_for(mistake.assignment).case(call_to(mistake.function, mistake.example))
    assert case is not None
    assert case.also_accepted in (None, case.expected)


@EVERY_GALLERY
def test_an_example_comes_from_one_deck(assignment):
    for mistake in mistakes_of(assignment):
        cards = [card for hand in mistake.example for card in hand]
        assert len(set(cards)) == len(cards), mistake.id


def slow_with_five_cards(mistake):
    """Mark it slow if its exam takes seconds to prepare, however few cases are asked."""
    marks = [pytest.mark.slow] if len(mistake.example[0]) == 5 else []
    return pytest.param(mistake, id=mistake.id, marks=marks)


@pytest.mark.parametrize("mistake", [*map(slow_with_five_cards, GALLERY.values())])
def test_the_checker_finds_a_mistake(mistake):
    solution = StoppingWhenCaught.making(mistake)
    (result,) = check(solution, mistake.assignment, ancestors=False, remembered=CASES).stages
    assert result.verdict == "wrong"


@EVERY_GALLERY
@pytest.mark.parametrize(
    "probes", [200, pytest.param(None, id="all", marks=pytest.mark.exhaustive)]
)
def test_no_single_example_catches_a_whole_gallery(assignment, probes):
    mistakes = mistakes_of(assignment)
    calls = [case.call for case in islice(exam_for(assignment).probes(), probes)]
    calls += [call_to(mistake.function, mistake.example) for mistake in mistakes]
    assert [call for call in calls if all(catches(call, each) for each in mistakes)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_nudge_gives_a_hand(language):
    cards = re.compile(r"[♠♥♣♦]|(10|[2-9AJQK])-(10|[2-9AJQK])")
    nudges = [nudge[language] for mistake in GALLERY.values() for nudge in mistake.nudges]
    assert [nudge for nudge in nudges if cards.search(nudge)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_gentle_nudge_names_a_category(language):
    gentle = [mistake.nudges[0][language].lower() for mistake in GALLERY.values()]
    assert [nudge for nudge in gentle for name in NAMES.values() if name[language] in nudge] == []
