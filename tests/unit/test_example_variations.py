from functools import cache
from random import Random
from zlib import crc32

import pytest

from kata.adapter.call import complexity, simpler_calls
from tests.unit.test_example_blocks import any_value, exam_of

MOLKKY = """
score([]) => 0
score([[1, 2, 3, 4, 5], [11]]) => 16
score([[12], [], [7, 9], [12], [12], [3]]) => 41
"""
VENDING = """
run([["new", 2], ["insert", 100], ["insert", 10], ["buy", "tea"]]) => 0
run([["new", 1], ["insert", 500], ["insert", 100], ["insert", 10], ["refund"]]) => 610
run([["new", 3], ["insert", 100], ["buy", "cola"], ["refund"]]) => 100
"""
RANGES = "has(3, 8, 5) => true\nhas(1, 4, 9) => false\nhas(5, 6, 1) => false"


@cache
def varied(*steps):
    """Return the arguments of the variations, and of what some of them may be shrunk to."""
    calls = exam_of(*steps).open_calls()
    return [each.given for each in [*calls, *(s for c in calls[::50] for s in simpler_calls(c))]]


def test_throws_keep_to_the_pins_and_knock_none_down_twice():
    throws = [throw for (game,) in varied(MOLKKY) for throw in game]
    assert {pin for throw in throws for pin in throw} == set(range(1, 13))
    assert all(throw == sorted(set(throw)) for throw in throws)


def test_games_go_on_to_what_no_example_shows():
    games = [game for (game,) in varied(MOLKKY)]
    totals = {sum(throw[0] if len(throw) == 1 else len(throw) for throw in g) for g in games}
    assert {49, 50, 51} <= totals
    assert [[], [], []] in games
    assert [[1]] in games


def test_each_action_keeps_its_own_vocabulary_and_the_opening_stays_first():
    runs = [actions for (actions,) in varied(VENDING)]
    assert {tuple(run[0]) for run in runs} == {("new", 1), ("new", 2), ("new", 3)}
    assert {tuple(action) for run in runs for action in run[1:]} == {
        *(("insert", coin) for coin in (10, 100, 500)),
        *(("buy", drink) for drink in ("tea", "cola")),
        ("refund",),
    }


def test_a_range_keeps_its_ends_in_order_and_is_asked_about_both():
    calls = varied(RANGES)
    assert all(1 <= low <= high <= 9 for low, high, _ in calls)
    assert all(each in calls for each in ([3, 8, 3], [3, 8, 8], [3, 8, 2], [3, 8, 9]))
    assert any(low == high for low, high, _ in calls)


def test_an_example_of_an_error_adds_a_few_calls_like_it():
    backwards = [low > high for low, high, _ in varied(RANGES, "has(8, 3, 5) => error")]
    assert 0 < sum(backwards) < len(backwards) / 4


def test_a_number_in_a_list_goes_beyond_the_range_once_an_example_is_an_error():
    pins = {
        pin
        for (throw,) in varied("f([2, 12]) => 2\nf([7]) => 7\nf([13]) => error")
        for pin in throw
    }
    assert pins == set(range(1, 15))


def test_actions_are_repeated_until_a_stock_could_run_out():
    sale = [["insert", 100], ["buy", "tea"]]
    assert [sale * 6] in varied(f"f({sale}) => 1\nf([['buy', 'tea']]) => 0")


def test_a_list_whose_length_never_varies_keeps_it_and_a_grid_stays_a_rectangle():
    assert {len(dice) for (dice,) in varied("f([1, 1, 6]) => 8\nf([4, 3, 2]) => 9")} == {3}
    grids = varied("f([[0, 1, 1], [1, 0, 0]]) => 1\nf([[1], [0], [1]]) => 0")
    assert {len(set(map(len, grid))) for (grid,) in grids} == {1}


def test_an_amount_is_tried_just_beside_those_seen_and_at_round_ones():
    amounts = varied("fee(0) => 500\nfee(3000) => 300\nfee(10000) => 0")
    assert all([each] in amounts for each in (1, 2999, 3001, 5000, 9999, 10001))
    assert [-1] not in amounts


def test_a_call_that_was_written_or_withdrawn_is_no_variation():
    assert varied("f(1) => 1\nf(2) => 2\nf(4) => 4", "f(2) => any")[:2] == [[3], [5]]


def test_the_list_is_simplest_first_and_the_same_everywhere():
    calls = exam_of(MOLKKY + VENDING + RANGES).open_calls()
    assert list(map(complexity, calls)) == sorted(map(complexity, calls))
    assert crc32("\n".join(call.request for call in calls).encode()) == 3446624259


@pytest.mark.parametrize("seed", range(3))
def test_any_examples_fit_their_own_shape_and_can_be_varied(seed, monkeypatch):
    monkeypatch.setattr("kata.handout.exam.MOST_VARIATIONS", 30)
    chance = Random(seed)
    for _ in range(100):
        lines = (f"f({any_value(chance)!r}, {any_value(chance)!r}) => 1" for _ in range(3))
        exam = exam_of("\n".join(lines))
        (shape,) = exam.functions["f"].shapes
        simpler = [each for call in exam.open_calls()[-2:] for each in simpler_calls(call)]
        assert all(shape.fits(call.given) for call in [*exam.examples, *simpler])
