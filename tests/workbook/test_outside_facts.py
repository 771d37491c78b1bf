"""The worked solution agrees with things that we did not write."""

import random
from collections import Counter, defaultdict
from importlib import import_module
from itertools import combinations, permutations
from math import comb, prod

import pytest
import treys

from cardgames import course
from cardgames.cards import DECK, JOKER
from cardgames.checking.exam import exam_for
from cardgames.poker.dealing import patterns


def hands(stage, size):
    poker = import_module(f"stages.{course.find(stage).package}")
    return [poker.Hand(cards) for cards in combinations([poker.Card(*c) for c in DECK], size)]


TWO_CARD = {"STRAIGHT_FLUSH": 52, "PAIR": 78, "STRAIGHT": 156, "FLUSH": 260, "HIGH_CARD": 780}
# Brian Alspach, "3-Card Poker Hands", 2000.
THREE_CARD = {
    "STRAIGHT_FLUSH": 48,
    "THREE_OF_A_KIND": 52,
    "STRAIGHT": 720,
    "FLUSH": 1_096,
    "PAIR": 3_744,
    "HIGH_CARD": 16_440,
}


@pytest.mark.parametrize(
    ("stage", "size", "counts"),
    [
        ("2-1", 2, {"PAIR": 78, "FLUSH": 312, "HIGH_CARD": 936}),
        ("2-2", 2, TWO_CARD),
        ("4-2", 2, TWO_CARD),
        ("4-1", 3, THREE_CARD),
        ("4-2", 3, THREE_CARD),
    ],
)
def test_each_category_has_its_published_count(stage, size, counts):
    assert Counter(hand.category.name for hand in hands(stage, size)) == counts


def test_straights_change_the_answer_for_208_two_card_hands():
    before_and_after = zip(hands("2-1", 2), hands("2-2", 2), strict=True)
    assert sum(a.category.name != b.category.name for a, b in before_and_after) == 208


def test_two_card_matchups_have_their_known_counts():
    dealt = [({card.notation for card in hand.cards}, hand.strength) for hand in hands("3-2", 2)]
    matchups = [(a, b) for (ours, a), (theirs, b) in permutations(dealt, 2) if not ours & theirs]
    assert len({strength for _, strength in dealt}) == 169
    assert len(matchups) == 1_624_350
    assert sum(a[0] != b[0] for a, b in matchups) == 968_448
    assert sum(a == b for a, b in matchups) == 7_566


def test_all_three_card_hands_are_in_pokerkits_order():
    from pokerkit import RhodeIslandHoldemHand  # Slow to import, and every worker collects this.

    spelling = str.maketrans("♠♥♣♦", "shcd")
    theirs_by_strength = defaultdict(set)
    for hand in hands("4-2", 3):
        text = "".join(card.notation for card in hand.cards).replace("10", "T").translate(spelling)
        theirs_by_strength[hand.strength].add(RhodeIslandHoldemHand(text).entry.index)
    theirs = [index for _, (index,) in sorted(theirs_by_strength.items())]
    assert len(theirs) == 741
    assert theirs == sorted(set(theirs))


FIVE_CARD = {
    "STRAIGHT_FLUSH": 40,
    "FOUR_OF_A_KIND": 624,
    "FULL_HOUSE": 3_744,
    "FLUSH": 5_108,
    "STRAIGHT": 10_200,
    "THREE_OF_A_KIND": 54_912,
    "TWO_PAIR": 123_552,
    "PAIR": 1_098_240,
    "HIGH_CARD": 1_302_540,
}
# Of all hands from 53 cards, and of those that hold the joker.
JOKER_POKER = {
    "HIGH_CARD": (1_303_560, 0),
    "PAIR": (1_269_096, 170_856),
    "TWO_PAIR": (123_552, 0),
    "THREE_OF_A_KIND": (137_280, 82_368),
    "STRAIGHT": (18_504, 9_324),
    "FLUSH": (7_804, 2_696),
    "FULL_HOUSE": (6_552, 2_808),
    "FOUR_OF_A_KIND": (3_120, 2_496),
    "STRAIGHT_FLUSH": (180, 144),
    "ROYAL_FLUSH": (24, 20),
    "FIVE_OF_A_KIND": (13, 13),
}


def hands_with_pattern(pattern):
    if pattern.suited:
        return 4
    any_suits = prod(comb(4, count) for count in Counter(pattern.ranks).values())
    return any_suits - (4 if len(set(pattern.ranks)) == len(pattern.ranks) else 0)


def by_pattern(joker):
    chance = random.Random(0)
    return [(pattern.deal(chance), hands_with_pattern(pattern)) for pattern in patterns(joker)]


def one_by_one(joker):
    return ((hand, 1) for hand in combinations((*DECK, JOKER) if joker else DECK, 5))


ENUMERATIONS = pytest.mark.parametrize(
    "enumerate_hands", [by_pattern, pytest.param(one_by_one, marks=pytest.mark.exhaustive)]
)


@ENUMERATIONS
def test_five_card_categories_have_their_published_counts(enumerate_hands):
    categorise = exam_for(course.find("5-2")).worked.hand
    counts = Counter()
    for hand, alike in enumerate_hands(joker=False):
        counts[categorise(hand).name] += alike
    assert counts == FIVE_CARD


@ENUMERATIONS
def test_joker_categories_have_their_known_counts(enumerate_hands):
    categorise = exam_for(course.find("7-3")).worked.joker_hand
    counts, with_joker = Counter(), Counter()
    for hand, alike in enumerate_hands(joker=True):
        name = categorise(hand).name
        counts[name] += alike
        with_joker[name] += alike * (JOKER in hand)
    assert {name: (counts[name], with_joker[name]) for name in counts} == JOKER_POKER


def test_all_five_card_strengths_are_in_the_order_of_treys():
    evaluator, strength = treys.Evaluator(), exam_for(course.find("5-2")).strength
    letters = dict(zip("♠♥♣♦", "shcd", strict=True))

    def treys_rank(hand):
        cards = [treys.Card.new(rank.replace("10", "T") + letters[suit]) for suit, rank in hand]
        return evaluator.evaluate(cards, [])

    ranks = {strength(hand): treys_rank(hand) for hand, _ in by_pattern(joker=False)}
    assert [rank for _, rank in sorted(ranks.items(), reverse=True)] == list(range(1, 7_462 + 1))


def test_the_biased_swap_puts_a_card_on_top_at_the_rates_that_the_lesson_quotes():
    rates = []
    for start in range(52):
        chances = [float(position == start) for position in range(52)]
        for i in range(52):
            chances = [
                1 / 52 if position == i else chance * 51 / 52 + chances[i] / 52
                for position, chance in enumerate(chances)
            ]
        rates.append(chances[0] * 52)
    assert round(min(rates), 2) == 0.74
    assert round(max(rates), 2) == 1.35


@pytest.mark.exhaustive
def test_the_checker_knows_every_strength_of_joker_poker():
    exam = exam_for(course.find("7-2"))
    assert {exam.strength(hand) for hand, _ in one_by_one(True)} == set(exam.ladder().strengths)
