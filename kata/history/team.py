"""Keeps a team's name in the history, which no undo rewinds and every hand-in carries."""

import re
import secrets
import unicodedata
from pathlib import Path

from kata import history
from kata.errors import KataError
from kata.history.events import TeamNamed
from kata.project import Project
from kata.project.files import composed
from kata.text import _

LONGEST_NAME = 50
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
    """Spell a name so that every system takes it, as a USB stick goes from one to another."""
    stem = NOT_IN_FILE_NAMES.sub(lambda sign: chr(ord(sign[0]) + FULL_WIDTH_OFFSET), name)
    return f"_{stem}" if DEVICE.match(stem) else stem


def remember(project: Project, name: str) -> None:
    history.record(project, TeamNamed(name, token=secrets.token_hex(8)))


def name_of(folder: Path) -> str | None:
    """Return the team's latest valid name. A hand-in's history can say anything."""
    named = reversed(history.read(folder).of_kind(TeamNamed))
    return next((event.name for event in named if _is_a_name(event.name)), None)


def _is_a_name(name: str) -> bool:
    shown = name.replace(EMOJI_JOINER, "").strip()
    is_printable = UNPRINTABLE.isdisjoint(map(unicodedata.category, shown))
    return bool(shown) and is_printable and len(name) <= LONGEST_NAME
