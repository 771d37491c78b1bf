"""Five cards are too many to try by default, so hands are dealt from patterns of ranks."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement, cycle, repeat
from typing import NamedTuple

from kata.cards import JOKER, RANKS, SUITS, Cards
from kata.games.poker.matchups import Matchup, Strength

SIZE = 5
ATTEMPTS = 30


class Pattern(NamedTuple):
    """All that a hand's category depends on. The joker makes up any missing card."""

    ranks: tuple[str, ...]
    suited: bool

    @classmethod
    def of(cls, hand: Cards) -> "Pattern":
        cards = [card for card in hand if card != JOKER] if JOKER in hand else hand
        suits, ranks = zip(*cards, strict=True)
        return cls(tuple(sorted(ranks)), len(set(suits)) == 1)

    def example(self, size: int) -> Cards:
        """Equal ranks are neighbours, so they get different suits."""
        suits = repeat(SUITS[0]) if self.suited else cycle(SUITS)
        return (*zip(suits, self.ranks, strict=False), *[JOKER] * (size - len(self.ranks)))

    def deal(self, chance: random.Random, nearly_suited: bool = False) -> Cards:
        """In any order. `nearly_suited` comes as close to a flush as the pattern allows."""
        hand = self.deal_without((), chance)
        assert hand is not None, f"{self} cannot be dealt"
        if nearly_suited and not self.suited and len(set(self.ranks)) == len(self.ranks):
            common, odd = chance.sample(SUITS, 2)
            exception = chance.choice(self.ranks)
            suit_of = {rank: odd if rank == exception else common for rank in self.ranks}
            return tuple((suit_of.get(rank, suit), rank) for suit, rank in hand)
        return hand

    def deal_without(self, taken: Cards, chance: random.Random) -> Cards | None:
        counts = Counter(self.ranks)
        free = {rank: [s for s in SUITS if (s, rank) not in taken] for rank in counts}
        if any(len(free[rank]) < count for rank, count in counts.items()):
            return None
        for _ in range(ATTEMPTS):
            if self.suited:
                suit = chance.choice(SUITS)
                cards = [(suit, rank) for rank in counts if suit in free[rank]]
            else:
                cards = [(s, r) for r, n in counts.items() for s in chance.sample(free[r], n)]
            one_suit = len({suit for suit, _ in cards}) == 1
            if len(cards) == len(self.ranks) and one_suit == self.suited:
                cards += [JOKER] * (SIZE - len(cards))
                chance.shuffle(cards)
                return tuple(cards)
        return None


def patterns(joker: bool) -> list[Pattern]:
    """Every one, in a fixed but mixed order."""
    found = [*_patterns_of(SIZE), *(_patterns_of(SIZE - 1) if joker else ())]
    random.Random(0).shuffle(found)
    return found


def _patterns_of(size: int) -> Iterator[Pattern]:
    for ranks in combinations_with_replacement(RANKS, size):
        if len(set(ranks)) == size:
            yield Pattern(ranks, suited=True)
        if ranks.count(ranks[0]) <= len(SUITS):
            yield Pattern(ranks, suited=False)


class PatternLadder:
    """The strengths of standard five-card poker, where each pattern is one strength."""

    def __init__(self, strength: Callable[[Cards], Strength]) -> None:
        chance = random.Random(0)
        rungs = sorted((strength(p.deal(chance)), p) for p in patterns(joker=False))
        self.strengths = [strength for strength, _ in rungs]
        self._patterns = [pattern for _, pattern in rungs]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        ours, theirs = self._patterns[first], self._patterns[second]
        if max(Counter(ours.ranks + theirs.ranks).values()) > len(SUITS):
            return None
        for _ in range(ATTEMPTS):
            hand = ours.deal(chance)
            if other := theirs.deal_without(hand, chance):
                return hand, other
        return None
