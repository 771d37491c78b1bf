"""The tangle, the tidy design and the two diffs in 9-3's lesson do what the lessons say."""

import re
from functools import cache, cmp_to_key
from itertools import combinations_with_replacement, pairwise, permutations, product
from types import ModuleType

import pytest

from cardgames import course
from cardgames.course import material
from cardgames.course.walkthrough import read_edits
from kata.text import LANGUAGES

HOUSE = "poker/house.py"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
DECK = [rank + suit for rank, suit in product(RANKS, "♠♥♣♦")]


def source_of(stage):
    return material.worked_code(course.find(stage))[HOUSE]


def loaded(source):
    module = ModuleType("house")
    exec(source, vars(module))
    return module


def patched(stage, diff):
    files = {HOUSE: source_of(stage)}
    for edit in read_edits(diff):
        files = edit.applied_to(files, {})
    return files[HOUSE]


def diffs_in_the_lesson(language):
    page = material.lesson_file(course.find("9-3"), language).read_text(encoding="utf-8")
    return re.findall(r"```diff\n(.*?)```", page, flags=re.DOTALL)


def one_hand_of_each_strength():
    for ranks in combinations_with_replacement(RANKS, 3):
        yield "{}♠ {}♥ {}♣".format(*ranks)
        if len(set(ranks)) == 3:
            yield "{}♦ {}♦ {}♦".format(*ranks)


def assert_same_order(one, other, hands):
    """Sort the hands by `one`, and have `other` agree about each pair of neighbours."""
    for a, b in pairwise(sorted(hands, key=cmp_to_key(one.compare))):
        assert other.compare(a, b) == one.compare(a, b), (a, b)
        assert other.compare(b, a) == one.compare(b, a), (b, a)


def test_the_tidy_design_ranks_hands_as_the_tangle_does():
    tangle, tidy = loaded(source_of("9-1")), loaded(source_of("9-2"))
    assert_same_order(tangle, tidy, one_hand_of_each_strength())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lessons_first_diff_turns_the_tidy_design_into_the_last_stage(language):
    in_the_tidy_design, _in_the_tangle = diffs_in_the_lesson(language)
    assert patched("9-2", in_the_tidy_design) == source_of("9-3")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lessons_second_diff_makes_the_same_change_in_the_tangle(language):
    _in_the_tidy_design, in_the_tangle = diffs_in_the_lesson(language)
    changed = loaded(patched("9-1", in_the_tangle))
    assert_same_order(loaded(source_of("9-3")), changed, one_hand_of_each_strength())


@pytest.mark.slow
def test_the_tidy_design_answers_as_the_tangle_does_on_every_hand():
    tangle, tidy = loaded(source_of("9-1")), loaded(source_of("9-2"))
    hands = [" ".join(cards) for cards in permutations(DECK, 3)]
    assert [hand for hand in hands if tidy.judge(hand) != tangle.judge(hand)] == []
    in_order = pairwise(sorted(hands, key=tidy.strength))
    assert [pair for pair in in_order if tidy.compare(*pair) != tangle.compare(*pair)] == []


@pytest.mark.slow
def test_the_tidy_design_agrees_with_the_tangle_between_any_two_strengths():
    tangle, tidy = loaded(source_of("9-1")), loaded(source_of("9-2"))
    tidy.strength = cache(tidy.strength)  # Each hand meets all the others.
    showdowns = product(one_hand_of_each_strength(), repeat=2)
    assert [pair for pair in showdowns if tidy.compare(*pair) != tangle.compare(*pair)] == []
