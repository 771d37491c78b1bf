"""Rewrites a feature as people type it into one that Gherkin reads as they meant it.

Gherkin takes a line that it does not recognise for a description, so a full-width colon would
silently cost a scenario. Every line keeps its place, so that messages can name it.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from gherkin.dialect import DIALECTS

from kata.text import Language

# Full-width spaces, letters, digits and angle brackets. Other punctuation may be a step's own.
_NARROW = str.maketrans("\u3000\u00a0＜＞", "  <>") | {
    code + 0xFEE0: code for code in range(128) if chr(code).isalnum()
}
_HEADINGS = ("feature", "rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")


@dataclass(frozen=True)
class Tidied:
    language: Language
    lines: list[str]
    # The lines that cannot be mere description: those that start a Given or a Then.
    step_lines: list[int]


def tidy(text: str) -> Tidied:
    lines = [line.translate(_NARROW) for line in re.split(r"\r\n|\r|\n", text)]
    japanese = any(_pattern("ja", _HEADINGS).match(line.strip()) for line in lines)
    language: Language = "ja" if japanese or "language: ja" in text else "en"
    names: Counter[str] = Counter()
    step_lines = []
    in_docstring = False
    for index, line in enumerate(lines):
        if line.strip().startswith(('"""', "```")):
            in_docstring = not in_docstring
        elif not in_docstring:
            lines[index] = _tidy_line(line.strip(), language, names)
            if _is_surely_a_step(lines[index], line.strip(), language):
                step_lines.append(index + 1)
    return Tidied(language, lines, step_lines)


def _is_surely_a_step(tidied: str, typed: str, language: Language) -> bool:
    """A description that wraps may well begin a line with "then", or with "When"."""
    certain = _keywords(language, ("given", "then"))
    return tidied.partition(" ")[0] in certain and typed.startswith(tuple(certain))


def _tidy_line(line: str, language: Language, names: Counter[str]) -> str:
    if line.startswith(("#", "＃")):
        return ""
    if line.startswith(("@", "＠")):
        return line.replace("＠", "@")
    if line.startswith(("|", "｜", "│")):
        return re.sub("[｜│]", "|", line).removesuffix("|") + "|"
    if heading := _pattern(language, _HEADINGS).match(line):
        keyword, name = _spelling(language, heading[1]), line[heading.end() :].strip()
        if keyword in _keywords(language, ("scenario", "scenarioOutline")):
            # Of two scenarios with one name, pytest-bdd would run only the last.
            names[name] += 1
            if names[name] > 1:
                name += f" ({names[name]})"
        return f"{keyword}: {name}"
    if step := _pattern(language, _STEPS).match(line):
        return f"{_spelling(language, step[1])} {line[step.end() :].strip()}"
    return line


@cache
def _keywords(language: Language, kinds: tuple[str, ...]) -> list[str]:
    dialect: dict[str, list[str]] = DIALECTS[language]  # type: ignore[assignment]
    words = {word.strip() for kind in kinds for word in dialect[kind]} - {"*"}
    return sorted(words, key=len, reverse=True)


@cache
def _pattern(language: Language, kinds: tuple[str, ...]) -> re.Pattern[str]:
    step_end = "" if language == "ja" else r"\s"
    end = r"\s*[:：]" if kinds == _HEADINGS else step_end
    return re.compile(f"({'|'.join(_keywords(language, kinds))}){end}", re.IGNORECASE)


def _spelling(language: Language, typed: str) -> str:
    return next(k for k in _keywords(language, _HEADINGS + _STEPS) if k.lower() == typed.lower())
