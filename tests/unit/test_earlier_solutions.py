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


def test_a_solution_that_was_supplied_with_plain_strings_is_still_known():
    assignment = course.find("5-1")
    files = contents.code(assignment, "en", solved=True)
    card = files["poker/card.py"].decode()
    for plain, narrow in NARROWING.items():
        assert narrow in card
        card = card.replace(narrow, plain)
    assert is_supplied_code(files | {"poker/card.py": card.encode()}, assignment)
