"""What a worker runs in place of pytest. It may do so under a project's own Python."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kata.goals import Reader
from kata.goals.adapter import Adapter, Interface


def direct_attempt(
    read: Reader, interface: Interface, command: Sequence[str] | None, timeout: float, folder: Path
) -> Callable[[], None] | None:
    """Read the goals, and return what puts them to the adapter, or None if they need pytest."""
    from kata.goals.worker import attempt_all  # Slow to import, and the parent has no use for it.

    if (goals := read(folder)) is None:
        return None
    if not command:
        return partial(attempt_all, goals, Adapter(interface.functions), folder)
    from kata.goals.program import connect  # It needs libraries that only kata's Python has.

    def ask_the_program() -> None:
        with connect(interface, folder, command, timeout) as adapter:
            attempt_all(goals, adapter, folder)

    return ask_the_program
