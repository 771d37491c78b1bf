"""The named wrong solutions of assignment 8-2, each with the example that exposes it."""

from collections.abc import Iterable
from types import ModuleType

from cardgames.cards import Card, Cards
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import CARD_ORDER
from kata.text import _
from stages.s8_2_soft_aces.hand import ACE_BONUS, BEST_SCORE, POINTS


def _low(cards: Cards) -> int:
    return sum(POINTS[rank] for suit, rank in cards)


def _aces(cards: Cards) -> int:
    return [rank for suit, rank in cards].count("A")


def _deciding_each_in_turn(cards: Iterable[Card]) -> int:
    total = 0
    for _suit, rank in cards:
        total += 11 if rank == "A" and total + 11 <= BEST_SCORE else POINTS[rank]
    return total


def _all_aces_alike(worked: ModuleType, cards: Cards) -> int:
    high = _low(cards) + ACE_BONUS * _aces(cards)
    return high if high <= BEST_SCORE else _low(cards)


def _below_21(worked: ModuleType, cards: Cards) -> int:
    right: int = worked.blackjack_score(cards)
    return _low(cards) if right == BEST_SCORE else right


def _bust_keeps_eleven(worked: ModuleType, cards: Cards) -> int:
    right: int = worked.blackjack_score(cards)
    return right + ACE_BONUS * _aces(cards) if right > BEST_SCORE else right


MISTAKES = [
    MistakeEntry(
        "ace-always-eleven",
        _("an ace always scores 11"),
        "blackjack_score",
        lambda worked, cards: _low(cards) + ACE_BONUS * _aces(cards),
        hands("A♠ A♥"),
        _("Does your list show both sides of the new rule?"),
        _("Try a hand that an ace at 11 would bust."),
    ),
    MistakeEntry(
        "ace-fixed-when-drawn",
        _("an ace's score fixed when it is drawn"),
        "blackjack_score",
        lambda worked, cards: _deciding_each_in_turn(cards),
        hands("A♠ 2♠ 9♠"),
        CARD_ORDER,
        _("Let an ace fit as 11 until a later card arrives."),
    ),
    MistakeEntry(
        "aces-last-one-by-one",
        _("the aces added last, each as 11 if it fits"),
        "blackjack_score",
        lambda worked, cards: _deciding_each_in_turn(
            sorted(cards, key=lambda card: card[1] == "A")
        ),
        hands("A♠ A♥ 10♠"),
        _("How many aces can one hand hold?"),
        _("Let one ace reach 21 exactly, with another still to count."),
    ),
    MistakeEntry(
        "all-aces-alike",
        _("the aces all score 1 or all score 11"),
        "blackjack_score",
        _all_aces_alike,
        hands("A♠ A♥"),
        _("How many aces can one hand hold?"),
        _("Two aces in one hand need not score the same."),
    ),
    MistakeEntry(
        "twenty-one-is-too-much",
        _("an ace scores 11 only below 21"),
        "blackjack_score",
        _below_21,
        hands("A♠ 10♠"),
        _("Have you an example exactly on the limit?"),
        _("Let an ace at 11 only just fit."),
    ),
    MistakeEntry(
        "bust-keeps-eleven",
        _("an ace scores 11 in a bust hand"),
        "blackjack_score",
        _bust_keeps_eleven,
        hands("A♠ 2♠ 9♠ 10♠"),
        _("What if neither choice is any good?"),
        _("Try a hand that is bust whatever its ace scores."),
    ),
]
