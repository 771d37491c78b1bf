import click

from kata.cards import show
from kata.categories import FIVE_CARD_DISPLAY_NAMES, NAMES
from kata.cli.common import json_option, kata_command, open_screen, print_json
from kata.cli.localised import option
from kata.games.poker import judging
from kata.games.poker.judging import GAMES, Judgement
from kata.reports.screen import Screen
from kata.text import Text, _

HAND = _("Hand {number}: {cards}  {category}")
NUMBER = _("{number}", context="hand")
DRAW = _("Hands {numbers} draw.")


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
