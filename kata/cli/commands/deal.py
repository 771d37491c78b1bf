import click

from kata.cards import JOKER
from kata.cli.common import kata_command, seed_option
from kata.cli.language import language
from kata.cli.localised import option
from kata.errors import KataError
from kata.text import Text
from stages import s6_1_the_deck as poker

TOO_MANY = Text(
    "cannot deal {count} cards from a deck of {size}.",
    "{size}枚のデッキから{count}枚は配れません。",
)


@kata_command("deal")
@click.argument("count", metavar="[N]", type=int, default=5)
@option("--joker", is_flag=True, about=Text("Deal from 53 cards.", "ジョーカーを入れます。"))
@seed_option
@option(
    "--format",
    "form",
    type=click.Choice(["short", "long", "compact"]),
    default="short",
    about=Text("How to write the cards.", "カードの表記です。"),
)
def command(count: int, joker: bool, seed: int | None, form: str) -> None:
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
