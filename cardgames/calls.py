"""An adapter function on cards: how simple a call to it is, and which calls are near it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from html import escape
from itertools import chain, combinations, islice, permutations, product
from pathlib import Path
from typing import Any

from cardgames.advice import advice_for
from cardgames.cards import DECK, JOKER, RANKS, SUITS, Card, Cards
from cardgames.drawing import CSS, draw_hands
from cardgames.kinds import CARD, CARDS, SUIT, CategoryName, Comparison
from kata.adapter.call import Arguments, Call, Complexity, Function
from kata.adapter.kinds import Number
from kata.text import Language, Text, _

# Two decks for `dealt_from`. In the first, equal suits and equal ranks are one object, as
# the literals of a test are. In the second, each card has strings of its own, as if read from a
# file. Only `is` can tell the two apart, and pickling keeps the difference.
SHARED_STRINGS = {card: card for card in DECK}
SEPARATE_STRINGS = {(s, r): (s.encode().decode(), r.encode().decode()) for s, r in DECK}

# The ace and the joker are special cases, so an example without them is simpler.
_WEIGHT = {rank: weight for weight, rank in enumerate((*RANKS[1:], "A", JOKER[1]))}
_RANK_POSITION = {rank: position for position, rank in enumerate((*RANKS, JOKER[1]))}
_SUIT_POSITION = {suit: position for position, suit in enumerate((*SUITS, JOKER[0]))}

Hands = tuple[Cards, ...]


class CardFunction(Function):
    """An adapter function of a card game."""

    css = CSS

    @cached_property
    def _takes_only_lists_of_cards(self) -> bool:
        return all(kind == CARDS for kind in self.kinds)

    def complexity(self, arguments: Arguments) -> Complexity:
        """Put first: fewer cards, lower ranks, no needless flush, then the tidiest order."""
        hands = arguments if self._takes_only_lists_of_cards else cards_in(Call(self, arguments))
        cards = list(chain(*hands))
        return (
            len(cards),
            sum([_WEIGHT[rank] for _, rank in cards]),
            sum([len({suit for suit, _ in hand}) == 1 for hand in hands]),
            [_RANK_POSITION[rank] for _, rank in cards],
            [_SUIT_POSITION[suit] for suit, _ in cards],
        )

    def nearby(self, arguments: Arguments) -> Iterator[Hands]:
        """Yield the legal hands that are one change of cards from these."""
        if _takes_only_hands(self):
            yield from filter(_legal, _nearby(arguments))

    def advice_for(self, error: BaseException, folder: Path) -> Text | None:
        return advice_for(error, folder)

    def draw(self, arguments: Arguments, language: Language) -> str:
        """Draw the cards, and spell the call out unless they alone show what is asked."""
        call = Call(self, arguments)
        if compares_hands(call):
            return draw_hands(cards_in(call), between=_("vs")[language])
        caption = "" if self.name.endswith("hand") else f" <code>{escape(str(call))}</code>"
        return draw_hands(cards_in(call), between="") + caption

    def replier(self, implementation: Callable[..., object]) -> Callable[..., str]:
        write = self.answer.write
        # Hands are asked about by the hundred thousand, so they skip the general case.
        if self.kinds == (CARDS,):
            return lambda cards: write(implementation(list(cards)))
        if self.kinds == (CARDS, CARDS):
            return lambda a, b: write(implementation(list(a), list(b)))
        return super().replier(implementation)


def compares_hands(call: Call) -> bool:
    """Return whether the call asks which of two hands wins."""
    return isinstance(call.answer_kind, Comparison)


def reorderings(call: Call) -> Iterator[Call]:
    """Yield the same call with its cards in other orders."""
    if _takes_only_hands(call.function):
        for hands in islice(product(*map(permutations, call.arguments)), 1, 240):
            yield Call(call.function, hands)


def dealt_from(deck: Mapping[Card, Card], call: Call) -> Call:
    """Return an equal call, whose cards are this deck's objects."""

    def dealt(value: Any) -> Any:
        is_nested = isinstance(value, tuple)
        return tuple([deck.get(part) or dealt(part) for part in value]) if is_nested else value

    return Call(call.function, dealt(call.arguments))


def _takes_only_hands(function: Function) -> bool:
    """Return whether its cards are hands, and not a deck or a row whose order is the point."""
    return isinstance(function.answer, CategoryName | Comparison | Number)


def cards_in(call: Call) -> Hands:
    """Return each group of cards among the call's arguments."""
    kinds = call.function.kinds
    if kinds[0] == SUIT:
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
    return tuple([tuple(map(change, hand)) for hand in hands])


def _swapping(a: Card, b: Card) -> Callable[[Card], Card]:
    other = {a: b, b: a}
    return lambda card: other.get(card, card)


def _trading_suits(a: Card, b: Card) -> Callable[[Card], Card]:
    traded = {a: (b[0], a[1]), b: (a[0], b[1])}
    return lambda card: traded.get(card, card)


def _swapping_names(a: str, b: str) -> Callable[[Card], Card]:
    other = {a: b, b: a}
    return lambda card: (other.get(card[0], card[0]), other.get(card[1], card[1]))


def _lowering(steps: int) -> Callable[[Card], Card]:
    return lambda card: card if card == JOKER else (card[0], RANKS[RANKS.index(card[1]) - steps])
