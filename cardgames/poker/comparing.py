"""The bases of the exams that ask which of two hands wins."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, islice, product
from typing import Any

from cardgames.cards import DECK, Cards
from cardgames.checking.consequences import CardGameExam
from cardgames.functions import call_to
from cardgames.kinds import DRAW, FIRST_WINS, SECOND_WINS
from cardgames.poker.dealing import HandLadder, Ladder, Pattern, Strength
from kata.adapter.call import Call
from kata.checker.marking import Tally
from kata.checker.results import Finding
from kata.exam import SAMPLE, Case, Rule, Sweep
from kata.text import Text, _
from stages import s5_2_five_card_comparison as poker

# The share of wins that must go the wrong way for the sign to count as reversed.
MOSTLY = 0.9
REPEATS = 100

EVERY_PAIR = _(
    "every pair of the {count:,} strengths that one deck can deal, suits and card order varied"
)
NEARBY = _(
    "each of the {count:,} strengths against its equals, the nearest it can meet and {sample}"
    " more by a fixed seed, suits and card order varied"
)
REVERSED = Rule(
    "reversed",
    _("The sign looks reversed throughout: it is positive when the first hand is stronger."),
)


def outcome(first: Strength | int, second: Strength | int) -> str:
    if first == second:
        return DRAW
    return FIRST_WINS if (first,) > (second,) else SECOND_WINS


class ComparisonExam(CardGameExam):
    """An exam that deals matchups from the ladder of a game's strengths."""

    function: str = "compare"
    size: int
    category_order: Text

    @abstractmethod
    def strength(self, cards: Cards) -> Strength:
        """Return the hand's strength by the worked solution, with its category first."""

    @abstractmethod
    def ladder(self) -> Ladder: ...

    @abstractmethod
    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        """Return the rule that decides between two hands of one category."""

    def probes(self) -> Iterable[Case]:
        repeats = max(SAMPLE // len(self.ladder().strengths) // 4, 1)
        return filter(self.covers, self.nearby(repeats, sample=1).cases())

    def repeats(self) -> Iterable[Case]:
        """Return only a few cases, since every hand has met many others already."""
        return islice(self.probes(), REPEATS)

    def covers(self, case: Case) -> bool:
        """Return whether the assignment says who wins this matchup."""
        return True

    def case(self, call: Call) -> Case | None:
        case = Case(call, outcome(*map(self.strength, call.arguments)))
        return case if self.covers(case) else None

    def deciding_rule(self, first: Cards, second: Cards) -> Rule:
        if self.strength(first)[0] != self.strength(second)[0]:
            return Rule("category-order", self.category_order)
        return self.tie_rule(first, second)

    def rule_broken(self, case: Case, actual: str) -> Rule:
        return self.deciding_rule(*case.call.arguments)

    def overriding_rule(self, expected: str, actual: str, tally: Tally) -> Rule | None:
        if {expected, actual} != {FIRST_WINS, SECOND_WINS}:
            return None
        right = tally[FIRST_WINS, FIRST_WINS] + tally[SECOND_WINS, SECOND_WINS]
        opposite = tally[FIRST_WINS, SECOND_WINS] + tally[SECOND_WINS, FIRST_WINS]
        return REVERSED if opposite > MOSTLY * (right + opposite) else None

    def repetitions(self, wrong_answers: list[Finding]) -> set[Call]:
        """Keep to one tie-break, since one wrong way of breaking ties spoils several."""
        ties = [w for w in wrong_answers if w.rule.id != "category-order"]
        # A missed draw says the least about what was compared.
        ties.sort(key=lambda wrong: wrong.expected == DRAW)
        return {wrong.call for wrong in ties if wrong.rule != ties[0].rule}

    def by_category_alone(self, case: Case) -> str:
        first, second = (self.strength(cards)[0] for cards in case.call.arguments)
        return outcome(first, second)

    def every_pair(self) -> Sweep:
        """Return the sweep in which every strength meets every other."""
        count = len(self.ladder().strengths)

        def cases() -> Iterator[Case]:
            return self.matchups(product(_shuffled(count), range(count)))

        return Sweep(EVERY_PAIR.format(count=count), count**2, cases)

    def nearby(self, repeats: int, sample: int) -> Sweep:
        """Return the sweep in which each strength meets itself, its neighbours and a sample."""
        ladder = self.ladder()
        count = len(ladder.strengths)

        def cases() -> Iterator[Case]:
            chance = random.Random(0)
            for rung in _shuffled(count):
                for _repeat in range(repeats):
                    for others in ([rung], range(rung + 1, count), range(rung - 1, -1, -1)):
                        met = (self._case(ladder, rung, other, chance) for other in others)
                        if nearest := next(filter(None, met), None):
                            yield nearest
                others = chance.sample(range(count), sample)
                yield from filter(None, (self._case(ladder, rung, o, chance) for o in others))

        description = NEARBY.format(count=count, sample=sample)
        return Sweep(description, count * (3 * repeats + sample), cases)

    def matchups(self, rungs: Iterable[tuple[int, int]]) -> Iterator[Case]:
        ladder, chance = self.ladder(), random.Random(0)
        return filter(None, (self._case(ladder, first, second, chance) for first, second in rungs))

    def _case(self, ladder: Ladder, first: int, second: int, chance: random.Random) -> Case | None:
        hands = ladder.matchup(first, second, chance)
        return Case(call_to(self.function, hands), outcome(first, second)) if hands else None


def _shuffled(count: int) -> list[int]:
    return random.Random(0).sample(range(count), count)


EQUAL_RANKS_DRAW = _("Hands of equal ranks draw: suits and card order never break a tie.")
STRAIGHT_ORDER = _("Of two straights, or two straight flushes, the one that reaches higher wins.")
ACE_LOW = _("A straight that runs down to the ace is the weakest: there the ace is low.")
HIGHEST_CARD = _("Of two flushes, or two high cards, the highest card decides first, the ace high.")
NEXT_CARD = _("If the highest cards are equal, the next highest decide, card by card.")
GROUP_RANK = {
    "PAIR": _("When each hand has one pair, the pair's rank decides first, from 2 up to A."),
    "TWO_PAIR": _("Two pair goes by the higher pair, then the lower pair."),
    "FULL_HOUSE": _("A full house goes by the rank of its three."),
    "FOUR_OF_A_KIND": _("Four of a kind goes by the rank of the four."),
    "THREE_OF_A_KIND": _("Three of a kind goes by the rank of the three, from 2 up to A."),
}
KICKER = _("If the matched cards are equal, the odd cards decide, the highest first.")


def _hand(cards: Iterable[Any]) -> poker.Hand:
    return poker.Hand(tuple(poker.Card(*card) for card in cards))


@lru_cache(maxsize=4096)  # Naming the rule for one wrong answer asks this several times.
def strength_of(cards: Cards) -> Strength:
    return _strength_of(Pattern.of(cards))


@cache
def _strength_of(pattern: Pattern) -> Strength:
    return _hand(pattern.example(len(pattern.ranks))).strength


@cache
def _ladder(size: int) -> HandLadder:
    return HandLadder(combinations(DECK, size), strength_of)


class StandardComparisonExam(ComparisonExam):
    """A comparison exam by the standard tie-breaks, for two, three or five cards."""

    def strength(self, cards: Cards) -> Strength:
        return strength_of(cards)

    def ladder(self) -> Ladder:
        return _ladder(self.size)

    def repeats(self) -> Iterable[Case]:
        """Add close calls between tens, the only rank for which `is` and `==` can differ."""
        strengths = enumerate(self.ladder().strengths)
        # One for each category, and for each place that a ten can take in its tie-break.
        tens = {(its[0], its.index(10, 1)): rung for rung, its in strengths if 10 in its[1:]}
        close = ((rung, other) for rung in tens.values() for other in (rung, rung - 1))
        return chain(super().repeats(), filter(self.covers, self.matchups(close)))

    def parents_answer(self, case: Case) -> str | None:
        return self.by_category_alone(case)

    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        category = _hand(first).category.name
        ours, theirs = strength_of(first)[1:], strength_of(second)[1:]
        if ours == theirs:
            return Rule("draw", EQUAL_RANKS_DRAW)
        if category in ("STRAIGHT", "STRAIGHT_FLUSH"):
            if 1 in (*ours, *theirs):
                return Rule("ace-low-is-weakest", ACE_LOW)
            return Rule("straight-order", STRAIGHT_ORDER)
        deciding = next(value for value, other in zip(ours, theirs, strict=True) if value != other)
        if category in GROUP_RANK:
            if ours.count(deciding) == 1:
                return Rule("kicker", KICKER)
            return Rule(f"{category.lower().replace('_', '-')}-rank", GROUP_RANK[category])
        if deciding == ours[0]:
            return Rule("highest-card", HIGHEST_CARD)
        return Rule("next-card", NEXT_CARD)

    def every_matchup(self) -> Sweep:
        hands = [
            (hand, rung) for rung, alike in enumerate(_ladder(self.size).hands) for hand in alike
        ]

        def cases() -> Iterator[Case]:
            for (first, our_rung), (second, their_rung) in product(hands, repeat=2):
                if set(first).isdisjoint(second):
                    yield Case(
                        call_to(self.function, (first, second)), outcome(our_rung, their_rung)
                    )

        return Sweep(_("every matchup from one deck"), len(hands) ** 2, cases)
