"""`kata deal`, `judge` and `play` let anyone try the games' rules, with no workspace."""

import click

from cardgames.cards import JOKER, show
from cardgames.categories import FIVE_CARD_DISPLAY_NAMES, NAMES
from cardgames.poker import judging
from cardgames.poker.judging import GAMES, Judgement
from kata.errors import KataError
from kata.reports.screen import Screen
from kata.terminal.dialogue import open_screen, print_json
from kata.terminal.language import option, screen_language
from kata.terminal.options import json_option, kata_command, seed_option
from kata.text import Text, _
from stages import s6_1_the_deck as poker
from stages.s7_3_draw_poker import fresh_deck_with_joker
from stages.s7_3_draw_poker.console import play as play_poker
from stages.s8_4_double_split_surrender import fresh_deck
from stages.s8_4_double_split_surrender.console import play as play_blackjack

TOO_MANY = _("cannot deal {count} cards from a deck of {size}.")

HAND = _("Hand {number}: {cards}  {category}")
NUMBER = _("{number}", context="hand")
DRAW = _("Hands {numbers} draw.")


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
        cards, _rest = poker.deal(poker.shuffled(deck, seed), count)
    except ValueError as error:
        raise KataError(TOO_MANY.format(count=count, size=len(deck))) from error
    if form == "long":
        chosen = screen_language()
        print("\n".join(poker.long_notation(card, chosen) for card in cards))
    elif form == "compact":
        print(poker.compact_notation(cards))
    else:
        print(*(card.notation if isinstance(card, poker.Card) else JOKER[1] for card in cards))


@kata_command("judge")
@click.argument("hands", metavar="HAND [HAND...]", nargs=-1, required=True)
@option(
    "--rules",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default="standard",
    about=_("joker is the house rules of 7-1 and 7-2."),
)
@json_option
def judge(hands: tuple[str, ...], rules: str, as_json: bool) -> None:
    judgement = judging.judge(hands, rules)
    if as_json:
        print_json(judgement.to_json())
    else:
        _show_judgement(open_screen(), judgement)


def _show_judgement(screen: Screen, judgement: Judgement) -> None:
    for number, (cards, category) in enumerate(judgement.hands, start=1):
        name = NAMES[category]
        if len(cards) == 5:
            name = Text(FIVE_CARD_DISPLAY_NAMES[category], name.ja)
        screen.say(HAND.format(number=number, cards=show(cards), category=name))
    if judgement.rule:
        result = _("Hand {numbers} wins.") if len(judgement.winners) == 1 else DRAW
        numbers = _(" and ").join(NUMBER.format(number=each) for each in judgement.winners)
        screen.say(result.format(numbers=numbers), "bold")
        screen.say(judgement.rule.text)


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
    chosen = screen_language()
    if game == "poker" and players:
        raise KataError(_("--players is for blackjack: poker is you against the computer."))
    try:
        if game == "poker":
            play_poker(poker.shuffled(fresh_deck_with_joker(), seed), chosen, ask=_ask)
        else:
            play_blackjack(
                poker.shuffled(fresh_deck(), seed), chosen, ask=_ask, players=players or 1
            )
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise


def _ask(question: str) -> str:
    """Read an answer. Bytes in another encoding are an unclear one, so the game asks again."""
    try:
        return input(question)
    except UnicodeDecodeError:
        return "?"
