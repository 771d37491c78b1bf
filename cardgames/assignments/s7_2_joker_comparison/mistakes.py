"""The named wrong solutions of assignment 7-2, each with the example that exposes it."""

from collections.abc import Callable
from types import ModuleType

from cardgames.cards import JOKER, RANKS, Cards
from cardgames.course.mistakes import MistakeEntry, WrongAnswer, hands
from cardgames.poker.mistakes import CLOSE_CALL, ENDS, JOKER_POKER, WHAT_DECIDES, sign, values
from kata.text import _


def _ranking(
    within: tuple[str, ...], key: Callable[[int, int], tuple[int, int]], suits: str = "♣♦♥♠"
) -> WrongAnswer:
    """Break ties by the best card by `key(rank, suit)`. The joker still loses."""

    def strength(cards: Cards) -> tuple[int, ...]:
        if JOKER in cards:
            return ()
        return max(key(RANKS.index(rank), suits.index(suit)) for suit, rank in cards)

    return JOKER_POKER.breaking_ties(within, by=strength)


def _joker_always_loses(worked: ModuleType, a: Cards, b: Cards) -> int:
    return sign(JOKER in b, JOKER in a) or worked.joker_compare(a, b)


def _joker_wins_ties(worked: ModuleType, a: Cards, b: Cards) -> int:
    right: int = worked.joker_compare(a, b)
    return -right if JOKER in (*a, *b) and worked.joker_hand(a) == worked.joker_hand(b) else right


def _kickers_count(worked: ModuleType, a: Cards, b: Cards) -> int:
    right: int = worked.joker_compare(a, b)
    pairs = all(JOKER_POKER.category(worked, each) == "pair" for each in (a, b))
    if pairs and JOKER not in (*a, *b) and values(a)[0] == values(b)[0]:
        ace_low = [sorted((RANKS.index(card[1]) for card in each), reverse=True) for each in (a, b)]
        return sign(*ace_low) or right
    return right


MISTAKES = [
    MistakeEntry(
        "joker-wins-ties",
        _("the joker wins within a category"),
        "joker_compare",
        _joker_wins_ties,
        hands("3♠ joker 4♥ 5♠ 9♠ vs 2♠ 2♥ 3♥ 4♠ 5♥"),
        _("Does every rule of the task have an example?"),
        _("Let the joker meet a hand of its own category."),
    ),
    MistakeEntry(
        "joker-always-loses",
        _("the joker loses even with the higher category"),
        "joker_compare",
        _joker_always_loses,
        hands("2♠ joker 3♠ 4♠ 7♥ vs 2♥ 3♥ 4♥ 5♥ 7♠"),
        _("When two rules disagree, which comes first?"),
        _("Give the joker to the hand with the higher category."),
    ),
    MistakeEntry(
        "ace-still-strongest",
        _("the ace taken for the strongest card"),
        "joker_compare",
        _ranking(("high_card",), key=lambda rank, suit: (rank or len(RANKS), suit)),
        hands("A♠ 2♠ 3♠ 4♠ 6♥ vs 2♥ 3♥ 4♥ 5♥ 7♠"),
        ENDS,
        _("Between two high cards, give one an ace."),
    ),
    MistakeEntry(
        "clubs-above-diamonds",
        _("clubs placed above diamonds"),
        "joker_compare",
        _ranking(("high_card", "straight"), key=lambda rank, suit: (rank, suit), suits="♦♣♥♠"),
        hands("2♠ 3♠ 4♠ 5♠ 7♦ vs 2♥ 3♥ 4♥ 5♥ 7♣"),
        CLOSE_CALL,
        _("Between two high cards, let the two weakest suits decide."),
    ),
    MistakeEntry(
        "flush-by-rank-first",
        _("flushes compared by rank before suit"),
        "joker_compare",
        _ranking(("flush", "straight_flush"), key=lambda rank, suit: (rank, suit)),
        hands("2♠ 3♠ 4♠ 5♠ 7♠ vs 2♥ 3♥ 4♥ 5♥ 8♥"),
        WHAT_DECIDES,
        _("Between two flushes, give the weaker suit the higher card."),
    ),
    MistakeEntry(
        "kickers-still-count",
        _("equal pairs decided by the other cards"),
        "joker_compare",
        _kickers_count,
        hands("2♠ 2♣ 3♠ 4♠ 5♠ vs 2♥ 2♦ 3♥ 4♥ 6♥"),
        WHAT_DECIDES,
        _("Between equal pairs, give the weaker suit the higher other cards."),
    ),
]
