"""Step definitions. The plugin loads every module here."""

import re
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from pytest_bdd import parsers, step

from kata.cards import Card, Cards, read_cards, show
from kata.errors import KataError
from kata.text import Text

P = ParamSpec("P")
T = TypeVar("T")

# Every step's, to suggest in place of one that is nearly right.
WORDINGS: list[str] = []

NOT_ONE_CARD = Text("'{typed}' is not one card.", "「{typed}」は1枚のカードではありません。")
TWICE = Text(
    "{card} appears twice, and a deck holds it once.",
    "{card} が2回出てきます。デッキに同じカードは1枚しかありません。",
)


def phrase(
    en: str, ja: str, gives: str | None = None
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """One step in both languages. `{name}` is an argument; `gives` names the returned fixture."""
    WORDINGS.extend(re.sub(r"\{\w+\}", "...", wording) for wording in (en, ja))
    return step(_EitherLanguage(en, ja), target_fixture=gives)


class _EitherLanguage(parsers.StepParser):
    """One parser, not two: pytest-bdd looks through every definition for every step."""

    def __init__(self, en: str, ja: str) -> None:
        self.name = en
        # Japanese is written with or without spaces.
        self._patterns = re.compile(_pattern(en, r"\s+")), re.compile(_pattern(ja, r"\s*"))

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        match = self._patterns[0].fullmatch(name) or self._patterns[1].fullmatch(name)
        return match.groupdict() if match else None

    def is_matching(self, name: str) -> bool:
        return self.parse_arguments(name) is not None


def _pattern(wording: str, space: str) -> str:
    return re.sub(r"\{(\w+)\}", r"(?P<\1>.+?)", wording).replace(" ", space) + "[.。]?"


def one_card(typed: str) -> Card:
    cards = read_cards(typed)
    if len(cards) != 1:
        raise KataError(NOT_ONE_CARD.format(typed=typed))
    return cards[0]


def from_one_deck(cards: Cards) -> Cards:
    """The adapter is promised legal hands, so an illegal one is the scenario's mistake."""
    for card in cards:
        if cards.count(card) > 1:
            raise KataError(TWICE.format(card=show([card])))
    return cards
