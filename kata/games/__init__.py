"""What several assignments share: each game's adapter functions, steps and cases.

The engines import the modules named here at run time, and so depend on no game.
"""

# Each has a FUNCTIONS table. A new adapter lists its stubs in this order.
FUNCTION_MODULES = ("kata.games.poker.functions", "kata.games.blackjack.functions")
# Each defines steps with `phrase`. `kata show --steps` lists them in this order.
STEP_MODULES = (
    "kata.games.poker.steps",
    "kata.games.blackjack.steps",
    "kata.games.poker.joker_steps",
)
