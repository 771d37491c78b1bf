"""Single keys, without Enter, and without waiting for longer than the caller can spare."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from kata.text import plain

POLL_SECONDS = 0.02
ARROWS = {
    **{"\x1b[A": "up", "\x1b[B": "down", "\x1b[C": "right", "\x1b[D": "left"},
    **{"\x1bOA": "up", "\x1bOB": "down", "\x1bOC": "right", "\x1bOD": "left"},
    **{"\xe0H": "up", "\xe0P": "down", "\xe0M": "right", "\xe0K": "left"},
}


def is_terminal() -> bool:
    """And ours to read: a job in the background would be stopped for trying."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    with contextlib.suppress(OSError):
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


class Keys:
    def __init__(self) -> None:
        self._typed = ""

    def read(self, timeout: float | None) -> str | None:
        """In lower case and half-width, since the input method may be on."""
        self._typed = self._typed or _typed_within(timeout)
        if not self._typed:
            return None
        key = next((code for code in ARROWS if self._typed.startswith(code)), self._typed[0])
        # The rest of any other special key's code is no keys of its own.
        self._typed = "" if key in ("\x1b", "\x00", "\xe0") else self._typed[len(key) :]
        return ARROWS.get(key) or plain(key).lower()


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
