"""Explains a beginner's error with the cards that an adapter is given: tuples, and plain suits."""

import ast
import re
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import FrameType

from cardgames.cards import DECK
from kata.process import advice
from kata.process.source_locations import Place, own_file
from kata.text import Text, _

LACKS_ONE_ARGUMENT = re.compile(r"__(init|new)__\(\) missing 1 required .*: '(rank|suit)'")

UNPACK_IT = _(
    "adapter.py is given each card as one tuple, (suit, rank). Unpack it, as in `Card(*a)`."
)
TUPLE_FOR_CARD = _(
    "adapter.py is given each card as a tuple, (suit, rank). Make your own card of it first."
)
INVISIBLE = _(
    "{place}: an invisible character (U+{code:X}) follows {suit}, as often in pasted text."
    " kata passes {suit} without it, so delete it, or accept both."
)
ONLY_SUITS = re.compile("[♠♥♣♦\ufe0e\ufe0f ,]+")
SUIT_AND_SELECTOR = re.compile("([♠♥♣♦])([\ufe0e\ufe0f]?)")

# Where the code spells a suit, the suit, and the variation selector after it if there is one.
Spelling = tuple[Place, str, str]


def advice_for(error: BaseException, folder: Path) -> Text | None:
    """Return the cure for a misused tuple or suit, or else for any common beginner's error."""
    return advice.advice_for(error, folder, first=_about_cards)


def _about_cards(error: BaseException, folder: Path) -> Text | None:
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if own_file(frame.f_code.co_filename, folder)]
    match error:
        case AttributeError(obj=tuple(("♠" | "♥" | "♦" | "♣", str()))):
            return TUPLE_FOR_CARD if any(map(_is_in_adapter, frames)) else None
        case TypeError() if own and LACKS_ONE_ARGUMENT.search(str(error)):
            return UNPACK_IT if _is_in_adapter(own[-1]) and _holds_a_card(own[-1]) else None
        case ValueError() | KeyError() | AssertionError() | StopIteration():
            given = "".join(repr(frame.f_locals) for frame in own if _is_in_adapter(frame))
            return about_pasted_suits(given, list(_suits_in_code(folder))) if given else None
    return None


def about_pasted_suits(given: str, spelled: Sequence[Spelling]) -> Text | None:
    """Point at a given suit that the code only ever spells with a variation selector after it."""
    known = {suit for _place, suit, selector in spelled if not selector}
    for place, suit, selector in spelled:
        if suit in given and suit not in known:
            return INVISIBLE.format(place=place, code=ord(selector), suit=suit)
    return None


def _suits_in_code(folder: Path) -> Iterator[Spelling]:
    """Yield each suit in the imported code's strings of suits, with any selector after it."""
    for file, tree in advice.imported_code(folder):
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and ONLY_SUITS.fullmatch(text := str(node.value)):
                for suit, selector in SUIT_AND_SELECTOR.findall(text):
                    yield Place(file, node.lineno), suit, selector


def _is_in_adapter(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "adapter"


def _holds_a_card(frame: FrameType) -> bool:
    values = (v[0] if isinstance(v, list) and v else v for v in frame.f_locals.values())
    return any(isinstance(value, tuple) and value in DECK for value in values)
