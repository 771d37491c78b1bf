"""Lets a test say who wins. Each question is asked from both seats."""

from poker import compare


def beats(stronger, weaker):
    return compare(stronger, weaker) == 1 and compare(weaker, stronger) == -1


def draws(one, other):
    return compare(one, other) == 0 and compare(other, one) == 0
