"""The base of the four blackjack exams: their rules, the hands they score and the games they play.

One mistake spoils many games. So cases run from the simplest up, and a wrong answer is put down to
a rule that is already known to be broken, if one explains it, before it is given a new one.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from cardgames.cards import DECK, RANKS, SUITS, Card, Cards, read_cards
from cardgames.checking.consequences import CardGameExam
from cardgames.functions import call_to
from kata.adapter.call import Call
from kata.exam import Case, Rule, Sweep
from kata.text import _
from stages.s8_1_blackjack.game import DEALER_STANDS_ON
from stages.s8_1_blackjack.hand import BEST_SCORE, POINTS

# These are the rules that a wrong answer shows by itself. The others belong to a `GameTopic`.
NUMBERS = Rule(
    "number-cards", _("2 to 10 score their number, and a hand scores the sum of all its cards.")
)
FACE_CARDS = Rule("face-cards", _("J, Q and K score 10."))
BUST_SCORE = Rule("bust-score", _("A bust hand still scores its total, with every ace as 1."))
ACE_IS_ONE = Rule(
    "ace-scores-one",
    _("An ace scores 1. (From 8-2 it may score 11, but only if that does not bust the hand.)"),
)
SOFT_ACE = Rule(
    "soft-ace", _("An ace scores 11 if the hand then stays at 21 or less, and otherwise 1.")
)
SEVERAL_ACES = Rule(
    "several-aces",
    _(
        "Of several aces, one scores 11 if the whole hand then stays at 21 or less. The rest"
        " score 1."
    ),
)
ONE_RESULT_EACH = Rule(
    "one-result-each",
    _("There is one result for each player, in seat order. Split hands are added up."),
)
DEAL_ORDER = Rule(
    "deal-order",
    _(
        "Each player in turn gets two cards at once from the top of the deck, and the dealer last."
        " The dealer's cards are returned in the order drawn."
    ),
)
DEALER_DRAWS = Rule(
    "dealer-draws-below-17",
    _("The dealer draws from the top of the deck for as long as the score is 16 or less."),
)
DEALER_STANDS = Rule("dealer-stands-on-17", _("The dealer stands on 17 or more, even when behind."))
NOBODY_LEFT = Rule(
    "nobody-left", _("When every player has already lost, the dealer does not draw.")
)
DEALER_BUST = Rule(
    "dealer-bust", _("A dealer above 21 loses to every player who is still in the game.")
)
DRAW = Rule("draw", _("Equal scores draw: the result is 0."))
NEARER_WINS = Rule(
    "nearer-21-wins",
    _(
        "The score nearer 21 wins, and exactly 21 is not bust. The player's win is 1, and a loss"
        " -1."
    ),
)
WHOLE_GAME = Rule(
    "whole-game",
    _("The simpler games are right, but this one is not. Play it through card by card."),
)


FACES = frozenset("JQK")
MOST_CARDS = 11
ALL_HANDS = 13_189
SMALL_HANDS = 546  # Of two or three cards.

Ranks = tuple[str, ...]


def score_calls(most_cards: int) -> Iterator[Call]:
    """Yield small hands first, and aces last within a size, so that a mistake shows alone."""
    for size in range(2, most_cards + 1):
        yield from _score_calls_of(size)


@cache
def _score_calls_of(size: int) -> list[Call]:
    chance = random.Random(size)
    calls = []
    for ranks in sorted(_reachable(size), key=lambda r: (r.count("A"), not FACES.isdisjoint(r))):
        # Equal ranks are neighbours, so they get different suits.
        suits = chance.sample(SUITS, len(SUITS)) * size
        cards = list(zip(suits, ranks, strict=False))
        chance.shuffle(cards)
        calls.append(call_to("blackjack_score", (tuple(cards),)))
    return calls


@cache
def _reachable(size: int) -> list[Ranks]:
    """Return the combinations of ranks that a player can hold, drawing the highest card last."""
    if size == 1:
        return [(rank,) for rank in RANKS]
    return [
        (*ranks, rank)
        for ranks in _reachable(size - 1)
        if sum(map(POINTS.__getitem__, ranks)) < BEST_SCORE
        for rank in RANKS[RANKS.index(ranks[-1]) :]
        if ranks.count(rank) < len(SUITS)
    ]


TENS = tuple(card for card in DECK if POINTS[card[1]] == 10)
MOST_POINTS_IN_A_HAND = BEST_SCORE + 10
# Longer than the games of a topic, so that one of those is the example whenever there is one.
SEEDED_DECK = 16


class GameTopic(NamedTuple):
    """A set of games that turn on one rule, and also go wrong if a rule in `needs` is broken."""

    rule: Rule
    games: Sequence[Call]
    needs: tuple[Rule, ...] = ()


def two(score: int) -> str:
    """Return the ranks of two cards with that score, from 4 to 20."""
    return f"10 {score - 10}" if score >= 12 else f"2 {score - 2}"


def game(ranks: str, choices: str = "stand", players: int = 1) -> Call:
    """Stack a deck that begins with `ranks`, such as "10 6, 10 8, 3". A fifth 10 becomes a jack."""
    deck: list[Card] = []
    for rank in ranks.replace(",", " ").split():
        suitable = TENS if rank == "10" else (card for card in DECK if card[1] == rank)
        deck.append(next(card for card in suitable if card not in deck))
    spare = (card for card in reversed(TENS) if card not in deck)
    return _with_enough_cards(deck, spare, choices.split(), players)


def seeded_games(count: int, choice_pool: Sequence[str], seats: Sequence[int]) -> Iterator[Call]:
    """Yield games from shuffled decks, the same ones every time."""
    chance = random.Random(0)
    for _game in range(count):
        cards = chance.sample(DECK, len(DECK))
        if "split" in choice_pool and chance.random() < 0.4:  # A shuffle seldom deals a pair.
            twin = next(card for card in cards[1:] if POINTS[card[1]] == POINTS[cards[0][1]])
            cards.insert(1, cards.pop(cards.index(twin)))
        choices = chance.choices(choice_pool, k=chance.randrange(len(choice_pool) + 2))
        yield _with_enough_cards(
            cards[:SEEDED_DECK], cards[SEEDED_DECK:], choices, chance.choice(seats)
        )


def _with_enough_cards(
    deck: list[Card], spare: Iterable[Card], choices: list[str], players: int
) -> Call:
    """Add cards until every hand can draw to a bust, so that no mistake ends as a crash."""
    hands = players + choices.count("split")
    needed = hands * MOST_POINTS_IN_A_HAND + BEST_SCORE + 1
    points = sum(POINTS[rank] for _, rank in deck)
    for card in spare:
        if points >= needed:
            break
        deck.append(card)
        points += POINTS[card[1]]
    return call_to("blackjack", (tuple(deck), tuple(choices), players))


SEEDED, SEEDED_IN_FULL = 1000, 30_000

PLAY_IT = _("Play it through card by card.")
EVERY_SCORE = _("the score of every combination of ranks that a game can reach")
STACKED = _("games from decks stacked to reach each rule")

# The player stands, so the answer alone shows what went wrong.
DEALERS_GAMES = (
    *(game(f"{two(a)}, {two(b)}") for a, b in product(range(4, 21), range(17, 21))),
    *(game(f"10 8, {two(a)}, {b}") for a, b in product(range(4, 17), range(2, 11))),
    game("10 9, 2 2, 2 2 3 3 4"),
)


class BlackjackExam(CardGameExam):
    """An exam of scores and whole games, to which each assignment gives its own topics."""

    topics: Sequence[GameTopic]
    every_score = False
    choice_pool: Sequence[str] = ("hit", "hit", "stand")
    seats: Sequence[int] = (1,)
    is_extended_later = True
    last_resort = WHOLE_GAME

    def sweeps(self, full: bool) -> list[Sweep]:
        what, count, cards = (
            (EVERY_SCORE, ALL_HANDS, MOST_CARDS)
            if self.every_score
            else (_("the scores of two and three cards"), SMALL_HANDS, 3)
        )
        games = SEEDED_IN_FULL if full else SEEDED
        seeded = seeded_games(games, self.choice_pool, self.seats)
        return [
            Sweep(what, count, lambda: map(self.worked_case, score_calls(cards))),
            self.sweep_of([*DEALERS_GAMES, *self._topic_of], STACKED),
            Sweep(_("games from shuffled decks"), games, lambda: map(self.worked_case, seeded)),
        ]

    def rule_broken(self, case: Case, actual: str) -> Rule:
        return self.suspects(case, actual)[-1]

    def suspects(self, case: Case, actual: str) -> list[Rule]:
        if case.call.name == "blackjack_score":
            return self._scoring_rules(case.call.arguments[0])
        return self._game_rules(case, actual)

    def rule_against_claim(self, case: Case, claimed: str) -> Rule:
        *others, last = self.suspects(case, claimed)
        if last is not WHOLE_GAME:  # Its words are about a solution's other answers.
            return last
        # The ending alone shows the rule only if one player stands at once.
        _deck, choices, players = case.call.arguments
        return others[-1] if players == 1 and set(choices) <= {"stand"} else Rule(last.id, PLAY_IT)

    def ace_rules(self, aces: int) -> list[Rule]:
        return [SOFT_ACE, SEVERAL_ACES][:aces]

    @cached_property
    def _topic_of(self) -> dict[Call, GameTopic]:
        return {call: topic for topic in self.topics for call in topic.games}

    def _scoring_rules(self, cards: Cards) -> list[Rule]:
        """Return the rules that these cards' score depends on, the most particular last."""
        ranks = [rank for _, rank in cards]
        return [
            NUMBERS,
            *([] if FACES.isdisjoint(ranks) else [FACE_CARDS]),
            *self.ace_rules(ranks.count("A")),
            *([BUST_SCORE] if self._score(cards) > BEST_SCORE else []),
        ]

    def _game_rules(self, case: Case, actual: str) -> list[Rule]:
        """Return the rules that could explain this game, the most particular last."""
        seen = self._seen(case.expected, actual)
        if seen in (ONE_RESULT_EACH, DEAL_ORDER):
            return [seen]
        general = [*self._scoring_rules(case.call.arguments[0]), seen]
        if topic := self._topic_of.get(case.call):
            return [*topic.needs, *general, topic.rule]
        if case.call in DEALERS_GAMES:
            return general
        return [*general, WHOLE_GAME]

    def _seen(self, expected: str, actual: str) -> Rule:
        """Return the rule that the ending breaks, if the players' turns went right."""
        (right_results, right_dealer), (results, dealer) = map(
            _results_and_dealer, (expected, actual)
        )
        if len(results) != len(right_results):
            return ONE_RESULT_EACH
        if dealer[:2] != right_dealer[:2]:
            return DEAL_ORDER
        if self._score(right_dealer) < DEALER_STANDS_ON and results == right_results:
            return NOBODY_LEFT
        if dealer != right_dealer:
            drew_more = dealer[: len(right_dealer)] == right_dealer
            return DEALER_STANDS if drew_more else DEALER_DRAWS
        if self._score(dealer) > BEST_SCORE:
            return DEALER_BUST
        missed = [right for right, got in zip(right_results, results, strict=True) if right != got]
        # The right answer misses none, and follows the rule of its first result.
        return DRAW if (missed or right_results)[0] == "0" else NEARER_WINS

    def _score(self, cards: Cards) -> int:
        return int(self.worked.blackjack_score(list(cards)))


def _results_and_dealer(outcome: str) -> tuple[list[str], Cards]:
    results, _, dealer = outcome.partition(" / ")
    return results.split(), read_cards(dealer)
