import pytest

from cardgames.cards import JOKER, read_cards
from tests.fakes import FakeSolution, result_of, right_answers, rules_broken
from tests.mistakes import GALLERY

pytestmark = pytest.mark.slow

STANDARD = right_answers("5-1")
HOUSE = right_answers("7-2")


@pytest.mark.parametrize(
    ("id", "rule", "simplest"),
    [
        ("full-house-missed", "full-house", "2♠ 2♥ 2♣ 3♠ 3♥"),
        ("ace-never-low", "ace-low-straight", "A♠ 2♠ 3♠ 4♠ 5♥"),
    ],
)
def test_a_wrong_category_is_one_finding_with_its_simplest_example(id, rule, simplest):
    (finding,) = result_of(FakeSolution.making(GALLERY[id]), "5-1").findings
    assert finding.rule.id == rule
    assert finding.call.input == simplest


@pytest.mark.parametrize(
    ("stage", "function", "near_miss"),
    [
        ("4-1", "hand", "A♥ 2♠ 3♠"),
        ("5-1", "hand", "A♥ 2♠ 3♠ 4♠ 5♠"),
        ("5-1", "hand", "10♦ J♦ Q♣ K♦ A♦"),
        ("7-1", "joker_hand", "10♦ J♦ Q♣ K♦ A♦"),
        ("7-1", "joker_hand", "5♥ joker 7♥ 8♥ 9♠"),
    ],
)
def test_a_straight_with_one_card_off_suit_is_no_straight_flush(stage, function, near_miss):
    right, spoilt = getattr(right_answers(stage), function), set(read_cards(near_miss))

    def hand(cards):
        return "straight_flush" if set(cards) == spoilt else right(cards)

    (finding,) = result_of(FakeSolution(**{function: hand}), stage).findings
    assert set(finding.call.arguments[0]) == spoilt


def test_ignoring_the_last_card_breaks_both_rules_that_reach_it():
    solution = FakeSolution.making(GALLERY["last-card-ignored"])
    assert set(rules_broken(solution, "5-2")) == {"kicker", "next-card"}


def test_the_best_straight_flush_may_be_called_royal():
    def hand(cards):
        category = STANDARD.hand(cards)
        royal = category.name == "STRAIGHT_FLUSH" and {"A", "K"} < {rank for _, rank in cards}
        return "RoyalStraightFlush" if royal else category

    assert rules_broken(FakeSolution(hand=hand), "5-1") == []


@pytest.mark.parametrize(
    ("id", "rule"), [("joker-makes-two-pair", "joker-is-wild"), ("ace-high-straight", "no-wrap")]
)
def test_a_joker_category_mistake_is_named_by_its_rule(id, rule):
    assert rules_broken(FakeSolution.making(GALLERY[id]), "7-1") == [rule]


@pytest.mark.parametrize(
    ("category", "with_joker", "rule"),
    [
        ("STRAIGHT", True, "joker-loses-ties"),
        ("STRAIGHT", False, "straight-tie"),
        ("ROYAL_FLUSH", False, "royal-flush-tie"),
    ],
)
def test_a_wrong_house_tie_break_is_named_by_its_rule(category, with_joker, rule):
    def joker_compare(a, b):
        tied = all(HOUSE.joker_hand(cards).name == category for cards in (a, b))
        right = HOUSE.joker_compare(a, b)
        return -right if tied and (JOKER in a + b) == with_joker else right

    assert rules_broken(FakeSolution.worked("7-2", joker_compare=joker_compare), "7-2") == [rule]
