"""A team's name. It is kept in the history, which no undo rewinds and every hand-in carries."""

import re
import secrets
import unicodedata
from pathlib import Path

from kata.errors import KataError
from kata.history import events
from kata.project import Project
from kata.project.files import composed
from kata.text import _

LONGEST_NAME = 50
EVENT = "team"
# Controls, halves of characters, line breaks, and marks such as the one that reverses text.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp", "Cf"}
EMOJI_JOINER = "\u200d"
# What Windows forbids in a file's name, and the dot that would hide it.
NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]|^\.')
FULL_WIDTH_OFFSET = 0xFEE0
DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\.|$)", re.IGNORECASE)

BAD_NAME = _("a team's name is 1 to {longest} visible characters on one line.")


def checked_name(typed: str) -> str:
    if not _is_a_name(name := composed(typed).strip()):
        raise KataError(BAD_NAME.format(longest=LONGEST_NAME))
    return name


def file_stem(name: str) -> str:
    """The same on every system, since a USB stick goes from one to another."""
    stem = NOT_IN_FILE_NAMES.sub(lambda sign: chr(ord(sign[0]) + FULL_WIDTH_OFFSET), name)
    return f"_{stem}" if DEVICE.match(stem) else stem


def remember(workspace: Project, name: str) -> None:
    """The token makes this history unlike any other, even that of a copy of the workspace."""
    events.record(workspace, EVENT, name=name, token=secrets.token_hex(8))


def name_of(folder: Path) -> str | None:
    """The folder may be a hand-in, whose history can say anything."""
    names = (e.details.get("name") for e in events.newest_first(folder) if e.kind == EVENT)
    return next((name for name in names if isinstance(name, str) and _is_a_name(name)), None)


def _is_a_name(name: str) -> bool:
    shown = name.replace(EMOJI_JOINER, "").strip()
    is_printable = UNPRINTABLE.isdisjoint(map(unicodedata.category, shown))
    return bool(shown) and is_printable and len(name) <= LONGEST_NAME
