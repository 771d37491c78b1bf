from functools import cache, partial, reduce
from types import SimpleNamespace

import pytest

from kata import course
from kata.checker import check
from kata.checker.marking import SAMPLED
from kata.checker.results import CheckResult
from kata.games.poker.mistakes import ACE_HIGH
from kata.reports.review import show_review
from kata.reports.screen import Screen
from kata.review.agenda import agenda
from kata.review.results import Review, Team
from kata.text import verbatim
from tests.fakes import CASES, FakeSolution, result_of, right_answers
from tests.mistakes import GALLERY

RIGHT = right_answers("3-2")
CATEGORIES = ["high_card", "flush", "straight", "pair", "straight_flush"]


def checked(functions, stage, ancestors=True):
    solution = FakeSolution(**vars(functions))
    return check(solution, course.find(stage), remembered=CASES, ancestors=ancestors)


def but(functions, **replacements):
    return SimpleNamespace(**(vars(functions) | replacements))


def spoilt(functions, mistake):
    """A mistake reads categories as the worked solution gives them, and answers with names."""

    def hand(cards):
        answer = functions.hand(cards)
        return SimpleNamespace(name=getattr(answer, "name", answer))

    wrong = partial(mistake.wrong_answer, but(functions, hand=hand))
    return but(functions, **{mistake.function: wrong})


def making(*ids):
    return reduce(spoilt, map(GALLERY.get, ids), RIGHT)


@cache
def team_making(*ids):
    return checked(making(*ids), max(GALLERY[id].assignment.id for id in ids))


def taking_diamonds_for_spades(functions):
    def card(given):
        return given[0].replace("♦", "♠"), given[1]

    def hand(cards):
        is_pair = cards[0][1] == cards[1][1]
        return cards if is_pair else list(map(card, cards))

    return SimpleNamespace(
        notation=lambda *given: functions.notation(*card(given)),
        same_suit=lambda a, b: functions.same_suit(card(a), card(b)),
        same_rank=functions.same_rank,
        hand=lambda cards: functions.hand(hand(cards)),
        compare=lambda a, b: functions.compare(hand(a), hand(b)),
    )


def ordering(categories):
    def place(cards):
        return categories.index(RIGHT.hand(cards).name.lower())

    return but(RIGHT, compare=lambda a, b: place(a) - place(b) or RIGHT.compare(a, b))


def writing(notation):
    return checked(SimpleNamespace(notation=notation), "1-1")


def titles(topics):
    return [topic.title for topic in topics]


def names(*ids):
    return [GALLERY[id].name for id in ids]


@pytest.mark.parametrize("id", [id for id in GALLERY if GALLERY[id].assignment.id < "3"])
def test_a_known_mistake_is_one_topic_in_the_gallerys_words(id):
    assert titles(agenda([("team", team_making(id))])) == names(id)


@pytest.mark.parametrize(
    "ids",
    [
        ("suit-first", "colour-for-suit"),
        ("ace-only-next-to-king", "numbers-apart-from-faces"),
    ],
)
def test_two_mistakes_of_one_team_are_two_topics(ids):
    assert set(titles(agenda([("team", team_making(*ids))]))) == set(names(*ids))


def test_a_wrong_category_order_does_not_hide_a_wrong_tie_break():
    ids = ("straight-above-pair", "two-ace-ranked-by-ace")
    result = checked(making(*ids), "3-2", ancestors=False)
    assert titles(agenda([("team", result)])) == names(*ids)


@pytest.mark.slow
def test_a_mistake_about_soft_aces_is_not_repeated_under_the_earlier_assignment():
    mistake = GALLERY["ace-always-eleven"]
    solution = FakeSolution.making(mistake)
    result = CheckResult(
        mistake.assignment, tuple(result_of(solution, id) for id in ("8-1", "8-2"))
    )
    assert titles(agenda([("team", result)])) == [mistake.name]


def test_the_most_shared_mistake_comes_first_with_every_team_that_has_it():
    first, second = agenda(
        [
            ("early", team_making("suit-first", "king-next-to-two")),
            ("late", team_making("king-next-to-two")),
        ]
    )
    assert first.to_json() == {
        "rule": "straight",
        "input": "2♠ K♥",
        "expected": "high_card",
        "teams": ["early", "late"],
    }
    assert first.answers == {"straight": ["early", "late"]}
    assert second.teams == ["early"]


def test_what_follows_from_a_misread_suit_is_left_out():
    (topic,) = agenda([("team", checked(taking_diamonds_for_spades(RIGHT), "3-1"))])
    assert topic.example.expected == "2♦"
    assert topic.answers == {"2♠": ["team"]}


def test_comparisons_that_follow_from_a_wrong_category_are_left_out():
    missing = making("ace-only-next-to-king")

    def compare(a, b):
        first, second = (CATEGORIES.index(missing.hand(cards)) for cards in (a, b))
        return first - second

    result = checked(but(missing, compare=compare), "3-1")
    assert result.stages[-1].verdict == "wrong"
    assert titles(agenda([("team", result)])) == names("ace-only-next-to-king")


def test_mistakes_outside_the_gallery_are_told_apart_by_their_answers():
    five_card_order = ordering(["high_card", "pair", "straight", "flush", "straight_flush"])
    no_flush = ordering(["flush", "high_card", "straight", "pair", "straight_flush"])
    topics = agenda(
        [
            ("a", checked(five_card_order, "3-1", ancestors=False)),
            ("b", checked(no_flush, "3-1", ancestors=False)),
            ("c", checked(taking_diamonds_for_spades(five_card_order), "3-1")),
        ]
    )
    assert [topic.teams for topic in topics] == [["a", "c"], ["c"], ["b"]]


def valuing(values, is_straight=lambda low, high: high - low == 1 or (low, high) == (2, 14)):
    """A solution of 2-2 that is built on a table of ranks."""
    value = ACE_HIGH | values

    def hand(cards):
        low, high = sorted(value[rank] for _, rank in cards)
        suited = RIGHT.same_suit(*cards)
        if low == high:
            return "pair"
        if is_straight(low, high):
            return "straight_flush" if suited else "straight"
        return "flush" if suited else "high_card"

    return but(RIGHT, hand=hand, same_rank=lambda a, b: value[a[1]] == value[b[1]])


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        pytest.param(valuing({"K": 12}), "same-rank", id="K valued as Q"),
        pytest.param(valuing({"J": 12, "Q": 11}), "straight", id="J and Q swapped"),
        pytest.param(valuing({"10": 1}), "straight", id="10 read as 1"),
        pytest.param(valuing({}, lambda *two: two == (3, 4)), "straight", id="still faking it"),
    ],
)
def test_one_mistake_outside_the_gallery_is_one_topic(solution, rule):
    (topic,) = agenda([("team", checked(solution, "2-2"))])
    assert topic.example.rule.id == rule
    assert topic.title == topic.example.rule.text or "Taken for" in topic.title.en


def test_a_typo_in_the_ranks_does_not_hide_a_mistake_on_other_ranks():
    solution = valuing({"K": 12}, lambda low, high: high - low == 1)
    typo, ace = agenda([("team", checked(solution, "2-2"))])
    assert typo.example.call.input == "Q♠ K♠"
    assert ace.example.call.input == "A♠ 2♥"


def test_a_definition_is_not_claimed_of_a_hand_that_it_does_not_fit():
    def hand(cards):
        return "pair" if cards[0][1] == cards[1][1] else "flush"

    (topic,) = agenda([("team", checked(but(RIGHT, hand=hand), "2-1"))])
    assert topic.title.en.startswith("Taken for flush, though this rule does not fit")
    assert topic.example.expected == "high_card"


def test_other_symbols_are_one_matter_apart_from_the_order():
    symbols, order = agenda(
        [
            ("first", writing(lambda suit, rank: suit + rank)),
            ("letters", writing(lambda suit, rank: rank + "SHCD"["♠♥♣♦".index(suit)])),
            ("outlines", writing(lambda suit, rank: rank + "♤♡♧♢"["♠♥♣♦".index(suit)])),
            ("lozenge", writing(lambda suit, rank: rank + suit.replace("♦", "◆"))),
        ]
    )
    assert symbols.example.rule.id == "suit-symbols"
    assert symbols.answers == {"2D": ["letters"], "2♢": ["outlines"], "2◆": ["lozenge"]}
    assert order.example.rule.id == "notation"
    assert order.teams == ["first"]


def test_a_crash_is_not_for_the_room():
    assert agenda([("team", writing(lambda suit, rank: rank + 1))]) == []


def test_a_finding_keeps_only_a_sample_of_its_cases():
    solution = FakeSolution.worked("1-2", same_rank=lambda a, b: True)
    (finding,) = result_of(solution, "1-2").findings
    assert finding.count == 52 * 48
    assert len(finding.sample) == SAMPLED


def test_the_terminal_lists_every_mistake(capsys):
    ids = [id for id, mistake in GALLERY.items() if mistake.assignment.id == "2-2"]
    show_review(Screen("en"), Review([Team(id, team_making(id)) for id in ids]))
    assert f"\n{len(ids)}. 2-2, 1 team: " in capsys.readouterr().out


def test_a_room_that_could_not_be_checked_is_not_said_to_keep_the_rules(capsys):
    show_review(Screen("en"), Review([Team("blue", problem=verbatim("No adapter."))]))
    assert capsys.readouterr().out.endswith("To discuss\nNo wrong answer was found.\n")
