"""The watch and the replay read single keys, with no Enter, and with a time limit."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from kata.terminal.dialogue import can_ask
from kata.text import plain

POLL_SECONDS = 0.02
ARROWS = {
    prefix + letter: arrow
    # A POSIX terminal has two ways to send an arrow, and Windows a third.
    for prefix, letters in (("\x1b[", "ABCD"), ("\x1bO", "ABCD"), ("\xe0", "HPMK"))
    for letter, arrow in zip(letters, ("up", "down", "right", "left"), strict=True)
}
# What a Japanese input method makes of these keys.
KANA = str.maketrans("えおんエオン", "eoneon")


def is_terminal() -> bool:
    """Tell whether keys can be read. A job in the background would be stopped for trying."""
    if not (can_ask() and sys.stdout.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return True  # It is not our controlling terminal, so it cannot stop us.


class Keys:
    """This reader hands out what was typed, one key at a time."""

    def __init__(self) -> None:
        self._typed = ""

    def read(self, timeout: float | None) -> str | None:
        """Return the next key, or None if none comes in time.

        A letter is Latin, in lower case and half-width, though a Japanese input method may be on.
        """
        self._typed = self._typed or _typed_within(timeout)
        if not self._typed:
            return None
        key = next((code for code in ARROWS if self._typed.startswith(code)), self._typed[0])
        # Drop the rest of an unknown special key's code, or it would be read as letters.
        self._typed = "" if key in ("\x1b", "\x00", "\xe0") else self._typed[len(key) :]
        return ARROWS.get(key) or plain(key).lower().translate(KANA)


if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def keyboard() -> Iterator[Keys]:
        yield Keys()

    def _typed_within(timeout: float | None) -> str:
        began = time.monotonic()
        while not msvcrt.kbhit():
            if timeout is not None and time.monotonic() - began >= timeout:
                return ""
            time.sleep(POLL_SECONDS)
        key = msvcrt.getwch()
        return key + msvcrt.getwch() if key in "\x00\xe0" else key

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def keyboard() -> Iterator[Keys]:
        """Have the terminal pass on each key as it is typed, and put it back afterwards."""
        usual = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield Keys()
        finally:
            with contextlib.suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

    def _typed_within(timeout: float | None) -> str:
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        if typed := os.read(sys.stdin.fileno(), 1024):
            return typed.decode(sys.stdin.encoding, "replace")
        raise KeyboardInterrupt  # The terminal has gone.
