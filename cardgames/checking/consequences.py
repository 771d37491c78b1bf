"""Finds the wrong answers that only follow from a more basic one, so that a review lists it once.

A comparison rests on two categories, and a category on which cards match. The solution is asked
those questions too.
"""

from collections.abc import Iterator
from itertools import chain, combinations, permutations, product

from cardgames.calls import cards_in, compares_hands
from cardgames.cards import DECK, JOKER, RANKS, SUITS, Card, Cards, read_cards
from cardgames.checking.exam import CourseExam
from cardgames.checking.interview import Interview
from cardgames.functions import call_to
from cardgames.kinds import CategoryName
from cardgames.oracle import settled_case
from kata.adapter.call import Call
from kata.checker.results import Finding
from kata.errors import KataError

FLUSHES = {"flush", "straight_flush", "royal_flush"}
STRAIGHTS = {"straight", "straight_flush"}
WITHOUT_MATCHED_RANKS = {"high_card", *FLUSHES, *STRAIGHTS}
# With more, it is the rule for a pair that is wrong, and no rank's value.
MOST_CONFUSED_RANKS = 4

PAIR, THREE, FLUSH = "2♠ 2♥ 5♣ 9♦ K♠", "2♠ 2♥ 2♣ 9♦ K♠", "2♠ 4♠ 6♠ 9♠ K♠"
# By a right category and a wrong one: five cards that hold only the part that was overlooked.
PLAINER_HANDS = {
    ("two_pair", "high_card"): PAIR,
    ("three_of_a_kind", "high_card"): PAIR,
    ("full_house", "three_of_a_kind"): PAIR,
    ("straight_flush", "straight"): FLUSH,
} | dict.fromkeys(
    product(("full_house", "four_of_a_kind"), ("high_card", "pair", "two_pair")), THREE
)


class CardGameExam(CourseExam):
    """An exam whose answers rest on more basic ones, down to the reading of single cards."""

    def consequences(self, interview: Interview, wrong_answers: list[Finding]) -> set[Call]:
        if not wrong_answers:
            return set()
        about_pairs = {wrong.call for wrong in wrong_answers if _shows_ranks_confused(wrong)}
        return (
            _holding_any(_misread_cards(interview), wrong_answers)
            | (_holding_any(_cards_of_confused_ranks(interview), wrong_answers) - about_pairs)
            | _with_a_wrong_premise(interview, wrong_answers)
        )


def _holding_any(cards: set[Card], wrong_answers: list[Finding]) -> set[Call]:
    return {
        m.call for m in wrong_answers if not cards.isdisjoint(chain(*cards_in(m.call) or [DECK]))
    }


def _shows_ranks_confused(wrong: Finding) -> bool:
    function, arguments = wrong.call.name, wrong.call.arguments
    is_two_cards = function == "hand" and len(arguments[0]) == 2
    return function in ("same_rank", "same_suit") or (is_two_cards and wrong.actual == "pair")


def _with_a_wrong_premise(interview: Interview, wrong_answers: list[Finding]) -> set[Call]:
    """Return the calls that have a premise which the solution gets wrong."""
    cases = {wrong.call: list(map(settled_case, _premises(wrong))) for wrong in wrong_answers}
    interview.ask(chain(*cases.values()))
    return {call for call, basics in cases.items() if any(map(interview.is_wrong, basics))}


def _premises(wrong: Finding) -> Iterator[Call]:
    """Yield the more basic calls that the right answer depends on."""
    function, arguments = wrong.call.name, wrong.call.arguments
    if isinstance(wrong.call.answer_kind, CategoryName):
        yield from _premises_of_category(wrong)
    elif compares_hands(wrong.call):
        yield from (call_to(function.replace("compare", "hand"), (hand,)) for hand in arguments)
    elif function == "draw_poker":
        final_hands = wrong.expected.split(" / ")[:2]
        if wrong.actual.split(" / ")[:2] == final_hands:
            hands = tuple(map(read_cards, final_hands))
            yield call_to("joker_compare", hands)
            yield from (call_to("joker_hand", (hand,)) for hand in hands)


def _premises_of_category(wrong: Finding) -> Iterator[Call]:
    # One that names a straight has moved on from the assignment that has none.
    expected = settled_case(wrong.call).expected if wrong.actual in STRAIGHTS else wrong.expected
    (hand,), categories = wrong.call.arguments, {expected, wrong.actual}
    answers = expected, wrong.actual
    twos = list(permutations([card for card in hand if card != JOKER], 2))
    about_ranks = not categories <= WITHOUT_MATCHED_RANKS
    is_false_flush = wrong.actual in FLUSHES and len({suit for suit, _ in hand}) > 1
    only_the_flush_differs = len(categories & FLUSHES) == 1 and len(categories & STRAIGHTS) != 1
    about_suits = only_the_flush_differs or (is_false_flush and expected not in FLUSHES)
    if about_ranks:
        yield from (call_to("same_rank", two) for two in twos)
    if about_suits:
        yield from (call_to("same_suit", two) for two in twos)
    # A solution for five cards need not play with two.
    rests_on_two_cards = len(hand) == 3 or (len(hand) == 2 and categories == STRAIGHTS)
    if about_suits and rests_on_two_cards:
        yield from (call_to("hand", (_moved_apart(two),)) for two in twos)
    if wrong.call.name == "hand" and len(categories & STRAIGHTS) == 1:
        yield from (call_to("hand", (plainer,)) for plainer in _plainer_straights(hand, expected))
    if wrong.call.name == "hand" and len(hand) == 5 and answers in PLAINER_HANDS:
        yield call_to("hand", (read_cards(PLAINER_HANDS[answers]),))


def _plainer_straights(hand: Cards, expected: str) -> Iterator[Cards]:
    """Yield the same hand without the flush, and without the ace."""
    suits, ranks = zip(*hand, strict=True)
    if len(set(suits)) == 1:
        yield (*hand[:-1], (SUITS[SUITS.index(suits[0]) - 1], ranks[-1]))
    if expected in STRAIGHTS and "A" in ranks:
        run = RANKS[: len(hand)] if "2" in ranks else (*RANKS, "A")[-len(hand) :]
        for lowest in map(RANKS.index, ("4", "6")):
            yield tuple((suit, RANKS[lowest + run.index(rank)]) for suit, rank in hand)


def _moved_apart(two: Cards) -> Cards:
    """Change the second rank, so that no straight or pair distracts from the flush."""
    (suit, rank), (other_suit, _) = two
    return (suit, rank), (other_suit, RANKS[RANKS.index(rank) - len(RANKS) // 2])


def _misread_cards(interview: Interview) -> set[Card]:
    """Return the cards whose notation names another card. A misspelt one spoils nothing."""
    calls = [call_to("notation", card) for card in DECK]
    interview.ask(map(settled_case, calls))
    return {call.arguments for call in calls if _names_another(call, interview.answers[call])}


def _cards_of_confused_ranks(interview: Interview) -> set[Card]:
    """Return every card of the different ranks that the solution takes for a pair."""
    calls = {(a, b): call_to("hand", ((("♠", a), ("♥", b)),)) for a, b in combinations(RANKS, 2)}
    interview.ask(map(settled_case, calls.values()))
    ranks = {r for two, call in calls.items() if interview.answers[call] == "pair" for r in two}
    return {card for card in DECK if card[1] in ranks and len(ranks) <= MOST_CONFUSED_RANKS}


def _names_another(call: Call, notation: str | None) -> bool:
    try:
        return read_cards(notation or "") not in ((), (call.arguments,))
    except KataError:
        return False
