"""The exam of assignment 1-1 asks for the notation of every card."""

from cardgames.cards import DECK, SUITS, with_suit_symbols
from cardgames.checking.exam import CourseExam
from cardgames.functions import call_to
from kata.exam import Case, Rule, Sweep
from kata.text import _

CALLS = [call_to("notation", card) for card in DECK]

ORDER = Rule("notation", _("A card's notation is its rank, then its suit."))
SYMBOLS = Rule("suit-symbols", _("A notation writes the suit as one of the symbols ♠ ♥ ♣ ♦."))
AS_MADE = Rule(
    "notation",
    _("A card's notation is the very rank and suit that it was made from, and nothing else."),
)


class Notation(CourseExam):
    is_about_spelling = True

    def sweeps(self, full: bool) -> list[Sweep]:
        return [self.sweep_of(CALLS, _("every card"))]

    def rule_broken(self, case: Case, actual: str) -> Rule:
        suit, rank = case.call.arguments
        if actual == case.expected:  # The audit asks which rule gives the right answer.
            return ORDER
        if not actual.startswith(rank):
            return ORDER if actual.startswith(suit) or actual.endswith(rank) else AS_MADE
        names_another_suit = (set(SUITS) - {suit}) & set(with_suit_symbols(actual))
        return AS_MADE if actual == rank or suit in actual or names_another_suit else SYMBOLS


EXAM = Notation
