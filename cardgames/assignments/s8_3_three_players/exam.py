"""The exam of assignment 8-3 asks for blackjack games with computer players."""

from itertools import product

from cardgames.assignments.s8_1_blackjack import exam as one_player
from cardgames.assignments.s8_1_blackjack.exam import BUST_LOSES, HIT, SOFT_17
from cardgames.blackjack.exams import (
    DEALER_DRAWS,
    DEALER_STANDS,
    NOBODY_LEFT,
    BlackjackExam,
    GameTopic,
    game,
    two,
)
from kata.adapter.call import Call
from kata.exam import Case, Rule
from kata.text import _

OWN_RESULT = Rule(
    "own-result",
    _(
        "Each seat gets two cards at once, and has its own result against the dealer, in seat"
        " order."
    ),
)
COMPUTER = Rule(
    "computer-players",
    _(
        "The computer plays as the dealer does: it draws on 16 or less, and stands on any 17 or"
        " more."
    ),
)
TURN_ORDER = Rule(
    "turn-order",
    _("Each player finishes drawing before the next seat begins, and the dealer draws last."),
)
SOMEONE_LEFT = Rule(
    "someone-left",
    _("While any hand is still in the game, the others play on and the dealer draws."),
)
AS_THE_DEALER = (OWN_RESULT, DEALER_STANDS, DEALER_DRAWS)
SEATED = (HIT, *AS_THE_DEALER, COMPUTER)

TOPICS = (
    *one_player.TOPICS,
    GameTopic(
        OWN_RESULT,
        [
            game(", ".join(map(two, (*scores, 19))), players=len(scores))
            for players in (2, 3)
            for scores in product((18, 19, 20), repeat=players)
        ],
    ),
    GameTopic(
        COMPUTER,
        [
            *(game(f"10 9, {two(n)}, 10 8, {20 - n}", players=2) for n in range(10, 18)),
            *(game(f"10 9, 10 9, {two(n)}, 10 8, {20 - n}", players=3) for n in (16, 17)),
            game("10 9, 2 3, 10 8, 4 5 6", players=2),
            game("10 9, 10 8, 10 9, 2", "stand hit", players=2),
        ],
        AS_THE_DEALER,
    ),
    GameTopic(COMPUTER, [game("10 9, A 6, 10 8, 3", players=2)], (*AS_THE_DEALER, SOFT_17)),
    GameTopic(
        TURN_ORDER,
        [
            game("10 5, 10 5, 10 8, 5 2", "hit stand", players=2),
            game("10 9, 10 5, 10 5, 5 3", players=2),
            game("10 9, 10 5, 10 5, 10 8, 5 2", players=3),
            game("10 9, 10 2, 10 2, 10 8, 2 6 5", players=3),
        ],
        SEATED,
    ),
    GameTopic(
        SOMEONE_LEFT,
        [
            game("10 6, 10 9, 10 6, 7 2", "hit", players=2),
            game("10 6, 10 6, 10 8, 7 4", "hit", players=2),
            game("10 9, 10 6, 10 6, 7 2", players=2),
            game("10 6, 10 6, 10 9, 10 6, 7 7 2", "hit", players=3),
        ],
        (*SEATED, TURN_ORDER, BUST_LOSES),
    ),
    GameTopic(
        BUST_LOSES,
        [game("10 6, 10 9, 10 6, 7 7", "hit", players=2), game("10 9, 10 6, 10 6, 7 8", players=2)],
        (*SEATED, TURN_ORDER, SOMEONE_LEFT),
    ),
    GameTopic(
        NOBODY_LEFT,
        [
            game("10 6, 10 6, 10 6, 7 7 2", "hit", players=2),
            game("10 6, 10 6, 10 6, 10 5, 7 7 7 3", "hit", players=3),
        ],
        (*SEATED, TURN_ORDER, BUST_LOSES),
    ),
)


class ThreePlayers(BlackjackExam):
    topics = TOPICS
    seats = (2, 3)

    def parents_answer(self, case: Case) -> str:
        """Play with one player, as a solution that ignores the number of players would."""
        call = case.call
        if call.name == "blackjack":
            call = Call(call.function, (*call.arguments[:2], 1))
        return self.answer_before(call)


EXAM = ThreePlayers
