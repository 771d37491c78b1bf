"""Commands speak the language of --lang, or else of kata.toml, or else of the locale.

The classes here make click do the same in its help and its complaints.
"""

import contextlib
import locale
import os
import sys
from pathlib import Path

import click

from kata.errors import KataError
from kata.reports.encoding import can_write
from kata.text import Language, language_of_locale

# click keeps these for the command: what --lang said, and the folder that was named.
CHOSEN = "kata.language"
SUBJECT = "kata.folder"


def preferred_language(ctx: click.Context) -> Language:
    """Return the language for the files that kata writes."""
    return ctx.meta.get(CHOSEN) or _of_workspace(ctx.meta.get(SUBJECT, Path())) or _of_locale()


def language(ctx: click.Context) -> Language:
    """Return the language for the terminal: English, if Japanese would be question marks."""
    return preferred_language(ctx) if can_write(sys.stdout, "課題") else "en"


def _of_workspace(start: Path) -> Language | None:
    from kata.project.settings import nearest_settings_folder, read_settings

    # Whichever command needs the settings will say what is wrong with them.
    with contextlib.suppress(KataError, OSError):
        if folder := nearest_settings_folder(start.absolute()):
            return read_settings(folder).lang
    return None


def _of_locale() -> Language:
    try:
        system = locale.getlocale()[0]
    except ValueError:
        system = None
    return language_of_locale(os.environ, system)
