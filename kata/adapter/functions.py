"""The adapter's contract: every function, its arguments and its answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kata.adapter.kinds import (
    CARD,
    CARDS,
    FLAG,
    INTEGER,
    RANK,
    SUIT,
    WORDS,
    AnswerKind,
    ArgumentKind,
    BlackjackOutcome,
    Boolean,
    CardList,
    CategoryName,
    Comparison,
    DrawOutcome,
    Number,
    String,
)
from kata.text import Text, _


@dataclass(frozen=True)
class Function:
    parameters: Mapping[str, ArgumentKind]
    answer: AnswerKind
    purpose: Text

    @cached_property
    def kinds(self) -> tuple[ArgumentKind, ...]:
        return tuple(self.parameters.values())

    @cached_property
    def separator(self) -> str:
        return " / " if any(kind.is_list for kind in self.kinds) else " "

    @property
    def compares_hands(self) -> bool:
        """Return whether it takes two hands and says which one wins."""
        return self.kinds == (CARDS, CARDS) and isinstance(self.answer, Comparison)

    def as_given(self, arguments: tuple[Any, ...]) -> list[Any]:
        """With new lists, which the solution is free to change."""
        pairs = zip(self.kinds, arguments, strict=True)
        return [list(argument) if kind.is_list else argument for kind, argument in pairs]

    def replier(self, implementation: Callable[..., object]) -> Callable[..., str]:
        """Takes a call's arguments. Hands have a short cut, since they are asked in thousands."""
        write = self.answer.write
        if self.kinds == (CARDS,):
            return lambda cards: write(implementation(list(cards)))
        if self.kinds == (CARDS, CARDS):
            return lambda a, b: write(implementation(list(a), list(b)))
        return lambda *arguments: write(implementation(*self.as_given(arguments)))


FUNCTIONS = {
    "notation": Function(
        {"suit": SUIT, "rank": RANK},
        String(),
        _('Return the notation of that card: notation("♠", "3") is "3♠".'),
    ),
    "same_suit": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same suit.'),
    ),
    "same_rank": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same rank.'),
    ),
    "hand": Function(
        {"cards": CARDS},
        CategoryName(),
        _('Return the category, as a string such as "high_card" or an enum member so named.'),
    ),
    "compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a is stronger, a negative one if b is, 0 for a draw."),
    ),
    "deck": Function(
        {"joker": FLAG},
        CardList(),
        _('Return a fresh deck, in order. With the joker, ("", "JOKER") comes last.'),
    ),
    "deal": Function(
        {"count": INTEGER, "seed": INTEGER},
        CardList(),
        _("Return `count` cards from 52, shuffled by `seed`. Raise an error for more than 52."),
    ),
    "long_notation": Function(
        {"card": CARD}, String(), _('Return the long notation, such as "10 of hearts" or "joker".')
    ),
    "compact_notation": Function(
        {"cards": CARDS}, String(), _('Return the cards run together, such as "Q♦3♤T♧**".')
    ),
    "joker_hand": Function(
        {"cards": CARDS},
        CategoryName(),
        _('Return the category by the house rules. The joker is ("", "JOKER").'),
    ),
    "joker_compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a wins by the house rules, a negative one if b does."),
    ),
    "draw_poker": Function(
        {"deck": CARDS, "first_discards": CARDS, "second_discards": CARDS},
        DrawOutcome(),
        _("Play from the top of the deck. Return both final hands, and their joker_compare."),
    ),
    "blackjack_score": Function({"cards": CARDS}, Number(), _("Return the score of the cards.")),
    "blackjack": Function(
        {"deck": CARDS, "choices": WORDS, "players": INTEGER},
        BlackjackOutcome(),
        _("Play from the top of the deck. Return each player's result, and the dealer's cards."),
    ),
}
