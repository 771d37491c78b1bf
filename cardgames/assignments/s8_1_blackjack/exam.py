"""The exam of assignment 8-1 asks for blackjack's scores and games, with the ace as 1."""

from collections.abc import Callable

from cardgames.blackjack.exams import (
    ACE_IS_ONE,
    DRAW,
    NEARER_WINS,
    NOBODY_LEFT,
    BlackjackExam,
    GameTopic,
    game,
    two,
)
from cardgames.cards import read_cards
from cardgames.checking.exam import answer_of
from cardgames.course import CourseAssignment
from cardgames.functions import call_to
from kata.adapter.call import Call
from kata.exam import Case, Rule
from kata.text import _

HIT = Rule(
    "hit",
    _("Each hit gives the player the top card, until the player stands. Then the dealer draws."),
)
OUT_OF_CHOICES = Rule("out-of-choices", _("When the choices run out, the player stands."))
BUST_LOSES = Rule("bust-loses", _("A player above 21 loses at once, whatever the dealer does."))
NOT_ASKED_AT_21 = Rule("not-asked-at-21", _("A player at 21 is not asked, and draws no more."))
ACES_IN_A_GAME = Rule(
    "aces-in-a-game", _("In a game, everyone's aces score just as blackjack_score scores them.")
)
SOFT_17 = Rule("soft-17", _("The dealer stands on 17 or more even when an ace is counted as 11."))
TWO_CARD_21 = Rule(
    "two-card-21", _("A two-card 21 is an ordinary 21: it wins 1, and draws with any other 21.")
)

TOPICS = (
    GameTopic(
        HIT,
        [
            *(game(f"{two(n)}, 10 8, {20 - n}", "hit stand") for n in range(10, 19)),
            *(game(f"{two(n)}, 10 6, {20 - n} 3", "hit stand") for n in range(10, 19)),
            game("10 2, 10 8, 7", "stand hit"),
            game("10 2, 10 8, 7 5", "hit stand hit"),
            game("2 3, 10 8, 6 8", "hit hit stand"),
            game("2 2, 10 9, 2 2 3 3 4", "hit hit hit hit hit stand"),
            game("10 5, 10 8, 6", "hit stand"),
        ],
    ),
    GameTopic(OUT_OF_CHOICES, [game("10 2, 10 8, 7", ""), game("10 2, 10 8, 7 5", "hit")], (HIT,)),
    GameTopic(NOBODY_LEFT, [game(f"10 6, {two(n)}, 6 4", "hit") for n in (14, 15, 16)], (HIT,)),
    GameTopic(
        BUST_LOSES,
        [game(f"10 6, 10 {up}, {n} {n}", "hit") for n in range(6, 11) for up in (6, 8)],
        (HIT,),
    ),
    GameTopic(
        NOT_ASKED_AT_21, [game(f"{two(n)}, 10 8, {21 - n}", "hit hit") for n in (12, 19)], (HIT,)
    ),
    GameTopic(DRAW, [game("10 5, 10 6, 6 5", "hit stand")], (HIT, NEARER_WINS)),
    GameTopic(
        ACES_IN_A_GAME,
        [
            game("A 8, 10 8"),
            game("A 5, 10 8, 10 4", "hit hit stand"),
            game("10 9, A 5, 10 4"),
            game("10 9, 10 6, A 4"),
        ],
        (HIT,),
    ),
    GameTopic(
        SOFT_17,
        [game(f"10 9, {soft} 3") for soft in ("A 6,", "6 A,", "A 7,", "A 2, 4", "A A, 5")],
        (ACES_IN_A_GAME,),
    ),
    GameTopic(
        TWO_CARD_21,
        [game("A K, 10 8"), game("A K, 10 6, 5"), game("10 5, A K, 6", "hit"), game("A K, A Q")],
        (HIT, NEARER_WINS, ACES_IN_A_GAME),
    ),
    GameTopic(NOT_ASKED_AT_21, [game("A K, 10 8, 5", "hit")], (ACES_IN_A_GAME, TWO_CARD_21)),
)


class Blackjack(BlackjackExam):
    topics = TOPICS
    every_score = True
    is_superseded = True

    def worked_case(self, call: Call) -> Case:
        has_ace = any(rank == "A" for _, rank in call.arguments[0])
        later = self.answer_after(call) if has_ace else None
        return Case(call, answer_of(self.worked, call), later)

    def explains_with(self, answer_to: Callable[[Call], str | None]) -> CourseAssignment:
        """Use the next assignment's rules for a solution that scores an ace both ways."""
        calls = [
            call_to("blackjack_score", (read_cards(cards),)) for cards in ("A♠ 5♠", "A♠ 5♠ 9♠")
        ]
        moved_on = all(answer_to(call) == self.answer_after(call) for call in calls)
        return self.assignment.children[0] if moved_on else self.assignment

    def ace_rules(self, aces: int) -> list[Rule]:
        return [ACE_IS_ONE] if aces else []


EXAM = Blackjack
