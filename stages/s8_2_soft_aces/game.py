"""The rules of one game. Nothing here shuffles, asks or prints."""

from dataclasses import dataclass

from .deck import deal
from .hand import Cards, Hand
from .turn import Choice, Player, Watcher, take_turn, unwatched

DEALER_STANDS_ON = 17


@dataclass(frozen=True)
class Table:
    """After the deal, before anyone has chosen."""

    person: Hand
    dealer: Hand
    deck: Cards


@dataclass(frozen=True)
class Outcome:
    person: Hand
    dealer: Hand

    @property
    def result(self) -> int:
        return self.person.result_against(self.dealer)


def deal_table(deck: Cards) -> Table:
    person, deck = deal(deck, 2)
    dealer, deck = deal(deck, 2)
    return Table(Hand(person), Hand(dealer), deck)


def play_out(table: Table, player: Player, watch: Watcher = unwatched) -> Outcome:
    person, deck = take_turn(table.person, table.deck, player, watch)
    if person.is_bust:
        return Outcome(person, table.dealer)
    dealer, _ = take_turn(table.dealer, deck, _dealers_choice)
    return Outcome(person, dealer)


def _dealers_choice(hand: Hand) -> Choice:
    return Choice.HIT if hand.score < DEALER_STANDS_ON else Choice.STAND
