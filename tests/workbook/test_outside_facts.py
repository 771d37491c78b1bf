"""The worked solution agrees with things that we did not write."""

from collections import Counter, defaultdict
from importlib import import_module
from itertools import combinations, permutations

import pytest
from pokerkit import RhodeIslandHoldemHand

from kata import course
from kata.cards import DECK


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
    spelling = str.maketrans("♠♥♣♦", "shcd")
    theirs_by_strength = defaultdict(set)
    for hand in hands("4-2", 3):
        text = "".join(card.notation for card in hand.cards).replace("10", "T").translate(spelling)
        theirs_by_strength[hand.strength].add(RhodeIslandHoldemHand(text).entry.index)
    theirs = [index for _, (index,) in sorted(theirs_by_strength.items())]
    assert len(theirs) == 741
    assert theirs == sorted(set(theirs))
