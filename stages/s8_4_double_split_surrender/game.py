"""The rules of one game. Nothing here shuffles, asks or prints."""

from dataclasses import dataclass

from .deck import deal
from .hand import Cards, Hand
from .turn import Choice, Player, Watcher, take_turn, unwatched

DEALER_STANDS_ON = 17
PLAYER_COUNTS = (1, 2, 3)


@dataclass(frozen=True)
class Table:
    """After the deal, before anyone has chosen."""

    person: Hand
    computers: tuple[Hand, ...]
    dealer: Hand
    deck: Cards


@dataclass(frozen=True)
class Outcome:
    persons_hands: tuple[Hand, ...]
    computers: tuple[Hand, ...]
    dealer: Hand

    @property
    def result(self) -> float:
        return sum(hand.result_against(self.dealer) for hand in self.persons_hands)

    @property
    def results(self) -> tuple[float, ...]:
        """One for each seat, the person's first."""
        return (self.result, *(hand.result_against(self.dealer) for hand in self.computers))


def deal_table(deck: Cards, players: int = 1) -> Table:
    if players not in PLAYER_COUNTS:
        raise ValueError(f"a table seats 1 to 3 players, not {players}")
    hands = []
    for _ in range(players + 1):
        cards, deck = deal(deck, 2)
        hands.append(Hand(cards))
    person, *computers, dealer = hands
    return Table(person, tuple(computers), dealer, deck)


def play_out(table: Table, player: Player, watch: Watcher = unwatched) -> Outcome:
    persons_hands, deck = take_turn(table.person, table.deck, player, watch)
    computers: tuple[Hand, ...] = ()
    for hand in table.computers:
        finished, deck = take_turn(hand, deck, _dealers_choice)
        computers += finished
    if all(hand.has_lost for hand in persons_hands + computers):
        return Outcome(persons_hands, computers, table.dealer)
    (dealer,), _ = take_turn(table.dealer, deck, _dealers_choice)
    return Outcome(persons_hands, computers, dealer)


def _dealers_choice(hand: Hand) -> Choice:
    return Choice.HIT if hand.score < DEALER_STANDS_ON else Choice.STAND
