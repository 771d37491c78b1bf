"""Connects goals to a program in another language, where a project has one for its adapter."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from kata.adapter.call import Call, Function
from kata.adapter.client import Solution
from kata.adapter.failures import EXPLANATIONS, Failure, FailureKind
from kata.errors import KataError
from kata.goals.adapter import (
    ABOUT_CALL,
    NOT_CONNECTED,
    Adapter,
    GoalMissed,
    Interface,
    NotConnected,
)
from kata.text import verbatim


class ProgramAdapter(Adapter):
    """Asks a program in another language, through the line protocol."""

    def __init__(
        self,
        functions: Mapping[str, Function],
        folder: Path,
        command: Sequence[str],
        timeout: float,
    ) -> None:
        super().__init__(functions)
        self._folder, self._command, self._timeout = folder, command, timeout

    @cached_property
    def solution(self) -> Solution:
        return Solution(self._folder, self._command, self._timeout)

    def load(self) -> None:
        """Do nothing, since the program is started by its first call."""

    def raises(self, call: Call) -> bool:
        reply = self.solution.ask(call)
        return isinstance(reply, Failure) and reply.cause is FailureKind.EXCEPTION

    def stop(self) -> None:
        if "solution" in vars(self):
            self.solution.stop()

    def _reply(self, call: Call) -> str:
        reply = self.solution.ask(call)
        if isinstance(reply, Failure):
            if reply.cause is FailureKind.NOT_STARTED:
                raise NotConnected(NOT_CONNECTED.format(call=call))
            evidence = ": ".join(str(part) for part in (reply.place, reply.detail) if part)
            explanation = verbatim(" ").join([EXPLANATIONS[reply.cause], verbatim(evidence)])
            raise GoalMissed(ABOUT_CALL.format(call=call, explanation=explanation))
        return reply


@contextlib.contextmanager
def connect(
    interface: Interface, folder: Path, command: Sequence[str] | None, timeout: float
) -> Iterator[Adapter]:
    """Give the adapter of the folder: the program that `command` starts, or else adapter.py."""
    if not command:
        yield Adapter(interface.functions)
        return
    adapter = ProgramAdapter(interface.functions, folder, command, timeout)
    try:
        # Start it now, so that a slow start counts against no goal. If the program is missing,
        # each goal says so.
        with contextlib.suppress(KataError):
            if interface.known:
                adapter.solution.starts(interface.known)
        yield adapter
    finally:
        adapter.stop()
