"""The rules that a wrong answer shows by itself. The others belong to a topic."""

from kata.checker.exam import Rule
from kata.text import _

NUMBERS = Rule(
    "number-cards", _("2 to 10 score their number, and a hand scores the sum of all its cards.")
)
FACE_CARDS = Rule("face-cards", _("J, Q and K score 10."))
BUST_SCORE = Rule("bust-score", _("A bust hand still scores its total, with every ace as 1."))
ACE_IS_ONE = Rule(
    "ace-scores-one",
    _("An ace scores 1. (From 8-2 it may score 11, but only if that does not bust the hand.)"),
)
SOFT_ACE = Rule(
    "soft-ace", _("An ace scores 11 if the hand then stays at 21 or less, and otherwise 1.")
)
SEVERAL_ACES = Rule(
    "several-aces",
    _(
        "Of several aces, one scores 11 if the whole hand then stays at 21 or less. The rest"
        " score 1."
    ),
)
ONE_RESULT_EACH = Rule(
    "one-result-each",
    _("There is one result for each player, in seat order. Split hands are added up."),
)
DEAL_ORDER = Rule(
    "deal-order",
    _(
        "Each player in turn gets two cards at once from the top of the deck, and the dealer last."
        " The dealer's cards are returned in the order drawn."
    ),
)
DEALER_DRAWS = Rule(
    "dealer-draws-below-17",
    _("The dealer draws from the top of the deck for as long as the score is 16 or less."),
)
DEALER_STANDS = Rule("dealer-stands-on-17", _("The dealer stands on 17 or more, even when behind."))
NOBODY_LEFT = Rule(
    "nobody-left", _("When every player has already lost, the dealer does not draw.")
)
DEALER_BUST = Rule(
    "dealer-bust", _("A dealer above 21 loses to every player who is still in the game.")
)
DRAW = Rule("draw", _("Equal scores draw: the result is 0."))
NEARER_WINS = Rule(
    "nearer-21-wins",
    _(
        "The score nearer 21 wins, and exactly 21 is not bust. The player's win is 1, and a loss"
        " -1."
    ),
)
WHOLE_GAME = Rule(
    "whole-game",
    _("The simpler games are right, but this one is not. Play it through card by card."),
)
