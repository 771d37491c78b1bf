"""Which of a room's disagreements are worth a slide."""

from kata.adapter.call import Call
from kata.adapter.kinds import Outcome
from kata.review.differences import Difference, most_telling
from tests.adding import ADD, FIRST


def chosen(*rows):
    """Take a letter for each team's answer, with ! for an error. Earlier rows are simpler."""
    differences = {}
    for number, row in enumerate(rows):
        answers = [Outcome.AN_ERROR if letter == "!" else letter for letter in row]
        by_team = {f"team {place}": answer for place, answer in enumerate(answers)}
        differences[row] = Difference.of(FIRST, Call(ADD, (number, 0)), by_team)
    rows_by_call = {each.call: row for row, each in differences.items()}
    return [rows_by_call[each.call] for each in most_telling(differences.values())]


def test_one_split_is_one_slide_with_its_simplest_call():
    assert chosen("xaaaa", "ybbbb") == ["xaaaa"]
    assert chosen("ab", "dc") == ["ab"]


def test_a_split_that_follows_from_more_basic_ones_gets_no_slide():
    assert chosen("xyaaa", "xxaaa", "xaaaa", "axaaa") == ["xaaaa", "axaaa"]
    assert chosen("aaxx", "aaxa", "aaax") == ["aaxa", "aaax"]


def test_each_of_three_teams_may_have_a_cause_of_its_own():
    assert chosen("xaa", "axa", "aax", "xyz") == ["xaa", "axa", "aax"]


def test_the_three_slides_concern_as_many_teams_as_they_can():
    rows = "xaaaaaa", "xxaaaaa", "aaxaaaa", "aaaxaaa"
    assert chosen(*rows) == ["xxaaaaa", "aaxaaaa", "aaaxaaa"]


def test_a_split_about_refusing_comes_last():
    assert chosen("!aaaa", "axaaa") == ["axaaa", "!aaaa"]
    assert chosen("!aaaa", "axaaa", "aaxaa", "aaaxa") == ["axaaa", "aaxaa", "aaaxa"]


def test_a_team_that_refuses_makes_no_new_cause_of_a_known_one():
    assert chosen("!xaaa", "axaaa") == ["axaaa"]
