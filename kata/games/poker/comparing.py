"""The exam of every assignment that compares two hands."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice, product

from kata.adapter.call import Call
from kata.adapter.kinds import DRAW, FIRST_WINS, SECOND_WINS
from kata.cards import Cards
from kata.checker.exam import SAMPLE, Case, Exam, Rule, Sweep, Tally
from kata.games.poker.matchups import Ladder, Strength
from kata.text import Text, _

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


class ComparisonExam(Exam):
    function = "compare"
    size: int
    category_order: Text

    @abstractmethod
    def strength(self, cards: Cards) -> Strength:
        """From the worked solution. The category comes first."""

    @abstractmethod
    def ladder(self) -> Ladder: ...

    @abstractmethod
    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        """The rule that decides between two hands of one category."""

    def probes(self) -> Iterable[Case]:
        repeats = max(SAMPLE // len(self.ladder().strengths) // 4, 1)
        return filter(self.covers, self.nearby(repeats, sample=1).cases())

    def repeats(self) -> Iterable[Case]:
        """Few, since every hand has met many others already."""
        return islice(self.probes(), REPEATS)

    def covers(self, case: Case) -> bool:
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

    def by_category_alone(self, case: Case) -> str:
        first, second = (self.strength(cards)[0] for cards in case.call.arguments)
        return outcome(first, second)

    def every_pair(self) -> Sweep:
        count = len(self.ladder().strengths)

        def cases() -> Iterator[Case]:
            return self.matchups(product(_shuffled(count), range(count)))

        return Sweep(EVERY_PAIR.format(count=count), count**2, cases)

    def nearby(self, repeats: int, sample: int) -> Sweep:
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
        return Case(Call(self.function, hands), outcome(first, second)) if hands else None


def _shuffled(count: int) -> list[int]:
    return random.Random(0).sample(range(count), count)
