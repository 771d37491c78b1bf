"""What the steps see of a solution."""

import importlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.adapter.failures import EXPLANATIONS, Failure, FailureKind, advice_on_reply
from kata.adapter.kinds import DIFFERENCE
from kata.errors import KataError, with_advice
from kata.text import Text, _, verbatim

ABOUT_CALL = verbatim("{call}: {explanation}")
WRONG_TYPE = _("got {reply}. {requirement}")


class StepFailure(AssertionError):
    def __init__(self, message: Text) -> None:
        super().__init__(message.en)
        self.message = message


class NotConnected(StepFailure):
    """The adapter has no such function yet, or only its stub."""


class Adapter:
    """Calls adapter.py in this process, so that a debugger can step into the solution."""

    def answer(self, function: str, *arguments: object) -> str:
        call = Call(function, arguments)
        reply = self._reply(call)
        answer = call.answer_kind.read(reply)
        if answer is None:
            wrong_type = WRONG_TYPE.format(reply=reply, requirement=call.answer_kind.requirement)
            wrong_type = with_advice(wrong_type, advice_on_reply(reply))
            raise KataError(ABOUT_CALL.format(call=call, explanation=wrong_type))
        return answer

    def expect(self, expected: str, function: str, *arguments: object) -> None:
        actual = self.answer(function, *arguments)
        if actual != expected:
            call = Call(function, arguments)
            say = call.answer_kind.say
            difference = DIFFERENCE.format(call=call, expected=say(expected), actual=say(actual))
            raise StepFailure(difference)

    def raises(self, call: Call) -> bool:
        importlib.import_module("adapter")  # A failed import is not the refusal that was meant.
        try:
            self._reply(call)
        except StepFailure:
            raise
        except Exception:
            return True
        return False

    def stop(self) -> None:
        """There is nothing to stop in this process."""

    def _reply(self, call: Call) -> str:
        implementation = getattr(importlib.import_module("adapter"), call.function, None)
        try:
            if not callable(implementation):
                raise NotImplementedError
            return call.reply_from(implementation)
        except NotImplementedError as error:
            explanation = EXPLANATIONS[FailureKind.NOT_STARTED]
            raise NotConnected(ABOUT_CALL.format(call=call, explanation=explanation)) from error


class ProgramAdapter(Adapter):
    """Asks a program in another language, through the line protocol."""

    def __init__(self, folder: Path, command: Sequence[str], timeout: float) -> None:
        self._folder, self._command, self._timeout = folder, command, timeout

    @cached_property
    def solution(self) -> Solution:
        return Solution(self._folder, self._command, self._timeout)

    def raises(self, call: Call) -> bool:
        reply = self.solution.ask(call)
        return isinstance(reply, Failure) and reply.cause is FailureKind.EXCEPTION

    def stop(self) -> None:
        if "solution" in vars(self):
            self.solution.stop()

    def _reply(self, call: Call) -> str:
        reply = self.solution.ask(call)
        if isinstance(reply, Failure):
            evidence = ": ".join(str(part) for part in (reply.place, reply.detail) if part)
            explanation = verbatim(" ").join([EXPLANATIONS[reply.cause], verbatim(evidence)])
            failure = NotConnected if reply.cause is FailureKind.NOT_STARTED else StepFailure
            raise failure(ABOUT_CALL.format(call=call, explanation=explanation))
        return reply
