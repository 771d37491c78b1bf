"""Gathers every game's steps. `kata show --steps` lists them in this order."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardgames.advice import advice_for
from cardgames.blackjack import steps as blackjack_steps
from cardgames.functions import FUNCTIONS, call_to
from cardgames.poker import joker_steps
from cardgames.poker import steps as poker_steps
from kata.goals.adapter import Interface
from kata.scenarios.steps import Nearest, Steps, phrases_in

if TYPE_CHECKING:
    from pytest_bdd.parser import Step


def course_steps() -> Steps:
    phrases = phrases_in(poker_steps, blackjack_steps, joker_steps)
    interface = Interface(FUNCTIONS, known=call_to("notation", ("♠", "A")))
    return Steps(phrases, interface, advice_for, _nearest_to)


def _nearest_to(step: "Step", scenario: Sequence["Step"], folder: Path) -> Nearest:
    from cardgames.nearest_step import nearest_step  # Slow to import.

    return nearest_step(course_steps().phrases, step, scenario, folder)
