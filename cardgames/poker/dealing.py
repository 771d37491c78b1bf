"""Deals the hands that exams ask about: one of a chosen pattern, or two of chosen strengths."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, cycle, permutations, product, repeat
from operator import itemgetter
from typing import NamedTuple, Protocol, TypeVar

from cardgames.cards import JOKER, RANKS, SUITS, Cards

T = TypeVar("T")
Strength = tuple[int, ...]
Matchup = tuple[Cards, Cards]

# No strength of two or three cards has more hands, so for those the search is complete.
MOST_HANDS_SEARCHED = 64


class Ladder(Protocol):
    """Every strength of a game, weakest first, and a way to deal any two of them."""

    strengths: list[Strength]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        """Deal hands of these two rungs, or return None if one deck cannot hold both."""


class HandLadder:
    """A ladder that holds the hands of each strength."""

    def __init__(self, hands: Iterable[Cards], strength: Callable[[Cards], Strength]) -> None:
        by_strength = defaultdict(list)
        for hand in hands:
            by_strength[strength(hand)].append(hand)
        self.strengths = sorted(by_strength)
        self.hands = [by_strength[strength] for strength in self.strengths]
        # A card that all the hands of a rung hold, such as the joker, rules most others out.
        self._always_held = [set(alike[0]).intersection(*alike) for alike in self.hands]
        size = len(self.hands[0][0])
        self._orders = [itemgetter(*order) for order in permutations(range(size))]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        firsts, seconds = self.hands[first], self.hands[second]
        a, b = _any(firsts, chance), _any(seconds, chance)
        if not set(a).isdisjoint(b):
            possible = filter(self._always_held[second].isdisjoint, _some(firsts, chance))
            apart = _first_apart(possible, _some(seconds, chance))
            if apart is None:
                return None
            a, b = apart
        return _any(self._orders, chance)(a), _any(self._orders, chance)(b)


def _first_apart(firsts: Iterable[Cards], seconds: list[Cards]) -> Matchup | None:
    """Return the first two hands that share no card."""
    return next(((a, b) for a in firsts for b in filter(set(a).isdisjoint, seconds)), None)


def _any(items: Sequence[T], chance: random.Random) -> T:
    """Pick an item. `chance.choice` would pick others, and so change the examples reported."""
    return items[int(chance.random() * len(items))]


def _some(hands: Sequence[Cards], chance: random.Random) -> list[Cards]:
    start = chance.randrange(len(hands))
    return [*hands[start:], *hands[:start]][:MOST_HANDS_SEARCHED]


HAND_SIZE = 5
# Suits are picked at random, so a deal may miss its pattern or need a card that is taken.
MOST_DEALS_TRIED = 30


class Pattern(NamedTuple):
    """The ranks of a hand and whether it is suited. The joker makes up any missing card."""

    ranks: tuple[str, ...]
    suited: bool

    @classmethod
    def of(cls, hand: Cards) -> "Pattern":
        cards = [card for card in hand if card != JOKER] if JOKER in hand else hand
        suits, ranks = zip(*cards, strict=True)
        return cls(tuple(sorted(ranks)), len(set(suits)) == 1)

    def example(self, size: int) -> Cards:
        """Return one hand of the pattern. Equal ranks are neighbours, so their suits differ."""
        suits = repeat(SUITS[0]) if self.suited else cycle(SUITS)
        return (*zip(suits, self.ranks, strict=False), *[JOKER] * (size - len(self.ranks)))

    def deal(self, chance: random.Random, nearly_suited: bool = False) -> Cards:
        """Deal a shuffled hand. `nearly_suited` comes as close to a flush as it can."""
        hand = self.deal_without((), chance)
        assert hand is not None, f"{self} cannot be dealt"
        if nearly_suited and not self.suited and len(set(self.ranks)) == len(self.ranks):
            common, odd = chance.sample(SUITS, 2)
            exception = chance.choice(self.ranks)
            suit_of = {rank: odd if rank == exception else common for rank in self.ranks}
            return tuple((suit_of.get(rank, suit), rank) for suit, rank in hand)
        return hand

    def deal_without(self, taken: Cards, chance: random.Random) -> Cards | None:
        """Deal a shuffled hand from the cards not taken, or return None if none is found."""
        counts = Counter(self.ranks)
        free = {rank: [s for s in SUITS if (s, rank) not in taken] for rank in counts}
        if any(len(free[rank]) < count for rank, count in counts.items()):
            return None
        for _ in range(MOST_DEALS_TRIED):
            if self.suited:
                suit = chance.choice(SUITS)
                cards = [(suit, rank) for rank in counts if suit in free[rank]]
            else:
                cards = [(s, r) for r, n in counts.items() for s in chance.sample(free[r], n)]
            one_suit = len({suit for suit, _ in cards}) == 1
            if len(cards) == len(self.ranks) and one_suit == self.suited:
                cards += [JOKER] * (HAND_SIZE - len(cards))
                chance.shuffle(cards)
                return tuple(cards)
        return None


def patterns(joker: bool) -> list[Pattern]:
    """Return every five-card pattern, in a fixed but mixed order."""
    found = [*_patterns_of(HAND_SIZE), *(_patterns_of(HAND_SIZE - 1) if joker else ())]
    random.Random(0).shuffle(found)
    return found


def near_straight_flushes(joker: bool) -> Iterator[Cards]:
    """Deal each five ranks in a row, in one suit and with each one card in each other suit.

    Rows that wrap round the ace are dealt too, and the joker takes the place of each card in turn.
    """
    rows = [(RANKS * 2)[start : start + HAND_SIZE] for start in range(len(RANKS))]
    for row, common, odd in product(rows, SUITS, SUITS):
        for exception in row if odd != common else row[:1]:
            hand = tuple((odd if rank == exception else common, rank) for rank in row)
            yield hand
            if joker:
                yield from ((*hand[:i], JOKER, *hand[i + 1 :]) for i in range(HAND_SIZE))


def _patterns_of(size: int) -> Iterator[Pattern]:
    for ranks in combinations_with_replacement(RANKS, size):
        if len(set(ranks)) == size:
            yield Pattern(ranks, suited=True)
        if ranks.count(ranks[0]) <= len(SUITS):
            yield Pattern(ranks, suited=False)


class PatternLadder:
    """The ladder of standard five-card poker, where each pattern is one strength."""

    def __init__(self, strength: Callable[[Cards], Strength]) -> None:
        chance = random.Random(0)
        rungs = sorted((strength(p.deal(chance)), p) for p in patterns(joker=False))
        self.strengths = [strength for strength, _ in rungs]
        self._patterns = [pattern for _, pattern in rungs]

    def matchup(self, first: int, second: int, chance: random.Random) -> Matchup | None:
        ours, theirs = self._patterns[first], self._patterns[second]
        if max(Counter(ours.ranks + theirs.ranks).values()) > len(SUITS):
            return None
        for _ in range(MOST_DEALS_TRIED):
            hand = ours.deal(chance)
            if other := theirs.deal_without(hand, chance):
                return hand, other
        return None
