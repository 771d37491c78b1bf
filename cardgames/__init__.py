"""What several assignments share: each game's adapter functions, steps and cases.

The engines import the modules named here at run time, and so depend on no game.
"""

# Each defines steps with `phrase`. `kata show --steps` lists them in this order.
STEP_MODULES = (
    "cardgames.poker.steps",
    "cardgames.blackjack.steps",
    "cardgames.poker.joker_steps",
)
