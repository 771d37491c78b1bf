import math
import random

import pytest

from cardgames.assignments.s6_1_the_deck import fairness
from cardgames.assignments.s6_1_the_deck.fairness import (
    CARDS,
    DEALS,
    SEEDS,
    SIZES,
    bias_in,
    is_stray,
)


def shuffled(cards, chance):
    return chance.sample(cards, len(cards))


def cut(cards, chance):
    at = chance.randrange(len(cards))
    return cards[at:] + cards[:at]


def fair(size, seed):
    return random.Random(seed).sample(CARDS, size)


def fair_with_javas_generator(size, seed):
    """The linear congruential generator that java.util.Random specifies."""
    cards, state = CARDS[:], seed ^ 0x5DEECE66D
    for i in range(size):
        state = (state * 0x5DEECE66D + 11) % 2**48
        left, bits = 52 - i, state >> 17
        j = i + (left * bits >> 31 if left.bit_count() == 1 else bits % left)
        cards[i], cards[j] = cards[j], cards[i]
    return cards[:size]


def top_cards_shuffled(size, seed):
    return shuffled(CARDS[:size], random.Random(seed))


def cut_and_then_the_hand_shuffled(size, seed):
    chance = random.Random(seed)
    return shuffled(cut(CARDS, chance)[:size], chance)


def only_cut(size, seed):
    return cut(CARDS, random.Random(seed))[:size]


def few_seeds(size, seed):
    return fair(size, seed % 2**16)


def two_cards_stuck_together(size, seed):
    chance = random.Random(seed)
    packets = shuffled([CARDS[:2], *([card] for card in CARDS[2:])], chance)
    return cut([card for packet in packets for card in packet], chance)[:size]


def swapped_with_any_position(size, seed):
    cards, chance = CARDS[:], random.Random(seed)
    for i in range(52):
        j = chance.randrange(52)
        cards[i], cards[j] = cards[j], cards[i]
    return cards[:size]


def bias_of(deal, size):
    return bias_in([deal(size, seed) for seed in SEEDS])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("deal", [fair, fair_with_javas_generator])
def test_a_fair_shuffle_shows_no_bias(deal, size):
    assert bias_of(deal, size) is None


@pytest.mark.parametrize(
    ("deal", "size", "evidence"),
    [
        (top_cards_shuffled, 5, "is card"),
        (top_cards_shuffled, 1, "is card 1"),
        (cut_and_then_the_hand_shuffled, 5, "straight after"),
        (only_cut, 5, "straight after"),
        (only_cut, 52, "same order"),
        (few_seeds, 26, "seeds 0 and 65536"),
        (two_cards_stuck_together, 52, f"{CARDS[1]} comes straight after {CARDS[0]}"),
        (swapped_with_any_position, 52, "is card"),
    ],
)
def test_a_bias_comes_with_its_evidence(deal, size, evidence):
    assert evidence in bias_of(deal, size).evidence.en


def test_the_test_on_offer_can_be_written():
    test = bias_of(top_cards_shuffled, 1).test.en
    assert test == (
        "For n from 0 to 3999, deal(1, n * n): the deals in which A♠ is card 1"
        " should number 48 to 105"
    )


def chance_of_a_stray_count(chance):
    """The binomial distribution itself, not the bound that the code uses."""

    def exactly(count):
        ways = math.lgamma(DEALS + 1) - math.lgamma(count + 1) - math.lgamma(DEALS - count + 1)
        return math.exp(ways + count * math.log(chance) + (DEALS - count) * math.log(1 - chance))

    return sum(exactly(count) for count in range(DEALS + 1) if is_stray(count, DEALS, chance))


def test_a_fair_shuffle_fails_less_than_once_in_a_million():
    pairs = 52 * 51
    cells = sum(size * 52 for size in SIZES) * chance_of_a_stray_count(1 / 52)
    neighbours = sum(pairs * chance_of_a_stray_count((n - 1) / pairs) for n in SIZES if n > 1)
    alike = sum(math.comb(DEALS, 2) / math.perm(52, n) for n in SIZES if n >= fairness.LONG_DEAL)
    assert cells + neighbours + alike + len(SIZES) * fairness.LUCKY_CELLS < 1e-6
