"""What a game writes its steps with.

`phrase` defines a step in both languages. A step asks the solution through an `Adapter`, which
scenarios know as the `kata_adapter` fixture, and raises a `StepFailure` if the answer is wrong.
"""

import importlib
import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pytest_bdd import parsers, step

from cardgames.functions import call_to
from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.adapter.failures import EXPLANATIONS, Failure, FailureKind, advice_on_reply
from kata.adapter.kinds import DIFFERENCE
from kata.errors import KataError, with_advice
from kata.text import Text, _, verbatim

P = ParamSpec("P")
T = TypeVar("T")

# Found by name, so that this package depends on no game.
STEP_MODULES: tuple[str, ...] = importlib.import_module("cardgames").STEP_MODULES

NOT_GIVEN = _(
    "No earlier step gives this one its cards ({name}). Check how the lines above it begin."
)
ABOUT_CALL = verbatim("{call}: {explanation}")
WRONG_TYPE = _("got {reply}. {requirement}")


class StepFailure(AssertionError):
    """A step does not hold. Its message is in both languages."""

    def __init__(self, message: Text) -> None:
        super().__init__(message.en)
        self.message = message


class NotConnected(StepFailure):
    """The adapter has no such function yet, or only its stub."""


class WrongEnding(StepFailure):
    """The answer is not the step's. `claimed` is the whole answer that would satisfy it."""

    def __init__(self, message: Text, claimed: str) -> None:
        super().__init__(message)
        self.claimed = claimed


class Adapter:
    """Calls adapter.py in this process, so that a debugger can step into the solution."""

    # The function that was asked last and its answer, until somebody takes them.
    last_answer: str | None = None

    def answer(self, function: str, *arguments: object) -> str:
        """Return the function's answer in its one spelling, refusing one of the wrong type."""
        call = call_to(function, arguments)
        reply = self._reply(call)
        answer = call.answer_kind.read(reply)
        if answer is None:
            wrong_type = WRONG_TYPE.format(reply=reply, requirement=call.answer_kind.requirement)
            wrong_type = with_advice(wrong_type, advice_on_reply(reply))
            raise KataError(ABOUT_CALL.format(call=call, explanation=wrong_type))
        self.last_answer = f"{function} {answer}"
        return answer

    def expect(self, expected: str, function: str, *arguments: object) -> None:
        """Fail the step unless the function gives this answer."""
        actual = self.answer(function, *arguments)
        if actual != expected:
            call = call_to(function, arguments)
            say = call.answer_kind.say
            difference = DIFFERENCE.format(call=call, expected=say(expected), actual=say(actual))
            raise StepFailure(difference)

    def raises(self, call: Call) -> bool:
        """Return whether the solution refuses the call with an error."""
        importlib.import_module("adapter")  # A failed import is not the refusal that was meant.
        try:
            self._reply(call)
        except StepFailure:
            raise
        except Exception:
            return True
        return False

    def stop(self) -> None:
        """Stop whatever process was started. This adapter starts none."""

    def _reply(self, call: Call) -> str:
        implementation = getattr(importlib.import_module("adapter"), call.name, None)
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


class Phrase(parsers.StepParser):
    """One of kata's steps: its wording in both languages, and its function."""

    def __init__(self, en: str, ja: str, function: Callable[..., object], gives: str | None):
        super().__init__(en)
        self.function = function
        self.parameters = list(inspect.signature(function).parameters)
        self.gives = gives
        self.wording = Text(_readable(en), _readable(ja))
        self._english = re.compile(_pattern(en, space=r"\s+"))
        self._japanese = re.compile(_pattern(ja, space=r"\s*"))

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        match = self._english.fullmatch(name) or self._japanese.fullmatch(name)
        return match.groupdict() if match else None

    def is_matching(self, name: str) -> bool:
        return self.parse_arguments(name) is not None

    def take(self, step: str, given: dict[str, object], look_up: Callable[[str], object]) -> None:
        """Take the step without pytest-bdd, and add what it gives to `given`.

        `look_up` is asked for any argument that is neither in the wording nor given.
        """
        known = given | (self.parse_arguments(step) or {})
        arguments = [known[name] if name in known else look_up(name) for name in self.parameters]
        result = self.function(*arguments)
        if self.gives:
            given[self.gives] = result


_DEFINED: defaultdict[str, list[Phrase]] = defaultdict(list)


@cache
def all_phrases() -> list[Phrase]:
    """Return every game's steps, in the order of their modules."""
    for module in STEP_MODULES:
        importlib.import_module(module)
    return [phrase for module in STEP_MODULES for phrase in _DEFINED[module]]


@cache
def phrases_for(step: str) -> list[Phrase]:
    """Return those of kata's steps that are worded like this."""
    return [phrase for phrase in all_phrases() if phrase.is_matching(step)]


def phrase(
    en: str, ja: str, gives: str | None = None
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Define a step. `{name}` is an argument, and `gives` names the fixture that it returns."""

    def define(function: Callable[P, T]) -> Callable[P, T]:
        parser = Phrase(en, ja, function, gives)
        _DEFINED[function.__module__].append(parser)
        return step(parser, target_fixture=gives, stacklevel=2)(function)

    return define


def _readable(wording: str) -> str:
    """Return the wording with dots for each argument, and the first of any alternatives."""
    plain = re.sub(r"\(\?:([^|]*)\|.*?\)", r"\1", wording).replace("?", "")
    return re.sub(r"\{\w+\}", "...", plain)


def _pattern(wording: str, space: str) -> str:
    return re.sub(r"\{(\w+)\}", r"(?P<\1>.+?)", wording).replace(" ", space) + "[.。]?"
