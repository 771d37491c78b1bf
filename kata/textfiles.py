"""Reads text files as editors really save them, and changes them without re-encoding them."""

import codecs
import io
import math
import tokenize
from pathlib import Path
from typing import TYPE_CHECKING

from kata.errors import KataError
from kata.text import _

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

SIZE_LIMIT = 1_000_000
# In order of preference. Any bytes at all can be read as cp437.
FILE_ENCODINGS = ["utf_16", "utf_8", "cp932"]
NAME_ENCODINGS = ["utf_8", "cp932", "cp437"]

NOT_UTF8 = _("{path} is not in UTF-8: save it as UTF-8.")


def read_text(path: Path) -> str:
    """Return the file's text, with its line ends as they were saved."""
    if path.stat().st_size > SIZE_LIMIT:
        raise KataError(_("{path} is larger than 1 MB.").format(path=path))
    if (reading := _reading(path.read_bytes(), FILE_ENCODINGS)) is None:
        raise KataError(NOT_UTF8.format(path=path))
    return str(reading)


def decoded(raw: bytes) -> str:
    """Return a name or a program's output as text, whatever its encoding. This never fails."""
    return str(_reading(raw, NAME_ENCODINGS))


def unicode_encoding(data: bytes) -> str | None:
    """Return the encoding in which to add to the data, or None if it is not UTF-8 or UTF-16."""
    reading = _reading(data, ["utf_16", "utf_8"])
    if reading is not None and reading.encoding == "utf_16":
        return "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    return None if reading is None else reading.encoding


def spliced(data: bytes, old: str, new: str) -> bytes:
    """Return `data`, which reads as `old`, with new bytes only where `new` differs from it."""
    start = _common_length(old, new)
    kept = _common_length(old[start:][::-1], new[start:][::-1])
    encoding = unicode_encoding(data)

    def offset(index: int) -> int:
        return len(data) - len(old[index:].encode(encoding or "cp932"))

    middle = new[start : len(new) - kept].encode(encoding or "ascii")
    return data[: offset(start)] + middle + data[offset(len(old) - kept) :]


def with_line_ends_of(original: str, addition: str) -> str:
    return addition.replace("\n", "\r\n") if "\r\n" in original else addition


def python_encoding(source: bytes) -> str:
    """Return the encoding in which Python itself would read the source."""
    return tokenize.detect_encoding(io.BytesIO(source).readline)[0]


def _common_length(a: str, b: str) -> int:
    shorter = min(len(a), len(b))
    return next((index for index in range(shorter) if a[index] != b[index]), shorter)


def _reading(data: bytes, encodings: list[str]) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # Slow to import, and most children read no text.

    # Its scores are made for prose: they refuse Ａ班, and take a UTF-8 table of suits for cp932.
    readings = from_bytes(
        data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    return min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
