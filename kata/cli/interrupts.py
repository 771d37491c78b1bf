"""Every request to stop becomes a KeyboardInterrupt: unwinding is what stops the children."""

import _thread
import signal
import sys
import threading

RETRY_SECONDS = 0.05


def unwind_when_stopped() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.unraisablehook = _repeat_a_lost_interrupt


def _repeat_a_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised while any `__del__` runs, even Ctrl-C."""
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)
        return
    # Later, or it would be dropped here too. As SIGTERM, since a background job ignores SIGINT.
    threading.Timer(RETRY_SECONDS, _thread.interrupt_main, [signal.SIGTERM]).start()
