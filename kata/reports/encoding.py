"""Any text can be printed safely, even where the console lacks a character, as cp932 lacks ♠."""

import codecs
import io
import re
import sys
from typing import TextIO

STAND_INS = dict(zip("♠♥♣♦♤♡♧♢•–—−→✓━─│▌…", "SHCDSHCD*--->+--||.", strict=True)) | {
    "\ufe0e": "",
    "\ufe0f": "",
}

# Control characters, those that reorder the text around them, and those that XML forbids.
_CONTROLS = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return STAND_INS.get(error.object[error.start], "?"), error.start + 1


codecs.register_error("kata-stand-in", _stand_in)


def tolerate_any_character(stream: TextIO) -> None:
    """Make a stream write a stand-in for each character that its encoding lacks."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="kata-stand-in")


def turn_on_escape_sequences(stream: TextIO) -> None:
    """Let the classic Windows console be cleared. rich looks only once, so call this first."""
    if sys.platform == "win32" and stream and stream.isatty():
        from colorama.winterm import enable_vt_processing

        enable_vt_processing(stream.fileno())


def can_write(stream: TextIO, sample: str) -> bool:
    try:
        sample.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def inert(text: str) -> str:
    """Spell out the text's control characters, so that none can drive the terminal."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text.replace("\t", "    "))


def one_line(text: str) -> str:
    """Return the text inert, with its line breaks spelled out too."""
    return inert(text).replace("\n", "\\n")
