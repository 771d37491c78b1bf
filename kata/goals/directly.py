"""What a worker runs in place of pytest. It may do so under a project's own Python."""

from collections.abc import Sequence
from pathlib import Path

from kata.goals import Reader
from kata.goals.adapter import Adapter, Interface


def attempt_directly(
    read: Reader, interface: Interface, command: Sequence[str] | None, timeout: float, folder: Path
) -> bool:
    """Put the goals to the adapter, unless they need pytest."""
    from kata.goals.worker import attempt_all  # Slow to import, and the parent has no use for it.

    if (goals := read(folder)) is None:
        return False
    if not command:
        attempt_all(goals, Adapter(interface.functions), folder)
        return True
    from kata.goals.program import connect  # It needs libraries that only kata's Python has.

    with connect(interface, folder, command, timeout) as adapter:
        attempt_all(goals, adapter, folder)
    return True
