"""The exam of assignment 7-3 asks for the outcome of draw poker from stacked decks."""

import random
from collections.abc import Iterator
from itertools import product

from cardgames.cards import DECK, JOKER, Cards, read_cards
from cardgames.checking.consequences import CardGameExam
from cardgames.functions import call_to
from kata.adapter.call import Call
from kata.exam import Case, Rule, Sweep
from kata.text import _

HAND_SIZE = 5
# Cards that nobody should reach, so that drawing from the wrong place shows.
SPARE_CARDS = 2

DEAL_ORDER = Rule(
    "deal-order",
    _("The first player gets the top five cards, and the second player the next five."),
)
DISCARDS_LEAVE = Rule(
    "discards-leave",
    _("A discarded card is out of the game: it leaves the hand and does not return to the deck."),
)
EXCHANGE = Rule(
    "exchange",
    _("A player keeps the other cards, and draws one for each discard, from none to five."),
)
EXCHANGE_ORDER = Rule(
    "exchange-order",
    _("The first player draws all their new cards before the second player draws any."),
)
DRAW_FROM_TOP = Rule(
    "draw-from-the-top",
    _("New cards come from the top of what is left of the deck, which is not shuffled."),
)
SHOWDOWN = Rule(
    "showdown",
    _("The showdown compares the hands after the exchange, as joker_compare(first, second) does."),
)
GAMES = _("games from stacked decks: every number of discards, with the joker in every place")


def _games() -> Iterator[Call]:
    chance = random.Random(0)
    for first, second in product(range(HAND_SIZE + 1), repeat=2):
        used = 2 * HAND_SIZE + first + second
        for joker_at in (None, *range(used)):
            deck = chance.sample(DECK, used + SPARE_CARDS)
            if joker_at is not None:
                deck[joker_at] = JOKER
            first_discards = chance.sample(deck[:HAND_SIZE], first)
            second_discards = chance.sample(deck[HAND_SIZE : 2 * HAND_SIZE], second)
            yield call_to(
                "draw_poker", (tuple(deck), tuple(first_discards), tuple(second_discards))
            )


def _hands(outcome: str) -> list[Cards]:
    return [read_cards(hand) for hand in outcome.split(" / ")[:2]]


class DrawPoker(CardGameExam):
    def sweeps(self, full: bool) -> list[Sweep]:
        return [self.sweep_of(list(_games()), GAMES)]

    def rule_broken(self, case: Case, actual: str) -> Rule:
        deck, first_discards, second_discards = case.call.arguments
        discards = {*first_discards, *second_discards}
        hands, right_hands = _hands(actual), _hands(case.expected)
        held = {card for hand in hands for card in hand}
        if hands == right_hands:
            return SHOWDOWN
        if not discards:
            return DEAL_ORDER
        if held & discards:
            return DISCARDS_LEAVE
        for hand, right in zip(hands, right_hands, strict=True):
            kept = set(right) & set(deck[: 2 * HAND_SIZE])
            if len(hand) != HAND_SIZE or not kept.issubset(hand):
                return EXCHANGE
        if held == {card for hand in right_hands for card in hand}:
            return EXCHANGE_ORDER
        return DRAW_FROM_TOP

    def suspects(self, case: Case, actual: str) -> list[Rule]:
        """Suspect the deal too, since after a wrong one no exchange can come out right."""
        return [DEAL_ORDER, self.rule_broken(case, actual)]


EXAM = DrawPoker
