"""Mistakes seen in public solutions to the exercise, each made in the worked solution."""

from dataclasses import dataclass

from tests.support import edit


@dataclass(frozen=True)
class Mistake:
    name: str
    stage: str
    file: str
    right: str
    wrong: str
    rule: str
    simplest: str

    def make(self, folder):
        edit(folder / "poker" / self.file, self.right, self.wrong)


MISTAKES = [
    Mistake(
        "suit written first",
        "1-1",
        "card.py",
        "self.rank + self.suit",
        "self.suit + self.rank",
        "notation",
        "♠ 2",
    ),
    Mistake(
        "the ace neighbours only K",
        "2-2",
        "ranks.py",
        "distance == 1 or",
        '(distance == 1 and "A" not in (first, second)) or',
        "ace-low-straight",
        "A♠ 2♥",
    ),
    Mistake(
        "a straight above a pair",
        "3-1",
        "hand.py",
        "Category.STRAIGHT,\n    Category.PAIR,",
        "Category.PAIR,\n    Category.STRAIGHT,",
        "category-order",
        "2♠ 2♥ / 2♣ 3♠",
    ),
    Mistake(
        "a flush above a pair",
        "3-1",
        "hand.py",
        "Category.FLUSH,\n    Category.STRAIGHT,\n    Category.PAIR,",
        "Category.STRAIGHT,\n    Category.PAIR,\n    Category.FLUSH,",
        "category-order",
        "2♠ 2♥ / 2♣ 4♣",
    ),
    Mistake(
        "the sign reversed throughout",
        "3-1",
        "hand.py",
        "first.strength - second.strength",
        "second.strength - first.strength",
        "reversed",
        "2♠ 2♥ / 2♣ 3♠",
    ),
    Mistake(
        "2-A ranked by its ace",
        "3-2",
        "hand.py",
        "*values(self.cards)",
        "*sorted((14 if v == 1 else v for v in values(self.cards)), reverse=True)",
        "ace-low-is-weakest",
        "A♠ 2♥ / 2♠ 3♥",
    ),
    Mistake(
        "a pair missed when it is the two lower cards",
        "4-1",
        "three_card.py",
        "if different_ranks == 2:",
        "from .ranks import values\n    if values(cards)[0] == values(cards)[1]:",
        "pair",
        "2♠ 2♥ 3♠",
    ),
    Mistake(
        "three of a kind below a flush",
        "4-2",
        "three_card.py",
        "Category.FLUSH,\n    Category.STRAIGHT,\n    Category.THREE_OF_A_KIND,",
        "Category.THREE_OF_A_KIND,\n    Category.FLUSH,\n    Category.STRAIGHT,",
        "category-order",
        "2♠ 2♥ 2♣ / 2♦ 3♠ 4♠",
    ),
    Mistake(
        "the odd card compared before the pair",
        "4-2",
        "ranks.py",
        "(held.count(value), value)",
        "(-held.count(value), value)",
        "pair-rank",
        "2♠ 2♥ 3♠ / 2♣ 3♥ 3♣",
    ),
]
MISTAKE = {mistake.name: mistake for mistake in MISTAKES}
