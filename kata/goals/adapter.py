"""The adapter as a goal sees it: it asks the solution one call at a time, and raises errors."""

import importlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kata.adapter.call import Call, Function
from kata.adapter.failures import advice_on_reply
from kata.adapter.host import import_adapter
from kata.adapter.kinds import DIFFERENCE, Outcome
from kata.contract import ADAPTER
from kata.errors import KataError, with_advice
from kata.exam import Case
from kata.process.source_locations import describe, place_of_error
from kata.text import Text, _, verbatim

ABOUT_CALL = verbatim("{call}: {explanation}")
LOCATED = verbatim("{cause} ({place})")
NO_ADAPTER_YET = _("There is no adapter yet: `kata adapter` writes one, to connect to your code.")
NOT_CONNECTED = _("{call}: the adapter is not connected yet.")
WRONG_TYPE = _("got {reply}. {requirement}")


class Interface(NamedTuple):
    """The adapter's functions by name, and a call that any solution knows, to start it with."""

    functions: Mapping[str, Function]
    known: Call | None


class GoalMissed(AssertionError):
    """The solution does not meet a goal. The message is in both languages."""

    def __init__(self, message: Text) -> None:
        super().__init__(message.en)
        self.message = message


class NotConnected(GoalMissed):
    """The adapter has no such function yet, or only its stub."""


class WrongEnding(GoalMissed):
    """The answer is not the goal's. `claimed` is the whole answer that would satisfy it."""

    def __init__(self, message: Text, claimed: str) -> None:
        super().__init__(message)
        self.claimed = claimed


class Adapter:
    """Calls adapter.py in this process, so that a debugger can step into the solution."""

    # The function that was asked last and its answer, until somebody takes them.
    last_answer: str | None = None

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions

    def load(self) -> None:
        """Import adapter.py from the current folder. A project that has none is not connected."""
        if not Path(ADAPTER).is_file():
            raise NotConnected(NO_ADAPTER_YET)
        import_adapter(Path.cwd())

    def answer(self, function: str, *arguments: object) -> str:
        """Return the function's answer in its one spelling, refusing one of the wrong type."""
        call = Call(self.functions[function], arguments)
        reply = self._reply(call)
        answer = call.answer_kind.read(reply)
        if answer is None:
            wrong_type = WRONG_TYPE.format(reply=reply, requirement=call.answer_kind.requirement)
            wrong_type = with_advice(wrong_type, advice_on_reply(reply))
            raise KataError(ABOUT_CALL.format(call=call, explanation=wrong_type))
        self.last_answer = f"{function} {answer}"
        return answer

    def expect(self, expected: str, function: str, *arguments: object) -> None:
        """Miss the goal unless the function gives this answer."""
        self.expect_answer(Case(Call(self.functions[function], arguments), expected))

    def expect_answer(self, case: Case) -> None:
        """Miss the goal unless the solution gives the case's answer, which may be an error."""
        call, say = case.call, case.call.answer_kind.say
        if case.expected == Outcome.AN_ERROR and self.raises(call):
            return
        actual = self.answer(call.name, *call.arguments)
        if actual not in (case.expected, case.also_accepted):
            expected = say(case.expected)
            raise GoalMissed(DIFFERENCE.format(call=call, expected=expected, actual=say(actual)))

    def raises(self, call: Call) -> bool:
        """Return whether the solution refuses the call with an error."""
        importlib.import_module("adapter")  # A failed import is not the refusal that was meant.
        try:
            self._reply(call)
        except GoalMissed:
            raise
        except Exception:
            return True
        return False

    def _reply(self, call: Call) -> str:
        implementation = getattr(importlib.import_module("adapter"), call.name, None)
        try:
            if not callable(implementation):
                raise NotImplementedError
            return call.reply_from(implementation)
        except NotImplementedError as error:
            raise NotConnected(NOT_CONNECTED.format(call=call)) from error


def cause_of(error: BaseException, folder: Path) -> Text:
    """Say why an attempt at a goal failed, and at which line of the participant's if at one."""
    cause = (
        error.message if isinstance(error, GoalMissed | KataError) else verbatim(describe(error))
    )
    place = place_of_error(error.__cause__ or error, folder)
    return LOCATED.format(cause=cause, place=place) if place else cause
