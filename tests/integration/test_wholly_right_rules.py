"""The safety net speaks only of a rule that was wholly right at the last green."""

import json

import pytest

from cardgames import course
from tests.fake_runners import FakeRunners
from tests.fakes import right_answers
from tests.support import write


@pytest.fixture
def runners():
    return FakeRunners()


def slips(folder, kata, runners, name, *versions):
    """Save each version of a function in turn, and return the slip at each green."""
    found = []
    for number, version in enumerate(versions):
        write(folder, {"rules.py": f"VERSION = {number}"})
        runners.functions[name] = version
        found.append(json.loads(kata("test", "--json").out)["slip"])
    return found


def test_fakes_of_a_tie_break_may_be_replaced_until_it_is_right(start, kata, runners):
    hand, right = right_answers("2-2").hand, right_answers("3-2").compare

    def tie_broken_by(answer):
        return lambda a, b: answer if hand(a) == hand(b) else right(a, b)

    versions = tie_broken_by(0), tie_broken_by(1), tie_broken_by(-1), right, tie_broken_by(1)
    *on_the_way, broken = slips(start("--stage", "3-2"), kata, runners, "compare", *versions)
    assert on_the_way == [None] * 4
    assert broken is not None


@pytest.mark.parametrize("id", ["8-3", "8-4"])
def test_a_rightly_played_game_has_a_rule_to_be_filed_under(id):
    exam = course.find(id).exam
    rules = {exam.rule_broken(case, case.expected).id for case in exam.probes()}
    assert len(rules) > 1


def test_a_rule_that_was_right_is_guarded_while_another_is_unfinished(start, kata, runners):
    def pairs_except(rank):
        return lambda cards: "pair" if cards[0][1] == cards[1][1] != rank else "high_card"

    versions = lambda cards: "pair", pairs_except(None), pairs_except("8")
    *before, slip = slips(start("--stage", "2-1"), kata, runners, "hand", *versions)
    assert before == [None, None]
    assert slip["expected"] == "pair"
