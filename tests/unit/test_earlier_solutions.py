import pytest

from cardgames import course
from cardgames.workspace import contents
from cardgames.workspace.supplied import is_supplied_code

NARROWING = {
    "import Self": "import Literal, Self, get_args",
    'SUITS = ("♠", "♥", "♣", "♦")': 'Suit = Literal["♠", "♥", "♣", "♦"]',
    'RANKS = ("A"': 'Rank = Literal["A"',
    '"K")\n': '"K"]\nSUITS = get_args(Suit)\nRANKS = get_args(Rank)\n',
    "suit: str": "suit: Suit",
    "rank: str": "rank: Rank",
}
TWICE = """\
    if strength(first) == strength(second):
        return 0
    return 1 if strength(first) > strength(second) else -1
"""


def test_a_solution_that_was_supplied_with_plain_strings_is_still_known():
    assignment = course.find("5-1")
    files = contents.code(assignment, "en", solved=True)
    card = files["poker/card.py"].decode()
    for plain, narrow in NARROWING.items():
        assert narrow in card
        card = card.replace(narrow, plain)
    assert is_supplied_code(files | {"poker/card.py": card.encode()}, assignment)


@pytest.mark.parametrize("id", ["9-2", "9-3"])
def test_a_solution_that_worked_each_strength_out_twice_is_still_known(id):
    assignment = course.find(id)
    files = contents.code(assignment, "en", solved=True)
    head, last_lines, _ = files["poker/house.py"].decode().partition("    first_strength =")
    assert last_lines
    assert is_supplied_code(files | {"poker/house.py": (head + TWICE).encode()}, assignment)
