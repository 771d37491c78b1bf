"""Holds each message in both languages until it is shown. The Japanese is in `locale`."""

import gettext
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Language = Literal["ja", "en"]
LANGUAGES: tuple[Language, ...] = ("ja", "en")

_JAPANESE = gettext.translation("kata", Path(__file__).with_name("locale"), ["ja"])

# Variation selectors, combining marks and fillers.
_PRINTABLE_BUT_BLANK = (
    "[\u0300-\u036f\u115f\u1160\u180b-\u180f\u2800\u3099\u309a\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


@dataclass(frozen=True)
class Text:
    """A message in English and Japanese."""

    en: str
    ja: str

    def __getitem__(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en

    def format(self, **values: object) -> "Text":
        def fill(language: Language) -> str:
            filling = {
                name: value[language] if isinstance(value, Text) else value
                for name, value in values.items()
            }
            return self[language].format(**filling)

        return Text(fill("en"), fill("ja"))

    def join(self, parts: Iterable["Text"]) -> "Text":
        parts = list(parts)
        return Text(self.en.join(p.en for p in parts), self.ja.join(p.ja for p in parts))


def _(english: str, context: str | None = None) -> Text:
    """Return the message with its translation. `context` tells apart two with the same English."""
    japanese = _JAPANESE.pgettext(context, english) if context else _JAPANESE.gettext(english)
    return Text(english, japanese)


def sentences(parts: Iterable[Text]) -> Text:
    """Join whole sentences. Japanese puts no space after a full stop."""
    parts = list(parts)
    return Text(" ".join(part.en for part in parts), "".join(part.ja for part in parts))


def verbatim(words: str) -> Text:
    """Return words that need no translation, such as a participant's own, as a message."""
    return Text(words, words)


def plain(typed: str) -> str:
    """Return typed text without full-width forms, or the variation selectors that NFKC leaves."""
    return re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", typed))


def visible(words: str) -> str:
    """Spell out invisible characters, so that two values that differ do not look alike."""
    spelled = (c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in words)
    return re.sub(_PRINTABLE_BUT_BLANK, lambda blank: ascii(blank[0])[1:-1], "".join(spelled))


def language_of_locale(environment: Mapping[str, str], system: str | None) -> Language:
    """Choose the language by the locale variables, or else by the system's locale.

    Windows sets none of the variables, and calls its locale "Japanese_Japan". VS Code sets LANG
    to the language of its own menus, which is English until a language pack is installed.
    """
    if environment.get("TERM_PROGRAM") == "vscode" and (system or "").lower().startswith("ja"):
        environment = {**environment, "LANG": ""}
    names = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, names), system or "")
    return "ja" if locale.lower().startswith("ja") else "en"
