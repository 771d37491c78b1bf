"""The exam of assignment 9-3 asks for the inherited game with its bug mended, and lucky sevens."""

from cardgames.assignments.s9_1_pin_it_down.exam import HouseExam
from cardgames.cards import Cards, read_cards
from cardgames.functions import call_to
from kata.exam import Case, Rule
from kata.text import _

SEVENS = _(
    "A pair of sevens is the strongest pair, and three sevens the strongest three of a kind."
)


class LuckySevens(HouseExam):
    odd_card = _("Between equal pairs, the higher odd card wins.")

    def hallmark(self) -> Case:
        """Ask for the bug report's answer, which is the first thing to change."""
        return self.case(call_to(self.function, (read_cards("2♠ 2♥ 4♠"), read_cards("2♦ 2♣ 3♠"))))

    def parents_answer(self, case: Case) -> str:
        return self.answer_before(case.call)

    def tie_rule(self, first: Cards, second: Cards) -> Rule:
        rule = super().tie_rule(first, second)
        if rule.id not in ("pair-rank", "three-of-a-kind-rank"):
            return rule
        has_sevens = any([rank for _suit, rank in hand].count("7") > 1 for hand in (first, second))
        return Rule("lucky-sevens", SEVENS) if has_sevens else rule


EXAM = LuckySevens
