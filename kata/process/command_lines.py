"""Reads the command lines that people write, and writes command lines for them to copy."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from kata.errors import KataError
from kata.text import _

MISSING = _("the program '{program}' is missing: install it, or put it on the PATH.")


def located(command: Sequence[str], folder: Path) -> list[str]:
    """Return the command with its program's full path, or refuse if there is no such program.

    This also finds npm.cmd for `npm`, which Windows would not start by that name.
    """
    program, *arguments = command
    if "/" in program or os.sep in program:
        # By name within its folder: only so does Python 3.11 try Windows' extensions.
        found = shutil.which((folder / program).name, path=(folder / program).parent)
    else:
        found = shutil.which(program)
    if found is None:
        raise KataError(MISSING.format(program=program))
    return [str(Path(found).absolute()), *arguments]


def words_of(line: str) -> tuple[str, ...] | None:
    """Split a line at the spaces outside quotes. Return None if it is empty or a quote is open.

    A backslash is no escape, since Windows paths have them.
    """
    lexer = shlex.shlex(line.replace("\u3000", " "), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return tuple(lexer) or None
    except ValueError:
        return None


# Lines for a person to copy, quoted for the shells of their system.


# Each line by the name of its shell. The name is empty where all the shells agree.
Lines = dict[str, str]


def go_into(folder: Path, platform: str = sys.platform) -> Lines:
    name = str(folder.absolute() if str(folder).startswith(("-", "~")) else folder)
    if platform != "win32":
        return {"": shlex.join(["cd", name])}
    return {
        "PowerShell": f"cd -LiteralPath {_for_powershell(name)}",
        "cmd": f"cd /d {_for_cmd(name)}",
    }


def run_program(words: list[str], platform: str = sys.platform) -> Lines:
    if platform != "win32":
        return {"": shlex.join(words)}
    return {
        "PowerShell": " ".join(["&", *map(_for_powershell, words)]),
        "cmd": " ".join(map(_for_cmd, words)),
    }


def install(requirements: Iterable[str]) -> Lines:
    if find_spec("pip"):
        return run_program([sys.executable, "-m", "pip", "install", *requirements])
    # The environments that uv makes have no pip.
    return run_program(["uv", "pip", "install", "--python", sys.executable, *requirements])


def labelled(lines: Lines) -> list[str]:
    """Return the rows to print, with each shell's name above its line where the shells differ."""
    if "" in lines:
        return [lines[""]]
    return [row for shell, line in lines.items() for row in (f"({shell})", f"  {line}")]


def _for_powershell(word: str) -> str:
    # It takes curly quotes for quotes too.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _for_cmd(word: str) -> str:
    # It expands %NAME% even between quotes.
    return '"' + word.replace("%", '"^%"') + '"'
