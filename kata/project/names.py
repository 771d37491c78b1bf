"""File names, as Japanese Windows and macOS leave them."""

import os
import unicodedata

from kata.textfiles import decoded


def composed(name: str) -> str:
    """macOS stores ペ as ヘ and a mark, and Python imports by the composed name."""
    return unicodedata.normalize("NFC", name)


def readable(name: str) -> str:
    return composed(decoded(os.fsencode(name)))
