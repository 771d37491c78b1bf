"""What the four blackjack exams share.

One mistake spoils many games. So cases run from the simplest up, and a wrong answer is put down
to a rule that is already known to be broken, if one explains it, before it is given a new one.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from kata.adapter.call import Call
from kata.cards import Cards, read_cards
from kata.checker.exam import Case, Exam, Rule, Sweep
from kata.games.blackjack import rules
from kata.games.blackjack.games import GameTopic, game, seeded_games, two
from kata.games.blackjack.scores import ALL_HANDS, FACES, MOST_CARDS, SMALL_HANDS, score_calls
from kata.text import _
from stages.s8_1_blackjack.game import DEALER_STANDS_ON
from stages.s8_1_blackjack.hand import BEST_SCORE

SEEDED, SEEDED_IN_FULL = 1000, 30_000

EVERY_SCORE = _("the score of every combination of ranks that a game can reach")
STACKED = _("games from decks stacked to reach each rule")

# The player stands, so the answer alone shows what went wrong.
DEALERS_GAMES = (
    *(game(f"{two(a)}, {two(b)}") for a, b in product(range(4, 21), range(17, 21))),
    *(game(f"10 8, {two(a)}, {b}") for a, b in product(range(4, 17), range(2, 11))),
    game("10 9, 2 2, 2 2 3 3 4"),
)


class BlackjackExam(Exam):
    topics: Sequence[GameTopic]
    every_score = False
    words: Sequence[str] = ("hit", "hit", "stand")
    seats: Sequence[int] = (1,)
    last_resort = rules.WHOLE_GAME

    def sweeps(self, full: bool) -> list[Sweep]:
        what, count, cards = (
            (EVERY_SCORE, ALL_HANDS, MOST_CARDS)
            if self.every_score
            else (_("the scores of two and three cards"), SMALL_HANDS, 3)
        )
        games = SEEDED_IN_FULL if full else SEEDED
        seeded = seeded_games(games, self.words, self.seats)
        return [
            Sweep(what, count, lambda: map(self.worked_case, score_calls(cards))),
            self.sweep_of([*DEALERS_GAMES, *self._topic_of], STACKED),
            Sweep(_("games from shuffled decks"), games, lambda: map(self.worked_case, seeded)),
        ]

    def rule_broken(self, case: Case, actual: str) -> Rule:
        return self.suspects(case, actual)[-1]

    def suspects(self, case: Case, actual: str) -> list[Rule]:
        if case.call.function == "blackjack_score":
            return self._scoring_rules(case.call.arguments[0])
        return self._game_rules(case, actual)

    def ace_rules(self, aces: int) -> list[Rule]:
        return [rules.SOFT_ACE, rules.SEVERAL_ACES][:aces]

    @cached_property
    def _topic_of(self) -> dict[Call, GameTopic]:
        return {call: topic for topic in self.topics for call in topic.games}

    def _scoring_rules(self, cards: Cards) -> list[Rule]:
        """Those that these cards depend on, the most particular last."""
        ranks = [rank for _, rank in cards]
        return [
            rules.NUMBERS,
            *([] if FACES.isdisjoint(ranks) else [rules.FACE_CARDS]),
            *self.ace_rules(ranks.count("A")),
            *([rules.BUST_SCORE] if self._score(cards) > BEST_SCORE else []),
        ]

    def _game_rules(self, case: Case, actual: str) -> list[Rule]:
        """Those that could explain this game, the most particular last."""
        seen = self._seen(case.expected, actual)
        if seen in (rules.ONE_RESULT_EACH, rules.DEAL_ORDER):
            return [seen]
        general = [*self._scoring_rules(case.call.arguments[0]), seen]
        if topic := self._topic_of.get(case.call):
            return [*topic.needs, *general, topic.rule]
        if case.call in DEALERS_GAMES:
            return general
        return [*general, rules.WHOLE_GAME]

    def _seen(self, expected: str, actual: str) -> Rule:
        """What the answer looks like, supposing that the players' turns went right."""
        (right_results, right_dealer), (results, dealer) = _parts(expected), _parts(actual)
        if len(results) != len(right_results):
            return rules.ONE_RESULT_EACH
        if dealer[:2] != right_dealer[:2]:
            return rules.DEAL_ORDER
        if self._score(right_dealer) < DEALER_STANDS_ON and results == right_results:
            return rules.NOBODY_LEFT
        if dealer != right_dealer:
            drew_more = dealer[: len(right_dealer)] == right_dealer
            return rules.DEALER_STANDS if drew_more else rules.DEALER_DRAWS
        if self._score(dealer) > BEST_SCORE:
            return rules.DEALER_BUST
        missed = [right for right, got in zip(right_results, results, strict=True) if right != got]
        return rules.DRAW if missed[0] == "0" else rules.NEARER_WINS

    def _score(self, cards: Cards) -> int:
        return int(self.worked.blackjack_score(list(cards)))


def _parts(outcome: str) -> tuple[list[str], Cards]:
    results, _, dealer = outcome.partition(" / ")
    return results.split(), read_cards(dealer)
