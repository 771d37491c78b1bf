"""Dead code is what neither the adapter nor anything else in the program leads to."""

import textwrap

import pytest

from cardgames import course
from cardgames.course.material import worked_code, worked_tests
from cardgames.exercise import Poker
from cardgames.workspace.worked_frames import states
from kata.coach.dead_code import dead_code
from tests.support import EVERY_ASSIGNMENT

OLD_HAND = """
class OldHand:
    def __init__(self, cards):
        self.cards = cards

    @property
    def category(self):
        return "pair" if self.cards[0].has_same_rank(self.cards[1]) else "high card"
"""
SPARE = "def spare(cards):\n    return len(cards)\n"


def findings(additions, stage="4-2"):
    """Look at the worked solution, with these texts added to the ends of its files."""
    assignment = course.find(stage)
    files = worked_code(assignment) | worked_tests(assignment, assignment)
    for name, text in additions.items():
        files[name] = files.get(name, "") + text
    return dead_code({name: text.encode() for name, text in files.items()}, Poker(), assignment)


def dead_names(additions, stage="4-2"):
    return [each.subject for each in findings(additions, stage)]


@EVERY_ASSIGNMENT
def test_no_finished_stage_has_dead_code(assignment):
    assert dead_names({}, assignment.id) == []


def test_the_tangles_dead_code_is_named_when_tidying_begins_and_removed_in_the_second_step():
    tidying = course.find("9-2")

    found = [
        [each.subject for each in dead_code(s, Poker(), tidying)] for s in states(tidying, "en")
    ]

    assert found[:2] == [["suit_pts"], ["suit_pts"]]
    assert not any(found[2:])


def test_the_core_walkthroughs_have_unused_code_only_in_the_step_before_it_is_connected():
    steps = [
        (assignment.id, number)
        for assignment in course.LAST_OF_CORE.lineage
        for number, files in enumerate(states(assignment, "en"))
        if dead_code(files, Poker(), assignment)
    ]

    assert steps == [("4-1", 4)]


def test_an_old_class_is_dead_though_it_is_tested_exported_and_shares_names_with_live_code():
    [finding] = findings(
        {
            "poker/old.py": OLD_HAND,
            "poker/__init__.py": "from .old import OldHand\n__all__ = ['OldHand']\n",
            "adapter.py": "from poker import OldHand\n",
            "tests/test_old.py": "def test_pair():\n    assert OldHand(ACES).category == 'pair'\n",
        }
    )

    assert finding.to_json("en") == {
        "kind": "dead-code",
        "file": "poker/old.py",
        "line": 2,
        "message": "poker/old.py:2: only tests use `OldHand` (tests/test_old.py). "
        "Is it still needed?",
    }


def test_a_copy_that_nothing_imports_is_dead_and_is_not_given_the_tests_of_its_namesake():
    [finding] = findings({"poker/copy.py": OLD_HAND.replace("OldHand", "Hand")})

    assert finding.message["en"] == (
        "poker/copy.py:2: the program never uses `Hand`. Is it still needed?"
    )


def test_what_only_dead_code_uses_is_dead_and_the_longest_comes_first():
    caller = "def caller(cards):\n    size = spare(cards)\n    return size\n"

    assert dead_names({"poker/hand.py": SPARE + caller}) == ["caller", "spare"]


def test_a_method_of_a_live_class_is_dead_if_only_its_own_test_uses_it():
    method = "    def is_red(self):\n        return self.suit in '♥♦'\n"
    test = "def test_hearts_are_red():\n    assert Card('♥', 'A').is_red()\n"

    assert dead_names({"poker/card.py": method, "tests/test_red.py": test}) == ["Card.is_red"]


def test_a_docstring_keeps_nothing_alive():
    assert dead_names({"poker/hand.py": SPARE + '"""See spare."""\n'}) == ["spare"]


@pytest.mark.parametrize(
    ("file", "use"),
    [
        ("poker/hand.py", "RULES = {2: spare}"),
        ("poker/hand.py", "if __name__ == '__main__':\n    spare([])"),
        ("poker/hand.py", "def main():\n    spare([])"),
        ("poker/hand.py", "def play():\n    spare(input())"),
        ("poker/hand.py", "@app.route('/')\ndef page():\n    return spare([])"),
        ("poker/hand.py", "RULE = methodcaller('spare')"),
        ("poker/hand.py", "RULE = globals()['spa' + 're']"),
        ("poker/card.py", "    def __repr__(self):\n        return spare([])"),
        ("poker/hand.py", "class Sizes(unittest.TestCase):\n    size = spare([])"),
        ("play.py", "from poker.hand import spare as size\nsize([])"),
        ("tests/test_more.py", "def test_draw():\n    assert compare(spare(A), spare(B)) == 0"),
        ("tests/conftest.py", "def aces():\n    return spare('A♠ A♥')"),
    ],
)
def test_a_function_is_alive_if_there_is_any_way_to_it(file, use):
    additions = {"poker/hand.py": SPARE}
    additions[file] = additions.get(file, "") + use

    assert dead_names(additions) == []


def test_a_method_that_a_base_class_may_call_is_alive():
    shell = "class Shell(cmd.Cmd):\n    def do_deal(self, line): ...\nShell().cmdloop()\n"

    assert dead_names({"play.py": shell}) == []


def test_what_an_earlier_assignment_asked_for_is_alive_though_the_adapter_goes_round_it():
    card = """
        class Card:
            def has_same_suit(self, other): ...
            def has_same_colour(self, other): ...
    """
    adapter = "from poker import Card\ndef same_suit(a, b): return Card(*a).suit == Card(*b).suit"
    files = {"poker.py": textwrap.dedent(card).encode(), "adapter.py": adapter.encode()}

    found = dead_code(files, Poker(), course.find("2-1"))

    assert [each.subject for each in found] == ["Card.has_same_colour"]


@pytest.mark.parametrize(
    "doubt",
    [
        {"adapter.py": "def deck(joker):\n    raise NotImplementedError\n"},
        {"play.py": "spare(\n"},
        {"table.py": "ROW = 1\n" * 20_000},
    ],
    ids=["a stub", "a syntax error", "too much code"],
)
def test_nothing_is_said_if_part_of_the_program_cannot_be_followed(doubt):
    assert dead_names({"poker/hand.py": SPARE} | doubt) == []


def test_nothing_is_said_in_a_game_whose_console_may_be_yet_to_come():
    assert dead_names({"poker/hand.py": SPARE}, "7-3") == []
