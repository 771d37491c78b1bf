"""The named wrong solutions of assignment 3-1, each with the example that exposes it."""

from types import ModuleType

from cardgames.cards import Cards
from cardgames.course.mistakes import MistakeEntry, hands
from cardgames.poker.mistakes import (
    CATEGORY_ORDER,
    EVERY_ANSWER,
    TWO_CARDS,
    WHAT_DECIDES,
    as_given,
    sign,
)
from kata.text import _


def _highest_card_first(worked: ModuleType, a: Cards, b: Cards) -> int:
    right: int = worked.compare(a, b)
    return right and (sign(max(as_given(a)), max(as_given(b))) or right)


MISTAKES = [
    MistakeEntry(
        "straight-above-pair",
        _("a straight placed above a pair"),
        "compare",
        TWO_CARDS.misplacing("straight", past=["pair"]),
        hands("2♠ 2♥ vs 2♣ 3♠"),
        CATEGORY_ORDER,
        _("Let a pair meet a straight."),
    ),
    MistakeEntry(
        "flush-above-pair",
        _("a flush placed above a pair"),
        "compare",
        TWO_CARDS.misplacing("flush", past=["straight", "pair"]),
        hands("2♠ 2♥ vs 2♣ 4♣"),
        CATEGORY_ORDER,
        _("A flush is weaker here than in the poker that you know."),
    ),
    MistakeEntry(
        "pair-above-straight-flush",
        _("a pair placed above a straight flush"),
        "compare",
        TWO_CARDS.misplacing("pair", past=["straight_flush"]),
        hands("2♠ 2♥ vs 2♣ 3♣"),
        CATEGORY_ORDER,
        _("Let the two strongest categories meet."),
    ),
    MistakeEntry(
        "sign-reversed",
        _("the sign reversed throughout"),
        "compare",
        lambda worked, a, b: worked.compare(b, a),
        hands("2♠ 2♥ vs 2♣ 4♦"),
        EVERY_ANSWER,
        _("Any two hands of different categories will do."),
    ),
    MistakeEntry(
        "second-never-wins",
        _("the second hand never wins"),
        "compare",
        lambda worked, a, b: max(worked.compare(a, b), 0),
        hands("2♣ 4♦ vs 2♠ 2♥"),
        EVERY_ANSWER,
        _("Swap the two hands of one of your examples."),
    ),
    MistakeEntry(
        "ranks-before-category",
        _("the highest card compared before the category"),
        "compare",
        _highest_card_first,
        hands("2♠ 2♥ vs 2♣ 4♦"),
        WHAT_DECIDES,
        _("Give the weaker category the higher cards."),
    ),
]
