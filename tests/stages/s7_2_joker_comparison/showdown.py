"""Lets a test say who wins, and checks it from both seats."""

from hands import hand
from poker import compare


def beats(stronger, weaker):
    first, second = hand(stronger), hand(weaker)
    return compare(first, second) > 0 and compare(second, first) < 0
