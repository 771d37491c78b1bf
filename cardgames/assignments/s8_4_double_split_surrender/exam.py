"""The exam of assignment 8-4 asks for blackjack games that double, split and surrender."""

from cardgames.assignments.s8_1_blackjack.exam import HIT, NOT_ASKED_AT_21, TWO_CARD_21
from cardgames.assignments.s8_3_three_players import exam as parent_exam
from cardgames.assignments.s8_3_three_players.exam import COMPUTER, SEATED, SOMEONE_LEFT
from cardgames.blackjack.exams import NOBODY_LEFT, BlackjackExam, GameTopic, game, two
from kata.exam import Case, Rule
from kata.text import _

DOUBLE = Rule("double", _("Doubling takes a card and doubles the stake: the result is 2, 0 or -2."))
ONE_CARD = Rule(
    "double-takes-one-card", _("A doubled hand takes exactly one card, and is not asked again.")
)
SURRENDER = Rule(
    "surrender",
    _("Surrender ends the turn and loses half the stake, whatever the dealer holds: -0.5."),
)
SPLIT = Rule(
    "split",
    _("A split makes two hands. Each gets a second card and has a stake; their results are added."),
)
SPLIT_ORDER = Rule(
    "split-order",
    _("The first split hand is played to its end before the second gets its second card."),
)
EQUAL_POINTS = Rule(
    "split-equal-points",
    _("Two cards may be split just when their points are equal, such as 10 and K."),
)
SPLIT_ACES = Rule("split-aces", _("Split aces get one card each, and stand without being asked."))
AFTER_SPLIT = Rule(
    "offers-after-split",
    _("A split hand may hit, stand or double, but may not split again or surrender."),
)
FIRST_TWO = Rule(
    "first-two-cards",
    _("Double, split and surrender are offered only on a hand's first two cards."),
)
PASSED_OVER = Rule(
    "asked-again", _("A choice that is not on offer is passed over, and the next one is taken.")
)
SPLITTING = (HIT, SPLIT, SPLIT_ORDER)
NEW_CHOICES = ("double", "split", "surrender")

# In game("10 6, A K, 5", "hit stand"), the first string is the top of the deck: two cards for each
# player, two for the dealer, and then the cards to be drawn. The second is the player's choices.
# two(n) is two cards that score n. A topic's third argument, `needs`, lists the other rules that
# its games rely on, so that one already known to be broken is blamed first.
TOPICS = (
    *parent_exam.TOPICS,
    GameTopic(
        DOUBLE, [game(f"{two(n)}, 10 9, {m}", "double") for n in (11, 14) for m in range(4, 11)]
    ),
    GameTopic(
        ONE_CARD,
        [game("2 3, 10 8, 4 10", "double hit"), game("2 3, 10 6, 4 2", "double double")],
        (DOUBLE,),
    ),
    GameTopic(
        SURRENDER,
        [
            *(game(f"{two(n)}, 10 8", "surrender hit") for n in (5, 16, 18, 20)),
            game("10 6, A K", "surrender"),
        ],
    ),
    GameTopic(
        NOBODY_LEFT,
        [game("10 6, 10 6, 2", "surrender"), game("10 6, 10 6, 7 2", "double")],
        (DOUBLE, SURRENDER),
    ),
    GameTopic(
        SPLIT,
        [
            *(game(f"{n} {n}, 9 8, 10 10", "split") for n in (2, 3, 4, 5, 6, 8, 9, 10)),
            game("9 9, 10 8, 10 7", "split"),
            game("9 9, 10 6, 10 10 2", "split"),
        ],
    ),
    GameTopic(
        SPLIT_ORDER,
        [game("8 8, 10 7, 2 9 K", "split hit"), game("8 8, 10 9, 2 10 3 9", "split hit stand hit")],
        (HIT, SPLIT),
    ),
    GameTopic(
        EQUAL_POINTS,
        [game(f"{cards}, 9 9, 10 10", "split") for cards in ("10 K", "J Q", "9 10", "A 9")],
        (SPLIT,),
    ),
    GameTopic(
        SPLIT_ACES,
        [game(f"A A, 10 8, {cards}", "split hit hit") for cards in ("2 3 6", "9 2 7")],
        SPLITTING,
    ),
    GameTopic(TWO_CARD_21, [game("A A, 10 8, K Q", "split")], (SPLIT, SPLIT_ACES)),
    GameTopic(
        AFTER_SPLIT,
        [
            game("9 9, 10 8, 2 10 10", "split double"),
            game("9 9, 10 8, 10 2 10", "split stand double"),
            game("9 9, 10 7, 9 10 10", "split split"),
            game("9 9, 10 8, 10 10", "split surrender"),
            game("9 9, 10 8, 10 10", "split stand surrender"),
            game("5 5, 10 8, 10 A 4", "split stand hit"),
        ],
        (*SPLITTING, DOUBLE, ONE_CARD),
    ),
    GameTopic(FIRST_TWO, [game("5 5, 10 8, 9 2", f"hit {word}") for word in NEW_CHOICES], (HIT,)),
    GameTopic(
        PASSED_OVER,
        [
            game("10 2, 10 8, 7", "split hit"),
            *(game("2 3, 10 8, 5 9", f"hit {word} hit") for word in NEW_CHOICES),
        ],
        (HIT, EQUAL_POINTS, FIRST_TWO),
    ),
    GameTopic(
        NOT_ASKED_AT_21,
        [
            *(game("A K, 10 8, 5", word) for word in ("double", "surrender")),
            game("10 10, 10 8, A 5 4", "split hit"),
        ],
        (*SPLITTING, TWO_CARD_21),
    ),
    GameTopic(
        SOMEONE_LEFT,
        [
            game("9 9, 10 6, 7 8 10 2", "split hit"),
            game("9 9, 10 6, 10 7 8 2", "split stand hit"),
            game("10 6, 10 9, 10 6, 2", "surrender", players=2),
        ],
        (*SPLITTING, *SEATED, SURRENDER),
    ),
    GameTopic(
        NOBODY_LEFT,
        [
            game("8 8, 10 6, 7 10 7 10 2", "split hit hit"),
            game("10 6, 10 6, 10 6, 7 2", "surrender", players=2),
        ],
        (*SPLITTING, *SEATED, SURRENDER),
    ),
    GameTopic(
        SURRENDER, [game("10 6, 10 9, 10 6, 7", "surrender", players=2)], (*SEATED, SOMEONE_LEFT)
    ),
    GameTopic(
        COMPUTER,
        [game(f"10 9, {cards}, 10 8, 4 5", players=2) for cards in ("6 5", "8 8", "10 6")],
        SEATED,
    ),
)


class DoubleSplitSurrender(BlackjackExam):
    topics = TOPICS
    # Games from shuffled decks pick their choices from these. A repeated one is picked more often.
    choice_pool = ("hit", "hit", "stand", "double", "split", "split", "surrender")
    seats = (1, 2, 3)

    def parents_answer(self, case: Case) -> str:
        return self.answer_before(case.call)


EXAM = DoubleSplitSurrender
