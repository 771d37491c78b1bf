from dataclasses import replace
from functools import cache, partial, reduce
from types import SimpleNamespace

import pytest
from markupsafe import escape

from cardgames import course
from cardgames.poker.mistakes import ACE_HIGH, THREE_CARDS, values
from kata.audit.results import Audit
from kata.checker.marking import SAMPLED
from kata.reports.audit import show_audit
from kata.reports.review import show_review
from kata.reports.review_pages import ReviewPages
from kata.reports.review_wording import why_no_gaps
from kata.reports.screen import Screen
from kata.review.agenda import SPELLINGS, agenda
from kata.review.results import Review, Team
from kata.text import verbatim
from tests.fakes import CASES, FakeSolution, check, result_of, right_answers
from tests.mistakes import GALLERY

RIGHT = right_answers("3-2")
CATEGORIES = ["high_card", "flush", "straight", "pair", "straight_flush"]


def checked(functions, stage, ancestors=True):
    solution = FakeSolution(**vars(functions))
    return check(
        solution, course.find(stage), remembered=CASES, ancestors=ancestors, with_causes=True
    )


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
    result = check(
        solution, mistake.assignment, only=mistake.assignment, remembered=CASES, with_causes=True
    )
    assert [stage.assignment.id for stage in result.stages] == ["8-1", "8-2"]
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
    low_straight = ordering(["high_card", "straight", "flush", "pair", "straight_flush"])
    no_flush = ordering(["flush", "high_card", "straight", "pair", "straight_flush"])
    topics = agenda(
        [
            ("a", checked(low_straight, "3-1", ancestors=False)),
            ("b", checked(no_flush, "3-1", ancestors=False)),
            ("c", checked(taking_diamonds_for_spades(low_straight), "3-1")),
        ]
    )
    assert [topic.teams for topic in topics] == [["a", "c"], ["b"], ["c"]]


def renaming(category, wrong_one, stage="2-2", when=lambda cards: True):
    """Return the stage's right answers, but with one category taken for another."""
    right = right_answers(stage)

    def hand(cards):
        name = right.hand(cards).name.lower()
        return wrong_one if name == category and when(cards) else name

    return but(right, hand=hand)


def shown(topics):
    return [(topic.assignment.id, topic.example.call.input) for topic in topics]


@pytest.mark.parametrize("stage", ["2-1", "2-2"])
def test_each_mistake_is_under_its_own_assignment_with_a_hand_whose_answer_lasts(stage):
    spades = renaming("flush", "high_card", "2-1", when=lambda cards: cards[0][0] != "♠")
    topics = agenda(
        [
            ("spades", checked(spades, "2-1")),
            ("straights", checked(renaming("straight_flush", "straight"), stage)),
        ]
    )
    assert shown(topics) == [("2-1", "2♥ 4♥"), ("2-2", "2♠ 3♠")]
    assert [topic.example.expected for topic in topics] == ["flush", "straight_flush"]


def test_a_mistake_that_spares_some_of_a_named_ones_hands_is_not_given_its_name():
    no_clubs = renaming("flush", "high_card", "2-1", when=lambda cards: cards[0][0] in "♥♦")
    (topic,) = agenda([("team", checked(no_clubs, "2-1"))])
    assert topic.title.en == "Two cards of one suit are a flush."
    assert shown([topic]) == [("2-1", "2♥ 4♥")]


def is_flush(cards):
    return len({suit for suit, _ in cards}) == 1


def test_a_comparison_that_is_barely_begun_is_given_a_few_rules_and_no_cause():
    flushes_win = but(RIGHT, compare=lambda a, b: is_flush(a) - is_flush(b))
    topics = agenda([("team", checked(flushes_win, "3-2"))])
    assert 1 <= len(topics) <= 3
    assert titles(topics) == [topic.example.rule.text for topic in topics]


def test_categories_in_reverse_are_not_called_a_reversed_sign():
    (topic,) = agenda([("team", checked(ordering(CATEGORIES[::-1]), "3-2"))])
    assert topic.title.en.startswith("The higher category wins")


@pytest.mark.slow
def test_a_reversed_sign_is_named_once():
    assert titles(agenda([("team", checked(making("sign-reversed"), "3-2"))])) == names(
        "sign-reversed"
    )


def with_three_cards(wrong_answer):
    right = right_answers("4-2")
    return checked(but(right, compare=partial(wrong_answer, right)), "4-2", ancestors=False)


def test_each_heading_fits_its_own_hand():
    below_straight = THREE_CARDS.misplacing("three_of_a_kind", past=["straight"])
    below_flush = GALLERY["three-of-a-kind-below-flush"]
    unnamed, named = agenda(
        [("a", with_three_cards(below_straight)), ("b", with_three_cards(below_flush.wrong_answer))]
    )
    assert (unnamed.teams, unnamed.example.rule.text) == (["a"], unnamed.title)
    assert (named.teams, named.title) == (["b"], below_flush.name)
    assert named.example.call.input == "2♠ 2♥ 2♦ / 2♣ 3♣ 5♣"
    assert unnamed.example.call != named.example.call


def test_one_wrong_tie_break_is_one_topic_however_many_rules_it_breaks():
    def odd_card_against_pair(right, a, b):
        ours, theirs = values(a), values(b)
        if ours[:2] == theirs[:2] == [ours[0]] * 2:
            return ours[2] - theirs[0]
        return right.compare(a, b)

    (topic,) = agenda([("team", with_three_cards(odd_card_against_pair))])
    assert topic.example.rule.id == "kicker"


def test_two_mistakes_on_one_hand_are_one_topic_that_names_neither():
    ids = ("ace-only-next-to-king", "ace-next-to-nothing")
    (topic,) = agenda((id, team_making(id)) for id in ids)
    assert topic.title.en == "The ace neighbours the 2: 2-A is a straight."
    assert topic.answers == {"high_card": list(ids)}


def valuing(changed, is_straight=lambda low, high: high - low == 1 or (low, high) == (2, 14)):
    """A solution of 2-2 that is built on a table of ranks."""
    value = ACE_HIGH | changed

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
    assert topic.title == topic.example.rule.text or "wrongly called" in topic.title.en


def test_a_typo_in_the_ranks_does_not_hide_a_mistake_on_other_ranks():
    solution = valuing({"K": 12}, lambda low, high: high - low == 1)
    typo, ace = agenda([("team", checked(solution, "2-2"))])
    assert typo.example.call.input == "Q♠ K♠"
    assert ace.example.call.input == "A♠ 2♥"


def test_a_definition_is_not_claimed_of_a_hand_that_it_does_not_fit():
    def hand(cards):
        return "pair" if cards[0][1] == cards[1][1] else "flush"

    (topic,) = agenda([("team", checked(but(RIGHT, hand=hand), "2-1"))])
    assert topic.title.en == (
        'This hand was wrongly called "flush". Two cards of one suit are a flush.'
    )
    assert topic.example.expected == "high_card"


def test_spellings_are_one_topic_after_the_rules_of_the_game():
    rule, spellings = agenda(
        [
            ("first", writing(lambda suit, rank: suit + rank)),
            ("letters", writing(lambda suit, rank: rank + "SHCD"["♠♥♣♦".index(suit)])),
            ("outlines", writing(lambda suit, rank: rank + "♤♡♧♢"["♠♥♣♦".index(suit)])),
            ("lozenge", writing(lambda suit, rank: rank + suit.replace("♦", "◆"))),
            ("corner", team_making("king-next-to-two")),
        ]
    )
    assert rule.teams == ["corner"]
    assert spellings.title == SPELLINGS
    assert spellings.answers == {
        "♦2": ["first"],
        "2D": ["letters"],
        "2♢": ["outlines"],
        "2◆": ["lozenge"],
    }


def test_an_unreadable_answer_has_its_own_hand_after_the_rules():
    unreadable = checked(renaming("high_card", None), "2-2")
    teams = [("a", unreadable), ("b", unreadable), ("c", team_making("king-next-to-two"))]
    assert [topic.example.rule.id for topic in agenda(teams)] == ["straight", "answer-type"]


@pytest.mark.slow
def test_a_five_card_mistake_is_not_put_down_to_a_game_that_the_team_never_played():
    no_flush = renaming("flush", "high_card", "5-1")
    five_only = SimpleNamespace(hand=lambda c: no_flush.hand(c) if len(c) == 5 else "high_card")
    (topic,) = agenda([("team", checked(five_only, "5-1", ancestors=False))])
    assert (topic.assignment.id, topic.example.rule.id) == ("5-1", "flush")


def test_two_mistakes_that_meet_in_one_hand_make_no_third_topic():
    right = right_answers("4-1")

    def suits(cards):
        return {suit.replace("♦", "♠") for suit, _ in cards}

    def hand(cards):
        if sorted(rank for _, rank in cards) == ["A", "A", "K"]:
            return "straight_flush" if len(suits(cards)) == 1 else "straight"
        return right.hand(cards)

    solution = but(right, hand=hand, same_suit=lambda *cards: len(suits(cards)) == 1)
    topics = agenda([("team", checked(solution, "4-1", ancestors=False))])
    assert shown(topics) == [("4-1", "A♠ A♥ K♠")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("taken_for", "rules"),
    [
        ({"three_of_a_kind": "high_card", "full_house": "pair"}, ["three-of-a-kind"]),
        ({"flush": "high_card", "straight_flush": "straight"}, ["flush"]),
        ({"flush": "high_card", "full_house": "pair"}, ["flush", "full-house"]),
    ],
)
def test_what_is_overlooked_in_several_five_card_categories_is_one_topic(taken_for, rules):
    right = right_answers("5-1")

    def hand(cards):
        name = right.hand(cards).name.lower()
        return taken_for.get(name, name) if len(cards) == 5 else name

    topics = agenda([("team", checked(but(right, hand=hand), "5-1", ancestors=False))])
    assert sorted(topic.example.rule.id for topic in topics) == rules


def test_causes_are_looked_for_only_when_they_are_asked_for():
    solution = FakeSolution.making(GALLERY["suit-first"])
    assert check(solution, course.FIRST).causes == ()
    assert len(check(solution, course.FIRST, with_causes=True).causes) == 1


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
    discussed = capsys.readouterr().out.partition("To discuss")[2]
    assert [id for id in ids if id not in discussed] == []


NOT_ALL_CHECKED = "Nothing yet, but not every team's answers could be checked."


@pytest.mark.parametrize(
    ("notation", "details", "said"),
    [
        (RIGHT.notation, {}, "No wrong answer was found."),
        (RIGHT.notation, {"is_checking": True}, "Nothing yet: some teams are still being checked."),
        (lambda suit, rank: rank + 1, {}, NOT_ALL_CHECKED),
        (None, {"problem": verbatim("No adapter.")}, NOT_ALL_CHECKED),
    ],
)
def test_an_empty_agenda_says_what_is_so(capsys, notation, details, said):
    review = Review([Team("blue", notation and writing(notation), **details)])
    show_review(Screen("en"), review)
    assert capsys.readouterr().out.endswith(f"To discuss\n{said}\n")
    assert escape(said) in ReviewPages("en").room(review).decode()


def test_an_empty_room_is_not_said_to_have_teams(capsys):
    show_review(Screen("en"), Review([]))
    assert capsys.readouterr().out.endswith("Nothing yet: no team has handed in.\n")


def test_a_team_that_answers_nothing_is_not_told_that_there_are_no_findings():
    page = ReviewPages("en").feedback(Team("blue", checked(SimpleNamespace(), "1-1"))).decode()
    assert "There are no answers to check yet." in page
    assert "No findings." not in page


def test_tests_that_miss_a_wrong_answer_are_not_said_to_have_no_gap(capsys):
    audit = Audit(tests=3, caught=9, no_difference=0, gaps=[])
    team = Team("blue", team_making("king-next-to-two"), audit=audit)
    show_review(Screen("en"), Review([team]))
    show_audit(Screen("en"), replace(audit, misses_wrong_answers=True))
    said = capsys.readouterr().out + ReviewPages("en").feedback(team).decode()
    assert said.count("The tests pass, but some answers are wrong") == 3
    assert "No gaps found." not in said


def test_a_room_that_was_audited_in_part_is_not_said_to_have_no_gap():
    audited = Team("blue", audit=Audit(tests=3, caught=9, no_difference=0, gaps=[]))
    failing = Team("red", audit=verbatim("A test fails."))
    assert why_no_gaps([audited, failing]).en.endswith("but not all were audited.")
