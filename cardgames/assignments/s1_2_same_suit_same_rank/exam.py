"""The exam of assignment 1-2 asks whether every two cards share a suit, and a rank."""

from collections.abc import Iterable
from itertools import permutations

from cardgames.cards import DECK
from cardgames.checking.consequences import CardGameExam
from cardgames.functions import call_to
from kata.exam import Case, Rule, Sweep
from kata.text import _

RULES = {
    "same_suit": Rule(
        "same-suit", _("Two cards have the same suit when their suits match, whatever their ranks.")
    ),
    "same_rank": Rule(
        "same-rank", _("Two cards have the same rank when their ranks match, whatever their suits.")
    ),
}


class SameSuitSameRank(CardGameExam):
    def sweeps(self, full: bool) -> list[Sweep]:
        calls = [call_to(function, pair) for pair in permutations(DECK, 2) for function in RULES]
        description = _("both questions about every two cards")
        return [self.sweep_of(calls, description)]

    def probes(self) -> Iterable[Case]:
        """Put every card beside one of its suit, one of its rank, and one of neither."""
        pairs = [(DECK[i - step], DECK[i]) for i in range(len(DECK)) for step in (1, 4, 5)]
        return [self.worked_case(call_to(function, pair)) for pair in pairs for function in RULES]

    def rule_broken(self, case: Case, actual: str) -> Rule:
        return RULES[case.call.name]


EXAM = SameSuitSameRank
