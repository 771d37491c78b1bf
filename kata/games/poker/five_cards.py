"""The category exam for five cards, with or without the joker."""

import math
import random
from collections.abc import Iterator
from itertools import combinations, cycle, permutations
from operator import itemgetter

from kata.cards import DECK, JOKER
from kata.checker.exam import Case, Sweep
from kata.games.poker.categorising import CategoryExam
from kata.games.poker.patterns import SIZE, patterns
from kata.text import _

DEALS = 4

EVERY_PATTERN = _(
    "all {count:,} combinations of ranks, suited and not, {deals} times each with suits and card"
    " order varied"
)
EVERY_HAND = _("every hand from {cards} cards, in one order each")


class FiveCardCategoryExam(CategoryExam):
    size = SIZE
    joker = False

    def sweeps(self, full: bool) -> list[Sweep]:
        count, cards = len(patterns(self.joker)), len(DECK) + self.joker
        sweeps = [
            Sweep(EVERY_PATTERN.format(count=count, deals=DEALS), count * DEALS, self._patterns),
            Sweep(EVERY_HAND.format(cards=cards), math.comb(cards, SIZE), self._every_hand),
        ]
        return sweeps if full else sweeps[:1]

    def probes(self) -> Iterator[Case]:
        return self._patterns(deals=1)

    def _patterns(self, deals: int = DEALS) -> Iterator[Case]:
        chance = random.Random(0)
        for pattern in patterns(self.joker):
            hands = [pattern.deal(chance, nearly_suited=deal == 0) for deal in range(deals)]
            yield from self.cases_like(hands[0], hands)

    def _every_hand(self) -> Iterator[Case]:
        orders = cycle(itemgetter(*order) for order in permutations(range(SIZE)))
        for hand in combinations((*DECK, JOKER) if self.joker else DECK, SIZE):
            yield from self.cases_like(hand, [next(orders)(hand)])
