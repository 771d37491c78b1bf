"""Settles an argument at the table: the worked solution decides, and its exam names the rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgames import course
from cardgames.cards import JOKER, Card, Cards, read_cards, show
from cardgames.checking.exam import answer_of
from cardgames.functions import call_to
from cardgames.oracle import exams_by_size
from cardgames.poker.comparing import ComparisonExam
from kata.contract import JSON_FORMAT
from kata.errors import KataError
from kata.exam import Rule
from kata.text import _

# For each set of rules: the functions that name a category, and that compare.
GAMES = {"standard": ("hand", "compare"), "joker": ("joker_hand", "joker_compare")}

IN_HAND = _("hand {number}: {problem}")
TWICE_IN_ONE = _("{card} is given twice, in hand {first}.")
TWICE_IN_TWO = _("{card} is given twice, in hands {first} and {second}.")
UNEQUAL = _("hand 1 has {size} cards and hand {number} has {other}; put each hand in quotes.")
WRONG_SIZE = _("by the {rules} rules a hand has {sizes} cards, not {size}.")


@dataclass(frozen=True)
class Judgement:
    """The categories of some hands, the winners, and the rule that decided."""

    rules: str
    hands: list[tuple[Cards, str]]
    # Counted from 1. More than one is a draw, and a hand alone neither wins nor loses.
    winners: list[int]
    rule: Rule | None

    def to_json(self) -> dict[str, object]:
        return {
            "format": JSON_FORMAT,
            "rules": self.rules,
            "hands": [{"cards": show(cards), "category": name} for cards, name in self.hands],
            "winners": self.winners,
            "rule": self.rule.id if self.rule else None,
        }


def judge(typed: Sequence[str], rules: str) -> Judgement:
    hands = _read_hands(typed)
    function, exam = GAMES[rules][0], _exam(hands, rules)
    categories = [(hand, answer_of(exam.worked, call_to(function, (hand,)))) for hand in hands]
    best, *others = sorted(hands, key=exam.strength, reverse=True)
    if not others:
        return Judgement(rules, categories, winners=[], rule=None)
    top = exam.strength(best)
    winners = [number for number, hand in enumerate(hands, start=1) if exam.strength(hand) == top]
    return Judgement(rules, categories, winners, exam.deciding_rule(best, others[0]))


def _read_hands(typed: Sequence[str]) -> list[Cards]:
    hands = []
    for number, words in enumerate(typed, start=1):
        try:
            hands.append(read_cards(words))
        except KataError as error:
            raise KataError(IN_HAND.format(number=number, problem=error.message)) from error
    if all(len(hand) == 1 for hand in hands):  # One hand, typed without quotes.
        hands = [tuple(card for (card,) in hands)]
    _refuse_repeats(hands)
    return hands


def _refuse_repeats(hands: list[Cards]) -> None:
    holder: dict[Card, int] = {}
    for number, hand in enumerate(hands, start=1):
        for card in hand:
            if card in holder:
                twice = TWICE_IN_ONE if holder[card] == number else TWICE_IN_TWO
                raise KataError(twice.format(card=show([card]), first=holder[card], second=number))
            holder[card] = number


def _exam(hands: list[Cards], rules: str) -> ComparisonExam:
    size = len(hands[0])
    by_size = exams_by_size(course.ASSIGNMENTS, GAMES[rules][1])
    for number, hand in enumerate(hands, start=1):
        if len(hand) != size:
            raise KataError(UNEQUAL.format(size=size, number=number, other=len(hand)))
        if JOKER in hand and rules != "joker":
            raise KataError(_("standard poker has no joker: add --rules joker."))
    if size not in by_size:
        sizes = "/".join(map(str, by_size))
        raise KataError(WRONG_SIZE.format(rules=rules, sizes=sizes, size=size))
    exam = by_size[size]
    assert isinstance(exam, ComparisonExam)
    return exam
