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
IN_THE_FOLDER = _("'{program}' is not on the PATH. For the one in this folder, write ./{program}")
NOT_FOR_BATCH = _("{program} is a batch file, which cannot be given a line break or a % sign.")

# Not PATHEXT, which also lists scripts such as .js: Windows cannot start those as a process.
BATCH_ENDINGS = (".bat", ".cmd")
PROGRAM_ENDINGS = (".com", ".exe", *BATCH_ENDINGS)


def find_program(name: str, folder: Path | None = None) -> str | None:
    """Return the full path of the program in the folder, or on the PATH if no folder is given.

    On Windows, `shutil.which` alone would prefer a node.js in the current folder to node.exe.
    """
    needs_ending = sys.platform == "win32" and not name.lower().endswith(PROGRAM_ENDINGS)
    names = [name + ending for ending in PROGRAM_ENDINGS] if needs_ending else [name]
    folders = [folder] if folder else map(Path, filter(None, os.get_exec_path()))
    paths = (str((each / name).absolute()) for each in folders for name in names)
    return next(filter(shutil.which, paths), None)


def located(command: Sequence[str], folder: Path) -> list[str]:
    """Return the command with its program's full path, or refuse if there is no such program.

    This also finds npm.cmd for `npm`, which Windows would not start by that name.
    """
    program, *arguments = command
    is_a_path = "/" in program or os.sep in program
    if found := find_program(program, folder if is_a_path else None):
        return [found, *arguments]
    problem = IN_THE_FOLDER if find_program(program, folder) else MISSING
    raise KataError(problem.format(program=program))


def for_popen(command: Sequence[str]) -> Sequence[str] | str:
    """Return what to give `Popen`, so that the program gets its arguments as text.

    Windows hands a batch file's arguments to cmd, which would take the | in `add|sub` for a pipe.
    """
    if sys.platform != "win32" or not command[0].lower().endswith(BATCH_ENDINGS):
        return command
    # No quoting protects these, since a batch file's `call` reads each % a second time.
    if re.search(r"[\r\n%]", "".join(command[1:])):
        raise KataError(NOT_FOR_BATCH.format(program=Path(command[0]).name))
    line = " ".join(map(_for_batch_file, command))
    return f'"{os.environ["COMSPEC"]}" /d /v:off /s /c "{line}"'


def _for_batch_file(word: str) -> str:
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    # Backslashes before a quote are doubled, or the program would take them for its escape.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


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
