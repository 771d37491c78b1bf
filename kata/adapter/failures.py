"""The ways in which a call can go unanswered."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from kata.process.serving import OUT_OF_MEMORY
from kata.process.source_locations import Place
from kata.text import Text, _

NOT_STARTED = "not started"


class FailureKind(StrEnum):
    NOT_STARTED = "not-started"
    EXCEPTION = "exception"
    FAILED_IMPORT = "failed-import"
    READS_INPUT = "reads-input"
    EXITS = "exits"
    OUT_OF_MEMORY = "out-of-memory"
    ENDLESS_RECURSION = "endless-recursion"
    NO_REPLY = "no-reply"
    TOO_SLOW = "too-slow"
    NEVER_FLUSHES = "never-flushes"
    BAD_REPLY = "bad-reply"


EXPLANATIONS = {
    FailureKind.NOT_STARTED: _(
        "The adapter does not answer this call yet: connect it to your code."
    ),
    FailureKind.EXCEPTION: _("The call raised an error."),
    FailureKind.FAILED_IMPORT: _("adapter.py could not be imported."),
    FailureKind.READS_INPUT: _("The call waits for keyboard input, and nobody is there to type."),
    FailureKind.EXITS: _("The program ended instead of answering."),
    FailureKind.OUT_OF_MEMORY: OUT_OF_MEMORY,
    FailureKind.ENDLESS_RECURSION: _("A function calls itself without end."),
    FailureKind.NO_REPLY: _("No answer came in time. Is there a loop, or printing, without end?"),
    FailureKind.NEVER_FLUSHES: _(
        "The program replies only once its input ends: it must flush its output after each reply."
    ),
    FailureKind.BAD_REPLY: _(
        "The program's output is no reply to the request. A reply is `@@`, the request's number,"
        " ` = ` and the answer."
    ),
    FailureKind.TOO_SLOW: _(
        "Answers kept coming, but too slowly to finish. A larger --timeout allows more time."
    ),
}

GAVE_NONE = _(
    "A function without `return` gives None. Look at this one in adapter.py, and what it calls."
)
SLOW_TO_START = _(
    "The program is slow to start, or loops while it loads. A larger --timeout waits longer."
)

_LOADING_ERRORS = ("ImportError", "ModuleNotFoundError", "LoadError", "NoClassDefFoundError")
_CAUSE_OF_ERROR = {
    NOT_STARTED: FailureKind.NOT_STARTED,
    "EOFError": FailureKind.READS_INPUT,
    "SystemExit": FailureKind.EXITS,
    "MemoryError": FailureKind.OUT_OF_MEMORY,
    "OutOfMemoryError": FailureKind.OUT_OF_MEMORY,
    "RecursionError": FailureKind.ENDLESS_RECURSION,
    "SystemStackError": FailureKind.ENDLESS_RECURSION,
    "StackOverflowError": FailureKind.ENDLESS_RECURSION,
    "RangeError: Maximum call stack size exceeded": FailureKind.ENDLESS_RECURSION,
}


@dataclass(frozen=True)
class Failure:
    """A call that got no answer: why, and where in the participant's code."""

    cause: FailureKind
    detail: str = ""
    place: Place | None = None
    while_loading: bool = False
    advice: Text | None = None

    @property
    def is_final(self) -> bool:
        """Return whether asking on would only waste time: each such call can take seconds."""
        return self.cause is not FailureKind.EXCEPTION

    @property
    def ends_the_process(self) -> bool:
        return self.is_final and self.cause is not FailureKind.NOT_STARTED

    @property
    def is_about_loading(self) -> bool:
        return self.while_loading or self.detail.startswith(_LOADING_ERRORS)

    @property
    def explanation(self) -> Text:
        slow_start = self.while_loading and self.cause is FailureKind.NO_REPLY
        return SLOW_TO_START if slow_start else EXPLANATIONS[self.cause]


Reply = str | Failure


@lru_cache(maxsize=256)  # One error is often the reply to every hand.
def read_failure(reply: str) -> Failure:
    """Read what follows the `?` of a reply: an error, then perhaps `(at file:line)`."""
    detail, place = reply.strip(), None
    if located := re.fullmatch(r"(.*) \(at (.+):(\d{1,9})\)", detail):
        detail, place = located[1], Place(located[2], int(located[3]))
    return failure_from(detail, place)


def failure_from(detail: str, place: Place | None, advice: Text | None = None) -> Failure:
    cause = _CAUSE_OF_ERROR.get(detail) or _CAUSE_OF_ERROR.get(detail.partition(":")[0])
    return Failure(cause or FailureKind.EXCEPTION, detail, place, advice=advice)


def advice_on_reply(reply: str) -> Text | None:
    """Return advice on a reply of the wrong type, if it looks like a missing `return`."""
    return GAVE_NONE if re.search(r"\bNone(Type)?\b", reply) and "[" not in reply else None
