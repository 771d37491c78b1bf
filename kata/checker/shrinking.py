"""Measures how simple an example is, and finds simpler ones near it."""

from collections.abc import Callable, Iterator
from itertools import chain, combinations, islice, permutations, product

from cardgames.cards import DECK, JOKER, RANKS, SUITS, Card, Cards
from kata.adapter.call import FUNCTIONS, Call
from kata.adapter.kinds import CARD, CARDS, SUIT, CategoryName, Comparison, Number

# The ace and the joker are special cases, so an example without them is simpler.
_WEIGHT = {rank: weight for weight, rank in enumerate((*RANKS[1:], "A", JOKER[1]))}
_RANK_POSITION = {rank: position for position, rank in enumerate((*RANKS, JOKER[1]))}
_SUIT_POSITION = {suit: position for position, suit in enumerate((*SUITS, JOKER[0]))}

Hands = tuple[Cards, ...]
Complexity = tuple[int, int, int, list[int], list[int]]


def complexity(call: Call) -> Complexity:
    """Return a sort key: fewer cards, lower ranks, no needless flush, then the tidiest order."""
    hands = cards_in(call)
    cards = list(chain(*hands))
    return (
        len(cards),
        sum([_WEIGHT[rank] for _, rank in cards]),
        sum([len({suit for suit, _ in hand}) == 1 for hand in hands]),
        [_RANK_POSITION[rank] for _, rank in cards],
        [_SUIT_POSITION[suit] for suit, _ in cards],
    )


def simpler_calls(call: Call) -> list[Call]:
    """Return the legal calls that are one change from this one and simpler, simplest first."""
    nearby, limit = nearby_calls(call), complexity(call)
    return sorted((other for other in nearby if complexity(other) < limit), key=complexity)


def nearby_calls(call: Call) -> set[Call]:
    """Return the legal calls that are one change of cards from this one."""
    if not _takes_only_hands(call):
        return set()
    return {Call(call.function, hands) for hands in _nearby(call.arguments) if _legal(hands)}


def reorderings(call: Call) -> Iterator[Call]:
    """Yield the same call with its cards in other orders."""
    if _takes_only_hands(call):
        for hands in islice(product(*map(permutations, call.arguments)), 1, 240):
            yield Call(call.function, hands)


def _takes_only_hands(call: Call) -> bool:
    """Return whether its cards are hands, and not a deck or a row whose order is the point."""
    function = FUNCTIONS[call.function]
    return isinstance(function.answer, CategoryName | Comparison | Number)


def cards_in(call: Call) -> Hands:
    """Return each group of cards among the call's arguments."""
    kinds = FUNCTIONS[call.function].kinds
    if kinds[0] is SUIT:
        return ((call.arguments,),)
    pairs = zip(kinds, call.arguments, strict=True)
    return tuple(
        (value,) if kind is CARD else value for kind, value in pairs if kind in (CARD, CARDS)
    )


def _legal(hands: Hands) -> bool:
    cards = list(chain(*hands))
    return len(set(cards)) == len(cards)


def _nearby(hands: Hands) -> Iterator[Hands]:
    yield hands[::-1]
    yield tuple(tuple(sorted(hand, key=lambda card: _RANK_POSITION[card[1]])) for hand in hands)
    for held, other in product(chain(*hands), DECK):
        yield _each(hands, _swapping(held, other))
    for a, b in combinations([card for card in chain(*hands) if card != JOKER], 2):
        yield _each(hands, _trading_suits(a, b))
    changes = [
        *(_swapping_names(a, b) for names in (SUITS, RANKS) for a, b in combinations(names, 2)),
        *(_lowering(steps) for steps in range(1, len(RANKS))),
    ]
    for change in changes:
        yield _each(hands, change)
        for index in range(len(hands)):
            yield (*hands[:index], *_each(hands[index : index + 1], change), *hands[index + 1 :])


def _each(hands: Hands, change: Callable[[Card], Card]) -> Hands:
    return tuple(tuple(map(change, hand)) for hand in hands)


def _swapping(a: Card, b: Card) -> Callable[[Card], Card]:
    return lambda card: {a: b, b: a}.get(card, card)


def _trading_suits(a: Card, b: Card) -> Callable[[Card], Card]:
    return lambda card: {a: (b[0], a[1]), b: (a[0], b[1])}.get(card, card)


def _swapping_names(a: str, b: str) -> Callable[[Card], Card]:
    other = {a: b, b: a}
    return lambda card: (other.get(card[0], card[0]), other.get(card[1], card[1]))


def _lowering(steps: int) -> Callable[[Card], Card]:
    return lambda card: card if card == JOKER else (card[0], RANKS[RANKS.index(card[1]) - steps])
