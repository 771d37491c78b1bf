"""The parts that the poker assignments build their named mistakes from."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from cardgames.cards import RANKS, Cards
from cardgames.course.mistakes import WrongAnswer
from kata.text import _

# The gentle nudges that several mistakes share. Each is a question to ask of any list.
EVERY_ANSWER = _("Does every possible answer appear in your list?")
ODD_RANKS = _("Are all thirteen ranks alike, or are some written differently?")
NEAR_MISS = _("Have you a hand that only just misses a rule?")
ENDS = _("What happens at the two ends of the ranks?")
CARD_ORDER = _("Do your examples all list their cards in the same way?")
TWO_RULES = _("Can one hand fit two rules at once?")
CATEGORY_ORDER = _("Would your list notice if two categories changed places?")
WHAT_DECIDES = _("Does the winner in your examples win for one reason only?")
CLOSE_CALL = _("How close can two hands be?")
JOKERS_CHOICE = _("What else can the joker become?")


ACE_HIGH = {rank: value for value, rank in enumerate((*RANKS[1:], "A"), start=2)}
STRAIGHTS = ("straight", "straight_flush")
STRAIGHT_MISSED = {"straight": "high_card", "straight_flush": "flush"}
STRAIGHT_IMAGINED = {"high_card": "straight", "flush": "straight_flush"}


def as_given(cards: Cards) -> list[int]:
    """Return the cards' values in the order given, with the ace high."""
    return [ACE_HIGH[rank] for _, rank in cards]


def values(cards: Cards) -> list[int]:
    """Return the cards' values, larger groups first and then higher cards. The ace is high."""
    held = as_given(cards)
    return sorted(held, key=lambda value: (held.count(value), value), reverse=True)


def highest_first(cards: Cards) -> list[int]:
    return sorted(as_given(cards), reverse=True)


def has_ranks(cards: Cards, *any_of: str) -> bool:
    return sorted(rank for _, rank in cards) in [sorted(ranks.split()) for ranks in any_of]


def sign(a: Any, b: Any) -> int:
    return int(a > b) - int(a < b)


@dataclass(frozen=True)
class Game:
    """Makes wrong answers for hands of one size, and leaves the smaller games as they are."""

    size: int
    hand: str = "hand"
    compare: str = "compare"

    def category(self, worked: ModuleType, cards: Cards) -> str:
        return str(getattr(worked, self.hand)(cards).name).lower()

    def renaming(
        self, names: dict[str, str], when: Callable[[Cards], bool] = lambda cards: True
    ) -> WrongAnswer:
        """Take some categories for others, in the hands that `when` picks."""

        def hand(worked: ModuleType, cards: Cards) -> str:
            right = self.category(worked, cards)
            spoilt = right in names and len(cards) == self.size and when(cards)
            return names[right] if spoilt else right

        return hand

    def missing_the_straight(self, *any_of: str) -> WrongAnswer:
        return self.renaming(STRAIGHT_MISSED, when=lambda cards: has_ranks(cards, *any_of))

    def imagining_a_straight(self, *any_of: str) -> WrongAnswer:
        return self.renaming(STRAIGHT_IMAGINED, when=lambda cards: has_ranks(cards, *any_of))

    def misplacing(self, moved: str, past: Collection[str]) -> WrongAnswer:
        """Put one category on the wrong side of some others."""
        upsets = [{moved, other} for other in past]

        def compare(worked: ModuleType, a: Cards, b: Cards) -> int:
            right: int = getattr(worked, self.compare)(a, b)
            categories = {self.category(worked, a), self.category(worked, b)}
            return -right if len(a) == self.size and categories in upsets else right

        return compare

    def breaking_ties(self, within: Collection[str], by: Callable[[Cards], Any]) -> WrongAnswer:
        """Compare two hands of one of these categories by a wrong key."""

        def compare(worked: ModuleType, a: Cards, b: Cards) -> int:
            first = self.category(worked, a)
            if len(a) == self.size and first in within and first == self.category(worked, b):
                return sign(by(a), by(b))
            return int(getattr(worked, self.compare)(a, b))

        return compare

    def letting_suits_decide(self, worked: ModuleType, a: Cards, b: Cards) -> int:
        right: int = worked.compare(a, b)
        return sign(sorted(a), sorted(b)) if right == 0 and len(a) == self.size else right


TWO_CARDS, THREE_CARDS, FIVE_CARDS = Game(2), Game(3), Game(5)
JOKER_POKER = Game(5, "joker_hand", "joker_compare")
