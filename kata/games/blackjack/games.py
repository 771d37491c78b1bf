"""Stacked decks, and the games that are played from them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kata.adapter.call import Call
from kata.cards import DECK, Card
from kata.checker.exam import Rule
from stages.s8_1_blackjack.hand import BEST_SCORE, POINTS

TENS = tuple(card for card in DECK if POINTS[card[1]] == 10)
MOST_POINTS_IN_A_HAND = BEST_SCORE + 10
# Longer than the games of a topic, so that one of those is the example whenever there is one.
SEEDED_DECK = 16


class GameTopic(NamedTuple):
    """Games that turn on one rule. They also go wrong if a rule in `needs` is broken."""

    rule: Rule
    games: Sequence[Call]
    needs: tuple[Rule, ...] = ()


def two(score: int) -> str:
    """The ranks of two cards with that score, from 4 to 20."""
    return f"10 {score - 10}" if score >= 12 else f"2 {score - 2}"


def game(ranks: str, choices: str = "stand", players: int = 1) -> Call:
    """`ranks` is the top of the deck, such as "10 6, 10 8, 3". A fifth 10 becomes a jack."""
    deck: list[Card] = []
    for rank in ranks.replace(",", " ").split():
        suitable = TENS if rank == "10" else (card for card in DECK if card[1] == rank)
        deck.append(next(card for card in suitable if card not in deck))
    spare = (card for card in reversed(TENS) if card not in deck)
    return _with_enough_cards(deck, spare, choices.split(), players)


def seeded_games(count: int, words: Sequence[str], seats: Sequence[int]) -> Iterator[Call]:
    chance = random.Random(0)
    for _ in range(count):
        cards = chance.sample(DECK, len(DECK))
        if "split" in words and chance.random() < 0.4:  # Shuffling alone seldom deals a pair.
            twin = next(card for card in cards[1:] if POINTS[card[1]] == POINTS[cards[0][1]])
            cards.insert(1, cards.pop(cards.index(twin)))
        choices = chance.choices(words, k=chance.randrange(len(words) + 2))
        yield _with_enough_cards(
            cards[:SEEDED_DECK], cards[SEEDED_DECK:], choices, chance.choice(seats)
        )


def _with_enough_cards(
    deck: list[Card], spare: Iterable[Card], choices: list[str], players: int
) -> Call:
    """Enough for every hand to draw until it is bust: a mistake should not end as a crash."""
    hands = players + choices.count("split")
    needed = hands * MOST_POINTS_IN_A_HAND + BEST_SCORE + 1
    points = sum(POINTS[rank] for _, rank in deck)
    for card in spare:
        if points >= needed:
            break
        deck.append(card)
        points += POINTS[card[1]]
    return Call("blackjack", (tuple(deck), tuple(choices), players))
