from itertools import product

import pytest

from cardgames import course
from cardgames.cards import JOKER
from cardgames.checking.exam import exam_for
from tests.fakes import FakeSolution, result_of, rules_broken
from tests.solutions.python import draw_poker


def playing(game):
    return FakeSolution(draw_poker=game().play)


def test_the_worked_solution_passes():
    assert result_of(FakeSolution.worked("7-3"), "7-3").verdict == "passed"


def test_the_order_within_a_hand_is_free():
    assert result_of(playing(draw_poker.HandsInAnotherOrder), "7-3").verdict == "passed"


def test_the_games_reach_every_exchange_and_every_fate_of_the_joker():
    (sweep,) = exam_for(course.find("7-3")).sweeps(full=False)
    games = [case.call.arguments for case in sweep.cases()]
    counts = {(len(first), len(second)) for _, first, second in games}
    assert counts == set(product(range(6), repeat=2))
    assert {deck.index(JOKER) for deck, _, _ in games if JOKER in deck} == set(range(20))
    assert any(JOKER in first for _, first, _ in games)
    assert any(JOKER in second for _, _, second in games)


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        (draw_poker.SecondPlayerDrawsFirst, "exchange-order"),
        (draw_poker.DiscardsPutBack, "discards-leave"),
        (draw_poker.JokerNeverDiscarded, "discards-leave"),
        (draw_poker.AtMostFourDiscards, "discards-leave"),
        (draw_poker.LoneKeptCardGoesToo, "exchange"),
        (draw_poker.DrawsFromTheBottom, "draw-from-the-top"),
        (draw_poker.BurnsACard, "draw-from-the-top"),
        (draw_poker.ShowdownFromTheWrongSeat, "showdown"),
        (draw_poker.ShowdownBeforeTheExchange, "showdown"),
    ],
)
def test_a_mistake_is_named_by_its_rule(game, rule):
    assert rules_broken(playing(game), "7-3") == [rule]


@pytest.mark.parametrize("game", [draw_poker.OneCardEachInTurn, draw_poker.SecondPlayerDealtFirst])
def test_a_wrong_deal_is_one_finding_shown_without_an_exchange(game):
    (finding,) = result_of(playing(game), "7-3").findings
    _deck, first_discards, second_discards = finding.call.arguments
    assert finding.rule.id == "deal-order"
    assert not first_discards
    assert not second_discards
