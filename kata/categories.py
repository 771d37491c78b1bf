"""The categories of every game, and the names that people and solutions give them."""

import re
from functools import lru_cache

from kata.cards import plain
from kata.text import Text

NAMES = {
    "high_card": Text("high card", "ハイカード"),
    "pair": Text("pair", "ペア"),
    "two_pair": Text("two pair", "ツーペア"),
    "three_of_a_kind": Text("three of a kind", "スリーカード"),
    "straight": Text("straight", "ストレート"),
    "flush": Text("flush", "フラッシュ"),
    "full_house": Text("full house", "フルハウス"),
    "four_of_a_kind": Text("four of a kind", "フォーカード"),
    "straight_flush": Text("straight flush", "ストレートフラッシュ"),
    "royal_flush": Text("royal flush", "ロイヤルストレートフラッシュ"),
    "five_of_a_kind": Text("five of a kind", "ファイブカード"),
}
FIVE_CARD_DISPLAY_NAMES = {
    "high_card": "High Card",
    "pair": "Pair",
    "two_pair": "Two pairs",
    "three_of_a_kind": "Trips",
    "straight": "Straight",
    "flush": "Flush",
    "full_house": "Full House",
    "four_of_a_kind": "Quads",
    "straight_flush": "Straight Flush",
    "royal_flush": "Royal Flush",
    "five_of_a_kind": "Five of a Kind",
}
_OTHER_NAMES = {
    "ノーペア": "high_card",
    "one pair": "pair",
    "ワンペア": "pair",
    "royal straight flush": "royal_flush",
}


def _letters(name: str) -> str:
    return re.sub(r"[\s_.・-]", "", plain(name)).casefold()


_BY_LETTERS = {
    _letters(name): category
    for name, category in [
        *((name, category) for category, text in NAMES.items() for name in (text.en, text.ja)),
        *((name, category) for category, name in FIVE_CARD_DISPLAY_NAMES.items()),
        *_OTHER_NAMES.items(),
    ]
}


@lru_cache(maxsize=256)
def category_named(name: str) -> str | None:
    """Whatever the case and the separators."""
    return _BY_LETTERS.get(_letters(name))
