"""The child's end of a `Worker`: it builds a service, and answers its parent's requests.

It is apart from `worker` so that a child starts without importing what only a parent needs.
"""

import faulthandler
import math
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from types import CodeType
from typing import Any, BinaryIO, NoReturn

from kata.text import _

# Each message is a pickle, after this many bytes that give its length.
HEADER = 4
WATCH_SECONDS = 0.3
# Long, because the timer reads the stack without Python's lock, and can crash code that still runs.
STUCK_SECONDS = 4
# Below the parent's limit, so that Python raises MemoryError, which has a line.
MEMORY_LIMIT = 768 * 2**20

OUT_OF_MEMORY = _("The call ran out of memory. Does something grow without end?")

_requests: BinaryIO
_replies: BinaryIO
_busy_since = math.inf


def framed(message: object) -> bytes:
    """Return the message as the bytes that go through the pipe."""
    data = pickle.dumps(message)
    return len(data).to_bytes(HEADER) + data


def notify(event: object) -> None:
    """Send the parent an event, while the method that it asked for is still running."""
    _send(False, event)


def receive() -> Any:
    """Wait for the parent's next message. A method may do so, for one from `Worker.send`."""
    global _busy_since
    _busy_since = math.inf
    message = pickle.loads(_requests.read(int.from_bytes(_requests.read(HEADER))))
    _busy_since = time.monotonic()
    return message


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard >= MEMORY_LIMIT:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, hard))


def serve() -> NoReturn:
    """Build the service that the parent names, and call its methods until the requests end."""
    global _requests, _replies
    # The real streams are the parent's: print() goes nowhere, and input() finds nothing.
    _requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    stacks, nowhere, leave = os.fdopen(os.dup(2), "wb"), os.open(os.devnull, os.O_RDWR), os._exit
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    _dump_the_stack_on_leaving(stacks)
    try:
        make_service = receive()
        service = make_service(Path.cwd())
        _send(True, None)
        while True:
            method, arguments, named = receive()
            _send(True, method(service, *arguments, **named))
    except BaseException:  # The requests have ended, or there is a fault in kata.
        os.write(stacks.fileno(), traceback.format_exc().encode(errors="replace"))
    leave(1)  # Without waiting for any threads that the participant's code started.


def _send(is_result: bool, value: object) -> None:
    _replies.write(framed((is_result, value)))
    _replies.flush()


def _dump_the_stack_on_leaving(stacks: BinaryIO) -> None:
    """Write out the stack on a crash, an exit or a hang, so that the parent can name the line."""
    faulthandler.enable(stacks)
    if sys.platform == "win32":  # There is no signal by which to ask for it.
        threading.Thread(target=_dump_the_stack_while_busy, args=[stacks], daemon=True).start()
    else:  # The parent's last request, which reaches even a loop in C.
        faulthandler.register(signal.SIGUSR1, stacks, chain=True)
    leave = os._exit

    def leave_with_stack(status: int) -> NoReturn:
        faulthandler.dump_traceback(stacks)
        leave(status)

    os._exit = leave_with_stack


def _dump_the_stack_while_busy(stacks: BinaryIO) -> None:
    dumped = None
    while True:
        # Each round puts the timer off. It goes off when a loop in C stops this thread too.
        faulthandler.dump_traceback_later(STUCK_SECONDS, file=stacks)
        time.sleep(WATCH_SECONDS)
        # Only a stack that has changed: dumping is work, which would make a sleeper look busy.
        if time.monotonic() - _busy_since > WATCH_SECONDS and (lines := _running_lines()) != dumped:
            faulthandler.dump_traceback(stacks)
            dumped = lines


def _running_lines() -> list[tuple[CodeType, int]]:
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    return [(frame.f_code, line) for stack in stacks for frame, line in stack]


if __name__ == "__main__":
    # By its proper name, so that `notify` finds the pipe.
    from kata.process import serving

    serving.serve()
