"""What the comparisons of two, three and five cards share."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from kata.adapter.call import Call
from kata.cards import DECK, Cards
from kata.checker.exam import Case, Rule, Sweep
from kata.games.poker.comparing import ComparisonExam, outcome
from kata.games.poker.matchups import HandLadder, Ladder, Strength
from kata.games.poker.patterns import Pattern
from kata.text import _
from stages import s5_2_five_card_comparison as poker

DRAW = _("Hands of equal ranks draw: suits and card order never break a tie.")
STRAIGHT_ORDER = _("Of two straights, or two straight flushes, the one that reaches higher wins.")
ACE_LOW = _("A straight that runs down to the ace is the weakest: there the ace is low.")
HIGHEST_CARD = _("Of two flushes, or two high cards, the highest card decides first, the ace high.")
NEXT_CARD = _("If the highest cards are equal, the next highest decide, card by card.")
GROUP_RANK = {
    "PAIR": _("Of two pairs, the pair's own rank decides first, from 2 up to A."),
    "TWO_PAIR": _("Two pair goes by the higher pair, then the lower pair."),
    "FULL_HOUSE": _("A full house goes by the rank of its three."),
    "FOUR_OF_A_KIND": _("Four of a kind goes by the rank of the four."),
    "THREE_OF_A_KIND": _("Three of a kind goes by the rank of the three, from 2 up to A."),
}
KICKER = _("If the matched cards are equal, the odd cards decide, the highest first.")


def _hand(cards: Cards) -> poker.Hand:
    return poker.Hand(tuple(poker.Card(*card) for card in cards))


def strength_of(cards: Cards) -> Strength:
    return _strength_of(Pattern.of(cards))


@cache
def _strength_of(pattern: Pattern) -> Strength:
    return _hand(pattern.example(len(pattern.ranks))).strength


@cache
def _ladder(size: int) -> HandLadder:
    return HandLadder(combinations(DECK, size), strength_of)


class StandardComparisonExam(ComparisonExam):
    def strength(self, cards: Cards) -> Strength:
        return strength_of(cards)

    def ladder(self) -> Ladder:
        return _ladder(self.size)

    def parents_answer(self, case: Case) -> str | None:
        return self.by_category_alone(case)

    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        category = _hand(first).category.name
        ours, theirs = self.strength(first)[1:], self.strength(second)[1:]
        if ours == theirs:
            return Rule("draw", DRAW)
        if category in ("STRAIGHT", "STRAIGHT_FLUSH"):
            if 1 in (*ours, *theirs):
                return Rule("ace-low-is-weakest", ACE_LOW)
            return Rule("straight-order", STRAIGHT_ORDER)
        deciding = next(value for value, other in zip(ours, theirs, strict=True) if value != other)
        if category in GROUP_RANK:
            if ours.count(deciding) == 1:
                return Rule("kicker", KICKER)
            return Rule(f"{category.lower().replace('_', '-')}-rank", GROUP_RANK[category])
        if deciding == ours[0]:
            return Rule("highest-card", HIGHEST_CARD)
        return Rule("next-card", NEXT_CARD)

    def every_matchup(self) -> Sweep:
        hands = [
            (hand, rung) for rung, alike in enumerate(_ladder(self.size).hands) for hand in alike
        ]

        def cases() -> Iterator[Case]:
            for (first, our_rung), (second, their_rung) in product(hands, repeat=2):
                if set(first).isdisjoint(second):
                    yield Case(Call(self.function, (first, second)), outcome(our_rung, their_rung))

        return Sweep(_("every matchup from one deck"), len(hands) ** 2, cases)
