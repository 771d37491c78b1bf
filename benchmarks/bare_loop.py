"""The baseline of the check: only the calls, in the current folder's adapter."""

import importlib
import sys
from itertools import combinations_with_replacement, permutations, product

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def one_hand_per_strength(suit: str, other: str) -> list[list[tuple[str, str]]]:
    ranks = list(combinations_with_replacement(RANKS, 2))
    offsuit = [[(suit, a), (other, b)] for a, b in ranks]
    return offsuit + [[(suit, a), (suit, b)] for a, b in ranks if a != b]


if __name__ == "__main__":
    sys.path.insert(0, "")
    adapter = importlib.import_module("adapter")
    for cards in permutations(product("♠♥♣♦", RANKS), 3):
        adapter.hand(list(cards))
    for first, second in product(one_hand_per_strength("♠", "♥"), one_hand_per_strength("♣", "♦")):
        adapter.compare(first, second)
