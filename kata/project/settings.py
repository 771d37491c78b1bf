"""Reads and changes kata.toml, which says where a solution stands and how to run it."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kata.errors import KataError
from kata.process.command_lines import words_of
from kata.text import LANGUAGES, Language, _, plain, verbatim
from kata.textfiles import NOT_UTF8, read_text, spliced

FILE_NAME = "kata.toml"
FORMAT = 1

# A pattern that names no file, that leads out of the project, or whose ** is not a whole folder.
NOT_A_GLOB = re.compile(r"^[./]*$|^/|:|\0|(^|/)\.\.(/|$)|[^/]\*\*|\*\*(?!/)")
# What TOML makes of a backslash before these letters, as in "S:\tdd\new". No path holds one.
ESCAPES = str.maketrans({"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"})

IN_FILE = verbatim("{path}: {problem}")
NOT_TOML = _("line {line} is not valid TOML ({cause}).")
FULL_WIDTH = _("it holds the full-width or typographic character '{character}'")
BACKSLASH = _("a path with backslashes goes in single quotes")
NEWER = _("format {found} comes from a newer kata, so update kata to open this workspace.")
UNKNOWN_KEY = _("there is no setting '{key}' (choose from {keys}).")
BAD_VALUE = _("{key} cannot be {value!r}; write it like {key} = {example}")


class NewerFormat(KataError):
    """The project was saved by a newer kata, so nothing may touch it."""


@dataclass(frozen=True)
class Settings:
    format: int = FORMAT
    # The assignment, as it was typed. Only the workbook knows what it means.
    stage: str | None = None
    lang: Language | None = None
    command: tuple[str, ...] | None = None
    test_command: tuple[str, ...] | None = None
    remarks: bool = True
    # The assignment that the adapter was written for, if it plays that one game alone.
    only: str | None = None
    # Whether it is an own project, which is not on the course.
    own: bool = False
    # The folder that holds an own project's exercise, as Markdown files.
    steps: str | None = None
    # The path or glob of the JUnit XML that `test_command` writes.
    test_report: str | None = None
    # Whether a hand-in from an own project holds earlier versions of its files.
    share_history: bool = False

    @property
    def is_python(self) -> bool:
        """Say whether the code is in Python. If not, any Python files were left by `kata start`."""
        return not self.command or any(word.endswith(".py") for word in self.command)

    @property
    def uses_pytest(self) -> bool:
        return not (self.command or self.test_command)


def read_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    if not path.is_file():
        return Settings()
    text = read_text(path)
    try:
        return _settings(_parse(text))
    except KataError as error:
        raise type(error)(IN_FILE.format(path=path, problem=error.message)) from error


def nearest_settings_folder(start: Path) -> Path | None:
    """Find the folder at or above `start` that holds a kata.toml."""
    return next((f for f in (start, *start.parents) if (f / FILE_NAME).is_file()), None)


def new_settings(stage: str, language: Language) -> bytes:
    return f'format = {FORMAT}\nstage = "{stage}"\nlang = "{language}"\n'.encode()


def with_values(folder: Path, **values: object) -> bytes:
    """Return the folder's kata.toml with these values, and every other byte as it was."""
    import tomlkit  # Slow to import, and most commands only read.

    path = folder / FILE_NAME
    text = read_text(path) if path.exists() else f"format = {FORMAT}\n"
    data = path.read_bytes() if path.exists() else text.encode()
    document = tomlkit.parse(text)
    for key, value in values.items():
        document[key] = value
        before, text = text, document.as_string()
        try:
            data = spliced(data, before, text)
        except UnicodeEncodeError as error:
            raise KataError(NOT_UTF8.format(path=path)) from error
    return data


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        position = re.search(r"at line (\d+)", str(error))
        line = int(position[1]) if position else len(lines)
        wide = re.search(r"[\u00a0　＝＂＃［］，“”‘’]", lines[line - 1])
        cause = FULL_WIDTH.format(character=wide[0]) if wide else str(error).partition(" (at ")[0]
        if not wide and re.search(r'"[^"]*\\', lines[line - 1]):
            cause = BACKSLASH
        raise KataError(NOT_TOML.format(line=line, cause=cause)) from error


def _settings(table: dict[str, Any]) -> Settings:
    if not table:
        raise KataError(_('it is empty; restore it, or write stage = "1-1".'))
    # First, because a newer format may have keys that this version would call mistakes.
    if isinstance(found := table.get("format"), int) and found > FORMAT:
        raise NewerFormat(NEWER.format(found=found))
    return Settings(**{key: _value(key, value) for key, value in table.items()})


def _value(key: str, written: object) -> Any:
    if key not in _READERS:
        raise KataError(UNKNOWN_KEY.format(key=key, keys=", ".join(_READERS)))
    read, example = _READERS[key]
    if (value := read(written)) is None:
        raise KataError(BAD_VALUE.format(key=key, value=written, example=example))
    return value


def _language(written: object) -> Language | None:
    return next((code for code in LANGUAGES if code == plain(str(written)).strip().lower()), None)


def _command(written: object) -> tuple[str, ...] | None:
    if isinstance(written, str):
        return words_of(written)
    if isinstance(written, list) and written and all(isinstance(word, str) for word in written):
        return (written[0].translate(ESCAPES), *written[1:])
    return None


def _switch(written: object) -> bool | None:
    return written if isinstance(written, bool) else None


def _path(written: object) -> str | None:
    """Return a path as it was typed, even if that was with backslashes in double quotes."""
    if not (isinstance(written, str) and written):
        return None
    typed = written.translate(ESCAPES)
    # TOML has then also halved the two backslashes that begin a network path.
    return "\\" + typed if typed != written and written.startswith("\\") else typed


def _glob(written: object) -> str | None:
    """Return a pattern for files inside the project, with forward slashes."""
    pattern = (_path(written) or "").replace("\\", "/")
    return None if NOT_A_GLOB.search(pattern) else pattern


_READERS: dict[str, tuple[Callable[[object], object], str]] = {
    "format": (lambda written: FORMAT if written == FORMAT else None, str(FORMAT)),
    "stage": (str, '"2-1"'),
    "only": (str, '"5-1"'),
    "lang": (_language, '"ja"'),
    "command": (_command, '["ruby", "adapter.rb"]'),
    "test_command": (_command, '["npm", "test"]'),
    "remarks": (_switch, "false"),
    "own": (_switch, "true"),
    "steps": (_path, '"../steps"'),
    "test_report": (_glob, '"reports/*.xml"'),
    "share_history": (_switch, "true"),
}
