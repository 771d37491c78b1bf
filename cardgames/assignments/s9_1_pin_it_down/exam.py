"""The exam of assignment 9-1 asks for the inherited code's categories and winners, quirks and all.

The inherited code has no design to lean on, so all that is known of it comes through its adapter.
"""

from collections.abc import Iterable
from functools import cached_property, cmp_to_key
from itertools import chain, combinations

from cardgames.assignments.s4_1_three_card_categories.exam import ThreeCardCategories
from cardgames.calls import compares_hands
from cardgames.cards import DECK, Cards, read_cards
from cardgames.course import CourseAssignment
from cardgames.functions import call_to
from cardgames.poker.comparing import KICKER, StandardComparisonExam
from cardgames.poker.dealing import HandLadder, Pattern, Strength
from kata.adapter.call import Call
from kata.exam import Case, Rule, Sweep
from kata.text import _

WRAPS = Rule("wraps-round", _("In the inherited code, 2-A-K is a straight, and the weakest one."))


def _wraps(hand: Cards) -> bool:
    return {rank for _suit, rank in hand} == {"2", "A", "K"}


class HouseCategories(ThreeCardCategories):
    function = "house_hand"


class HouseExam(StandardComparisonExam):
    """An exam on the whole of the inherited game, as one assignment's worked solution plays it."""

    function = "house_compare"
    size = 3
    is_extended_later = stands_alone = True
    category_order = _(
        "The higher category wins: three of a kind, straight flush, flush, straight, pair,"
        " high card."
    )
    odd_card = _("In the inherited code, the lower odd card wins between equal pairs.")

    def __init__(self, assignment: CourseAssignment) -> None:
        super().__init__(assignment)
        self._categories = HouseCategories(assignment)

    @cached_property
    def _strengths(self) -> dict[Pattern, Strength]:
        """Sort one hand of each pattern by the worked solution. No two patterns draw."""
        hands = {Pattern.of(hand): hand for hand in combinations(DECK, self.size)}
        ordered = sorted(hands.values(), key=cmp_to_key(self.worked.house_compare))
        names = [self.worked.house_hand(hand) for hand in ordered]
        return {Pattern.of(hand): (names.index(names[n]), n) for n, hand in enumerate(ordered)}

    @cached_property
    def _ladder(self) -> HandLadder:
        return HandLadder(combinations(DECK, self.size), self.strength)

    def strength(self, cards: Cards) -> Strength:
        return self._strengths[Pattern.of(cards)]

    def ladder(self) -> HandLadder:
        return self._ladder

    def sweeps(self, full: bool) -> list[Sweep]:
        matchups = self.every_pair() if full else self.nearby(repeats=3, sample=16)
        return [*self._categories.sweeps(full), matchups]

    def probes(self) -> Iterable[Case]:
        return chain(self._categories.probes(), super().probes())

    def case(self, call: Call) -> Case:
        return self.worked_case(call)

    def hallmark(self) -> Case:
        return self.case(call_to("house_hand", (read_cards("2♠ 4♠ 7♠"),)))

    def parents_answer(self, case: Case) -> str | None:
        return None

    def rule_broken(self, case: Case, actual: str) -> Rule:
        if compares_hands(case.call):
            return super().rule_broken(case, actual)
        is_about_the_wrap = _wraps(*case.call.arguments) and "straight" not in actual
        return WRAPS if is_about_the_wrap else self._categories.rule_broken(case, actual)

    def deciding_rule(self, first: Cards, second: Cards) -> Rule:
        rule = super().deciding_rule(first, second)
        if rule.id not in ("draw", "category-order") and (_wraps(first) or _wraps(second)):
            return WRAPS
        return rule._replace(text=self.odd_card) if rule.text == KICKER else rule


EXAM = HouseExam
