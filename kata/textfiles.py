"""Reads text files as editors really save them."""

import codecs
import contextlib
import io
import tokenize
from pathlib import Path

from kata.errors import KataError
from kata.text import Text

SIZE_LIMIT = 1_000_000

TOO_LARGE = Text("{path} is larger than 1 MB.", "{path} が上限の 1 MB を超えています。")
UNREADABLE = Text(
    "{path}, line {line}, is neither UTF-8 nor Shift_JIS: save the file as UTF-8.",
    "{path} の {line} 行目は UTF-8 でも Shift_JIS でもありません。UTF-8 で保存してください。",
)


def read_text(path: Path) -> str:
    """The file's text, with its line ends as they were saved."""
    if path.stat().st_size > SIZE_LIMIT:
        raise KataError(TOO_LARGE.format(path=path))
    data = path.read_bytes()
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
    raise KataError(UNREADABLE.format(path=path, line=line))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    return ("utf-8-sig", "cp932")


def with_line_ends_of(original: str, addition: str) -> str:
    return addition.replace("\n", "\r\n") if "\r\n" in original else addition


def python_encoding(source: bytes) -> str:
    """The one that Python itself would read it in."""
    return tokenize.detect_encoding(io.BytesIO(source).readline)[0]


def decoded(raw: bytes) -> str:
    """For names and program output, where there is nobody to ask about the encoding."""
    for encoding in ("utf-8", "cp932"):
        with contextlib.suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    return raw.decode("cp437")
