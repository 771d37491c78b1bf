"""Tells a biased shuffle from a fair one. docs/en/checking.md derives the false-alarm chance.

A cell is one card at one position. It is lucky if it comes up more often than is fair.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple, TypeVar

from cardgames.cards import DECK, show
from kata.text import Text, _

E = TypeVar("E", bound=Hashable)

SIZES = (5, 1, 26, 52)
DEALS = 4000
# Not 0, 1, 2: from those, Java's Random gives first numbers that are far from independent.
SEEDS = [n * n for n in range(DEALS)]
# The chance of a false alarm from one count straying in one direction. There are many counts.
STRAY_COUNT = 1e-11
# The chance of a false alarm from the lucky cells, for each size.
LUCKY_CELLS = 1e-7
# Two orders of this many cards are as good as never alike.
LONG_DEAL = 26
# The test that we suggest to the participant allows this many standard deviations.
LEEWAY = 3.3
CARDS = [show([card]) for card in DECK]

OVER_SEEDS = _("For n from 0 to {last}, deal({size}, n * n)")
AT_POSITION = _("{card} is card {position}")
FOLLOWS = _("{second} comes straight after {first}")
COUNTED = _("{seeds}: {event} in {count:,} deals, where about {fair:.0f} is fair.")
COUNT_IT = _("{seeds}: the deals in which {event} should number {least} to {most}")
ALIKE = _("The seeds {first} and {second} deal the same order.")
SHOULD_DIFFER = _("deal({size}, {first}) should differ from deal({size}, {second})")

Deal = Sequence[str]


class Bias(NamedTuple):
    """The evidence that a shuffle is unfair, and a test that would show it."""

    evidence: Text
    test: Text


def bias_in(deals: Sequence[Deal]) -> Bias | None:
    """Return the bias in deals of one size, one for each of SEEDS, or None if they look fair."""
    size = len(deals[0])
    if size >= LONG_DEAL and (alike := _two_alike(deals)):
        seeds = {"first": alike[0], "second": alike[1]}
        return Bias(ALIKE.format(**seeds), SHOULD_DIFFER.format(size=size, **seeds))
    cells, chance = _cells(deals), 1 / len(CARDS)
    (position, card), count = _most_uneven(cells, product(range(size), CARDS), chance * len(deals))
    if is_stray(count, len(deals), chance) or _lucky_cells_stay_lucky(deals):
        return _bias(deals, AT_POSITION.format(card=card, position=position + 1), count, chance)
    if size == 1:
        return None
    neighbours = Counter(pair for deal in deals for pair in pairwise(deal))
    chance = (size - 1) / math.perm(len(CARDS), 2)
    (first, second), count = _most_uneven(neighbours, permutations(CARDS, 2), chance * len(deals))
    if is_stray(count, len(deals), chance):
        return _bias(deals, FOLLOWS.format(first=first, second=second), count, chance)
    return None


def is_stray(count: int, trials: int, chance: float) -> bool:
    """Return whether a count is too far from fair for luck, by Chernoff's bound."""
    seen = count / trials
    shares = ((seen, chance), (1 - seen, 1 - chance))
    divergence = sum(share * math.log(share / fair) for share, fair in shares if share)
    return trials * divergence > -math.log(STRAY_COUNT)


def bernstein_limit(deals: int, size: int) -> float:
    """Return the excess of lucky cells that a fair shuffle all but never reaches."""
    variance = size * len(CARDS) / 4 / (len(CARDS) - 1)
    surprise = -math.log(LUCKY_CELLS)
    linear = size * surprise / 3
    return linear + math.sqrt(linear**2 + 2 * deals * variance * surprise)


def _lucky_cells_stay_lucky(deals: Sequence[Deal]) -> bool:
    """Return whether the cells that are lucky in the first half are so in the second too."""
    half = len(deals) // 2
    lucky = [cell for cell, count in _cells(deals[:half]).items() if count > half / len(CARDS)]
    later, remaining = _cells(deals[half:]), len(deals) - half
    excess = sum(later[cell] for cell in lucky) - remaining * len(lucky) / len(CARDS)
    return excess >= bernstein_limit(remaining, size=len(deals[0]))


def _cells(deals: Sequence[Deal]) -> Counter[tuple[int, str]]:
    """Count how often each card is dealt at each position."""
    return Counter(cell for deal in deals for cell in enumerate(deal))


def _most_uneven(counts: Mapping[E, int], events: Iterable[E], fair: float) -> tuple[E, int]:
    """Return the least fair event. Square roots make too few and too many weigh about the same."""
    event = max(events, key=lambda event: abs(math.sqrt(counts[event]) - math.sqrt(fair)))
    return event, counts[event]


def _two_alike(deals: Sequence[Deal]) -> tuple[int, int] | None:
    first_seed: dict[tuple[str, ...], int] = {}
    for seed, deal in zip(SEEDS, deals, strict=True):
        if (earlier := first_seed.setdefault(tuple(deal), seed)) != seed:
            return earlier, seed
    return None


def _bias(deals: Sequence[Deal], event: Text, count: int, chance: float) -> Bias:
    fair = chance * len(deals)
    leeway = min(LEEWAY * math.sqrt(fair), abs(count - fair) - 1)
    seeds = OVER_SEEDS.format(last=len(deals) - 1, size=len(deals[0]))
    least, most = max(math.ceil(fair - leeway), 0), math.floor(fair + leeway)
    return Bias(
        COUNTED.format(seeds=seeds, event=event, count=count, fair=fair),
        COUNT_IT.format(seeds=seeds, event=event, least=least, most=most),
    )
