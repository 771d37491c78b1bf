"""Explains a beginner's error in adapter.py, which is handed each card as a tuple."""

import re
import traceback
from pathlib import Path
from types import FrameType

from kata.cards import DECK
from kata.process import advice
from kata.process.source_locations import own_file
from kata.text import Text, _

LACKS_ONE_ARGUMENT = re.compile(r"__(init|new)__\(\) missing 1 required .*: '(rank|suit)'")

UNPACK_IT = _(
    "adapter.py is given each card as one tuple, (suit, rank). Unpack it, as in `Card(*a)`."
)
TUPLE_FOR_CARD = _(
    "adapter.py is given each card as a tuple, (suit, rank). Make your own card of it first."
)


def advice_for(error: BaseException, folder: Path) -> Text | None:
    """Return the cure for a misused tuple, or else for any error that beginners often make."""
    return advice.advice_for(error, folder, first=_about_tuples)


def _about_tuples(error: BaseException, folder: Path) -> Text | None:
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if own_file(frame.f_code.co_filename, folder)]
    match error:
        case AttributeError(obj=tuple(("♠" | "♥" | "♦" | "♣", str()))):
            return TUPLE_FOR_CARD if any(map(_is_in_adapter, frames)) else None
        case TypeError() if own and LACKS_ONE_ARGUMENT.search(str(error)):
            return UNPACK_IT if _is_in_adapter(own[-1]) and _holds_a_card(own[-1]) else None
    return None


def _is_in_adapter(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "adapter"


def _holds_a_card(frame: FrameType) -> bool:
    values = (v[0] if isinstance(v, list) and v else v for v in frame.f_locals.values())
    return any(isinstance(value, tuple) and value in DECK for value in values)
