"""A command talks to its user through these: it prints, asks, writes a file, and exits."""

import json
import sys
from pathlib import Path

import click

from kata.project.writing import write_whole
from kata.reports.screen import Screen
from kata.terminal.language import screen_language
from kata.text import Text, _, plain

WATCH_SCREEN = "kata.screen"
# Under this name the watch leaves a function that reads yes or no from a single key.
WATCH_ANSWER = "kata.answer"
ANSWERS = dict.fromkeys(("y", "yes", "はい"), True) | dict.fromkeys(
    ("", "n", "no", "いいえ"), False
)


def open_screen() -> Screen:
    """Return the screen to print on: the watch's, for a command that runs on one of its keys."""
    return click.get_current_context().meta.get(WATCH_SCREEN) or Screen(screen_language())


def print_json(document: object) -> None:
    """Print one line of JSON, in ASCII, so that it survives any console encoding."""
    print(json.dumps(document), flush=True)


def write_output(path: Path, data: bytes) -> None:
    """Write a file that the user asked for, so that a browser never reads half of it."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device can be written to, but not replaced.
        else:
            write_whole(path.resolve(), data)
    except OSError as error:
        error.filename = path  # The user knows nothing of a temporary file.
        raise


def finish(succeeded: bool) -> None:
    """End the command, with exit code 0 or 1."""
    click.get_current_context().exit(0 if succeeded else 1)


def confirm_at_a_terminal(screen: Screen, question: Text, yes: bool) -> None:
    """Ask a person, but not a script, which has nobody to answer."""
    if not yes and can_ask():
        confirm(screen, question)


def can_ask() -> bool:
    """Say whether the input is a terminal, at which a person could answer."""
    is_terminal = bool(sys.stdin and sys.stdin.isatty())
    if sys.platform == "win32" and is_terminal:  # NUL calls itself one too, but has no mode.
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno())), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return is_terminal


def ask(screen: Screen, question: Text) -> bool:
    """Ask until the answer is clear, and return whether it is yes."""
    if answer_by_key := click.get_current_context().meta.get(WATCH_ANSWER):
        screen.say(question)
        return bool(answer_by_key())
    answer = None
    while answer is None:
        screen.say(question)
        try:
            answer = ANSWERS.get(plain(input("[y/N] ")).strip().lower())
        except (EOFError, UnicodeDecodeError):
            answer = False
    return answer


def confirm(screen: Screen, question: Text) -> None:
    """End the command unless the answer is yes."""
    if not ask(screen, question):
        if WATCH_SCREEN in click.get_current_context().meta:  # A key takes no options.
            screen.say(_("Nothing was done."))
        else:
            screen.say(_("Nothing was done. (--yes skips the question.)"))
        finish(succeeded=False)
