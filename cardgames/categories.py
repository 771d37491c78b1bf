"""Names poker's categories of hand, and recognises the names that people and solutions use."""

import re
from functools import lru_cache

from kata.text import _, plain

NAMES = {
    "high_card": _("high card"),
    "pair": _("pair"),
    "two_pair": _("two pair"),
    "three_of_a_kind": _("three of a kind"),
    "straight": _("straight"),
    "flush": _("flush"),
    "full_house": _("full house"),
    "four_of_a_kind": _("four of a kind"),
    "straight_flush": _("straight flush"),
    "royal_flush": _("royal flush"),
    "five_of_a_kind": _("five of a kind"),
}
NOT_A_CATEGORY = _("'{name}' is not a category: {names}.")
# The English names as the lesson of 5-1 spells them.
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
    # The Japanese names, as a Japanese programmer spells them in code.
    "no pair": "high_card",
    "three card": "three_of_a_kind",
    "three cards": "three_of_a_kind",
    "four card": "four_of_a_kind",
    "four cards": "four_of_a_kind",
    "five card": "five_of_a_kind",
    "five cards": "five_of_a_kind",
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
    """Return the category of that name, whatever its case and separators, or None."""
    return _BY_LETTERS.get(_letters(name))


def category_in(sentence: str) -> str | None:
    """Return the name of a category as a sentence spells it, if it names just one."""
    # A name is taken whole, or a mistyped "strait flush" would be a flush.
    lead = r"(?:^|\b(?:an?|is|be|as|or|and|get|have)\s|[^\w\s])\s*"
    english = rf"{lead}(?=([a-z][a-z _-]*?)(?: hand| of \w+| or .*| and .*)?\s*(?:[^\w\s-]|$))"
    katakana = r"[ァ-ー]+(?:\s[ァ-ー]+)*"
    words = re.findall(english, sentence, re.IGNORECASE | re.ASCII) + re.findall(katakana, sentence)
    names = set(filter(category_named, words))
    return names.pop() if len(names) == 1 else None
