"""The bases of the exams that ask for a hand's category."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, combinations, cycle, permutations
from operator import itemgetter

from cardgames.cards import DECK, JOKER, RANKS, SUITS, Cards
from cardgames.categories import NAMES
from cardgames.checking.consequences import CardGameExam
from cardgames.checking.exam import exam_for
from cardgames.course import CourseAssignment
from cardgames.functions import call_to
from cardgames.poker.dealing import HAND_SIZE, Pattern, near_straight_flushes, patterns
from kata.adapter.call import Call
from kata.checker.marking import Tally
from kata.exam import Case, Rule, Sweep
from kata.text import Text, _

STRAIGHTS = ("straight", "straight_flush")


class CategoryExam(CardGameExam):
    """An exam that asks for the category of every hand of one size, in every order."""

    function: str = "hand"
    size: int
    # What makes each category, highest first.
    definitions: Mapping[str, Text]
    # Those that no game of fewer cards has, so that only a solution of this one names them.
    new_categories: frozenset[str] = frozenset()
    ace_low: Text | None = None
    ace_high: Text | None = None
    no_wrap: Text | None = None

    def sweeps(self, full: bool) -> list[Sweep]:
        description = _("every {size}-card hand in every order").format(size=self.size)
        return [Sweep(description, math.perm(len(DECK), self.size), self._every_order)]

    def probes(self) -> Iterator[Case]:
        """Yield each hand up to the names of its suits: once in order, and once mixed."""
        chance = random.Random(0)
        for hand in combinations(DECK, self.size):
            suits = list(dict.fromkeys(suit for suit, _ in hand))
            if suits == list(SUITS[: len(suits)]):
                yield from self.cases_like(hand, [hand, _disguised(hand, chance)])

    def is_begun(self, tally: Tally) -> bool:
        return any(actual in self.new_categories for _, actual in tally)

    def rule_broken(self, case: Case, actual: str) -> Rule:
        if (case.expected in STRAIGHTS) != (actual in STRAIGHTS) and (rule := self._ace(case)):
            return rule
        # Either the hand was given a category it does not reach, or its own was missed.
        return self.definition(next(c for c in self.definitions if c in (case.expected, actual)))

    def definition(self, category: str) -> Rule:
        return Rule(category.replace("_", "-"), self.definitions[category])

    def _ace(self, case: Case) -> Rule | None:
        ranks = {rank for _, rank in case.call.arguments[0]}
        ring = (*RANKS, *RANKS)
        if case.expected in STRAIGHTS:
            if self.ace_low and {"A", "2"} <= ranks:
                return Rule("ace-low-straight", self.ace_low)
            if self.ace_high and {"A", "K"} <= ranks:
                return Rule("ace-high-straight", self.ace_high)
        elif self.no_wrap and any(ranks == set(ring[i : i + self.size]) for i in range(len(RANKS))):
            return Rule("no-wrap", self.no_wrap)
        return None

    def _every_order(self) -> Iterator[Case]:
        hands = list(combinations(DECK, self.size))
        random.Random(0).shuffle(hands)
        return chain.from_iterable(self.cases_like(hand, permutations(hand)) for hand in hands)

    def cases_like(self, hand: Cards, alike: Iterable[Cards]) -> list[Case]:
        """Return cases for hands of this hand's pattern, which must all get its answer."""
        (function, _), expected, also_accepted = _case_of(self, Pattern.of(hand))
        return [Case(Call(function, (cards,)), expected, also_accepted) for cards in alike]


def categories_so_far(stage: CourseAssignment, hand: Cards) -> Text:
    """List the categories that a hand of this size can have by this assignment, or else all."""
    exams = (e for e in map(exam_for, reversed(stage.lineage)) if isinstance(e, CategoryExam))
    known = next((exam.definitions for exam in exams if exam.size == len(hand)), NAMES)
    return _(", ").join(name for category, name in NAMES.items() if category in known)


@cache
def _case_of(exam: CategoryExam, pattern: Pattern) -> Case:
    return exam.worked_case(call_to(exam.function, (pattern.example(exam.size),)))


def _disguised(hand: Cards, chance: random.Random) -> Cards:
    """Return the hand shuffled, and with its suits renamed."""
    other = dict(zip(SUITS, chance.sample(SUITS, len(SUITS)), strict=True))
    return tuple((other[suit], rank) for suit, rank in chance.sample(hand, len(hand)))


DEALS = 4

EVERY_PATTERN = _(
    "all {count:,} combinations of ranks, suited and not, {deals} times each with suits and card"
    " order varied"
)
NEAR_MISSES = _("every five ranks in a row, in one suit and with each one card off suit")
EVERY_HAND = _("every hand from {cards} cards, in one order each")


class FiveCardCategoryExam(CategoryExam):
    """A category exam that deals each pattern of ranks, since five cards make too many hands."""

    size = HAND_SIZE
    joker = False

    def sweeps(self, full: bool) -> list[Sweep]:
        count, cards = len(patterns(self.joker)), len(DECK) + self.joker
        near = list(near_straight_flushes(self.joker))
        sweeps = [
            Sweep(EVERY_PATTERN.format(count=count, deals=DEALS), count * DEALS, self._patterns),
            Sweep(NEAR_MISSES, 2 * len(near), lambda: self._in_order_and_mixed(near)),
            Sweep(EVERY_HAND.format(cards=cards), math.comb(cards, HAND_SIZE), self._every_hand),
        ]
        return sweeps if full else sweeps[:-1]

    def probes(self) -> Iterator[Case]:
        return self._patterns(deals=1)

    def _patterns(self, deals: int = DEALS) -> Iterator[Case]:
        chance = random.Random(0)
        for pattern in patterns(self.joker):
            hands = [pattern.deal(chance, nearly_suited=deal == 0) for deal in range(deals)]
            yield from self.cases_like(hands[0], hands)

    def _in_order_and_mixed(self, hands: list[Cards]) -> Iterator[Case]:
        chance = random.Random(0)
        for hand in hands:
            yield from self.cases_like(hand, [hand, tuple(chance.sample(hand, HAND_SIZE))])

    def _every_hand(self) -> Iterator[Case]:
        orders = cycle(itemgetter(*order) for order in permutations(range(HAND_SIZE)))
        for hand in combinations((*DECK, JOKER) if self.joker else DECK, HAND_SIZE):
            yield from self.cases_like(hand, [next(orders)(hand)])
