"""The exam of assignment 6-1 asks for fresh decks, notations and fair deals."""

from collections.abc import Iterator, Mapping

from cardgames.assignments.s6_1_the_deck import fairness
from cardgames.cards import DECK, JOKER
from cardgames.checking.consequences import CardGameExam
from cardgames.checking.exam import JointMistake
from cardgames.functions import call_to
from cardgames.kinds import Deal
from kata.adapter.call import Call
from kata.adapter.kinds import NOTHING, Outcome
from kata.exam import Case, Rule, Sweep
from kata.text import _
from stages.s6_1_the_deck import JOKER as WORKED_JOKER
from stages.s6_1_the_deck import Card, long_notation

RULES = {
    "deck": Rule(
        "fresh-deck", _("A fresh deck runs ♥ ♦ ♣ ♠, each from 2 to A, and the joker comes last.")
    ),
    "long_notation": Rule(
        "long-notation", _('The long notation is like "10 of hearts" or "ハートの10".')
    ),
    "compact_notation": Rule(
        "compact-notation",
        _(
            "The compact notation runs cards together, with T for ten, ♤ and ♧ for the black"
            " suits, and ** for the joker."
        ),
    ),
    "deal": Rule(
        "deal", _("Dealing gives as many different cards as were asked for, from the 52.")
    ),
}
SAME_SEED = _(
    "The same seed deals the same cards: the answer may not vary between runs, or between calls."
)
FAIR_SHUFFLE = Rule(
    "fair-shuffle",
    _(
        "Shuffle the whole deck, so that every order is equally likely, and then deal. Swapping"
        " each position with any position is the classic way to get this wrong."
    ),
)


class TheDeck(CardGameExam):
    """Any fair shuffle is right, so deals are judged by what they have in common."""

    def sweeps(self, full: bool) -> list[Sweep]:
        calls = [call_to("deck", (False,)), call_to("deck", (True,))]
        for card in (*DECK, JOKER):
            calls += [call_to("long_notation", (card,)), call_to("compact_notation", ((card,),))]
        calls += [call_to("compact_notation", (DECK[i : i + 5],)) for i in range(len(DECK) - 5)]
        deals = [call_to("deal", (count, seed)) for count in range(1, 55) for seed in (0, 1)] * 2
        shuffles = [call for size in fairness.SIZES for call in _shuffles(size)]
        return [
            self.sweep_of(calls, _("both decks, and every card's notations")),
            self.sweep_of(deals, _("every size of deal, twice a seed")),
            self.sweep_of(shuffles, _("shuffles on fixed seeds, for bias")),
        ]

    def probes(self) -> Iterator[Case]:
        """Leave out the shuffles: no single one is wrong, so they suggest no test."""
        *others, _shuffles = self.sweeps(full=False)
        return (case for sweep in others for case in sweep.cases())

    def worked_case(self, call: Call) -> Case:
        if call.name == "deal":
            too_many = call.arguments[0] > len(DECK)
            return Case(call, Outcome.AN_ERROR if too_many else Deal.DIFFERENT_CARDS)
        case = super().worked_case(call)
        if call.name == "long_notation":
            (card,) = call.arguments
            english = long_notation(WORKED_JOKER if card == JOKER else Card(*card), "en")
            return case._replace(also_accepted=english)
        return case

    def is_right(self, case: Case, actual: str) -> bool:
        if case.expected is Deal.DIFFERENT_CARDS:
            return _is_a_deal(case, actual)
        return super().is_right(case, actual)

    def rule_broken(self, case: Case, actual: str) -> Rule:
        if case.expected is Outcome.AN_ERROR:
            return Rule("deal-limit", _("Dealing more than the deck holds raises an error."))
        if case.expected is Deal.DIFFERENT_CARDS and _is_a_deal(case, actual):
            return Rule("same-seed", SAME_SEED)
        return RULES[case.call.name]

    def joint_mistakes(self, free_answers: Mapping[Call, str]) -> Iterator[JointMistake]:
        """Look for bias in `free_answers`, the answers to calls that have many right ones."""
        for size in fairness.SIZES:
            calls = _shuffles(size)
            if not all(call in free_answers for call in calls):
                return
            if bias := fairness.bias_in([free_answers[call].split() for call in calls]):
                case = Case(calls[0], Deal.A_FAIR_SHUFFLE)
                yield JointMistake(FAIR_SHUFFLE, case, Deal.A_BIASED_SHUFFLE, *bias)
                return


def _shuffles(size: int) -> list[Call]:
    return [call_to("deal", (size, seed)) for seed in fairness.SEEDS]


def _is_a_deal(case: Case, actual: str) -> bool:
    """Say whether the answer has as many different cards as were asked for.

    Two words are not among the 52: `JOKER[1]`, which is how an answer spells the joker, and
    `NOTHING`, the dash that stands for an empty list.
    """
    cards = actual.split()
    count: int = case.call.arguments[0]
    return len(cards) == len(set(cards) - {JOKER[1], NOTHING}) == count


EXAM = TheDeck
