"""What a worker runs in place of pytest. It may do so under a project's own Python."""

from pathlib import Path

from kata.errors import KataError
from kata.goals import Reader
from kata.goals.adapter import Adapter, Interface
from kata.project.settings import read_settings


def attempt_directly(read: Reader, interface: Interface, timeout: float, folder: Path) -> bool:
    """Put the goals to the adapter, unless they need pytest."""
    from kata.goals.worker import attempt_all  # Slow to import, and the parent has no use for it.

    try:
        command = read_settings(folder).command
    except KataError:  # It was saved with a fault just now, which pytest's plugin reports.
        return False
    if (goals := read(folder)) is None:
        return False
    if not command:
        attempt_all(goals, Adapter(interface.functions), folder)
        return True
    from kata.goals.program import connect  # It needs libraries that only kata's Python has.

    with connect(interface, folder, command, timeout) as adapter:
        attempt_all(goals, adapter, folder)
    return True
