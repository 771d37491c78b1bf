"""File names, as Japanese Windows and macOS leave them."""

import contextlib
import os
import unicodedata


def decoded(raw: bytes) -> str:
    """Composed, since macOS stores ペ as ヘ and a mark, and Python imports by the composed name."""
    for encoding in ("utf-8", "cp932"):
        with contextlib.suppress(UnicodeDecodeError):
            return unicodedata.normalize("NFC", raw.decode(encoding))
    return raw.decode("cp437")


def readable(name: str) -> str:
    return decoded(os.fsencode(name))
