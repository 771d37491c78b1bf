"""Gathers every game's steps. `kata show --steps` lists them in this order."""

from cardgames.advice import advice_for
from cardgames.blackjack import steps as blackjack_steps
from cardgames.functions import FUNCTIONS, call_to
from cardgames.poker import joker_steps
from cardgames.poker import steps as poker_steps
from kata.goals.adapter import Interface
from kata.scenarios.steps import Steps, phrases_in
from kata.text import _

NO_CARDS = _(
    "No earlier step gives this one its cards ({name}). Check how the lines above it begin."
)


def course_steps() -> Steps:
    phrases = phrases_in(poker_steps, blackjack_steps, joker_steps)
    interface = Interface(FUNCTIONS, known=call_to("notation", ("♠", "A")))
    return Steps(phrases, interface, advice_for, not_given=NO_CARDS)
