import contextlib

import click

from kata.cli.common import kata_command, seed_option
from kata.cli.language import language
from kata.cli.localised import option
from kata.errors import KataError
from kata.text import _
from stages import s6_1_the_deck as poker
from stages.s7_3_draw_poker import fresh_deck_with_joker
from stages.s7_3_draw_poker.console import play as play_poker
from stages.s8_4_double_split_surrender import fresh_deck
from stages.s8_4_double_split_surrender.console import play as play_blackjack


@kata_command("play")
@click.argument("game", type=click.Choice(["blackjack", "poker"], case_sensitive=False))
@option(
    "--players",
    type=click.IntRange(1, 3),
    metavar="1-3",
    about=_("You, and the computer in the other seats."),
)
@seed_option
def play(game: str, players: int | None, seed: int | None) -> None:
    chosen = language(click.get_current_context())
    if game == "poker" and players:
        raise KataError(_("--players is for blackjack: poker is you against the computer."))
    try:
        if game == "poker":
            play_poker(poker.shuffled(fresh_deck_with_joker(), seed), chosen, ask=_ask)
        else:
            play_blackjack(poker.shuffled(fresh_deck(), seed), chosen, ask=_ask, players=players or 1)
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise


def _ask(question: str) -> str:
    """Bytes in another encoding are an unclear answer, which the game asks for again."""
    with contextlib.suppress(UnicodeDecodeError):
        return input(question)
    return "?"
