import click

from kata.cards import JOKER
from kata.cli.common import kata_command, seed_option
from kata.cli.language import language
from kata.cli.localised import option
from kata.errors import KataError
from kata.text import _
from stages import s6_1_the_deck as poker

TOO_MANY = _("cannot deal {count} cards from a deck of {size}.")


@kata_command("deal")
@click.argument("count", metavar="[N]", type=int, default=5)
@option("--joker", is_flag=True, about=_("Deal from 53 cards."))
@seed_option
@option(
    "--format",
    "form",
    type=click.Choice(["short", "long", "compact"]),
    default="short",
    about=_("How to write the cards."),
)
def deal(count: int, joker: bool, seed: int | None, form: str) -> None:
    deck = poker.fresh_deck_with_joker() if joker else poker.fresh_deck()
    try:
        cards, _ = poker.deal(poker.shuffled(deck, seed), count)
    except ValueError as error:
        raise KataError(TOO_MANY.format(count=count, size=len(deck))) from error
    if form == "long":
        chosen = language(click.get_current_context())
        print("\n".join(poker.long_notation(card, chosen) for card in cards))
    elif form == "compact":
        print(poker.compact_notation(cards))
    else:
        print(*(card.notation if isinstance(card, poker.Card) else JOKER[1] for card in cards))
