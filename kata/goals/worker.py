"""Attempts goals in a worker, and sends the parent the events that a run of pytest would."""

import contextlib
import io
import pdb
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from kata.goals import Goal
from kata.goals.adapter import Adapter, NotConnected
from kata.process.advice import BreakpointReached
from kata.process.serving import notify
from kata.testrun.any_pytest import is_failed_check
from kata.testrun.reporter import (
    ENDLESS_OUTPUT,
    PRINTED_LINES,
    EndlessOutput,
    LimitedBuffer,
)
from kata.testrun.results import LINE_LENGTH, Light, Problem
from kata.testrun.worker_events import Answered, Began, Passed
from kata.text import LANGUAGES, Text


def attempt_all(goals: Sequence[Goal], adapter: Adapter, folder: Path) -> None:
    sys.dont_write_bytecode = True
    sys.breakpointhook = pdb.set_trace = _refuse_to_debug
    printed = LimitedBuffer()
    # A real text stream, since code for Windows often calls sys.stdout.reconfigure().
    stream = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    for goal in goals:
        notify(Began(goal.name, is_scenario=True, key=goal.key))
        printed.seek(0)
        printed.truncate()
        adapter.last_answer = None
        with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
            try:
                goal.attempt(adapter)
            except BaseException as error:  # The code may call sys.exit().
                notify(_problem(error, goal.explain(error, folder), printed.getvalue()))
            else:
                notify(Passed())
        if adapter.last_answer:
            notify(Answered(f"{goal.source} {adapter.last_answer}"))


def _refuse_to_debug(*arguments: object, **named: object) -> NoReturn:
    raise BreakpointReached


def _problem(error: BaseException, explanation: Text, printed: bytes) -> Problem:
    name = explanation.en.splitlines()[0]
    last_printed = printed.decode(errors="replace").splitlines()[-PRINTED_LINES:]
    details, gist = {}, {}
    for language in LANGUAGES:
        lines = [line.removeprefix("  ") for line in explanation[language].splitlines()[1:]]
        details[language] = _shortened([*lines, *(f"> {line}" for line in last_printed)])
        # A scenario's first two lines only repeat its name and its step.
        gist[language] = _shortened(lines[2:] or lines)
    said = Text(details["en"], details["ja"])
    return Problem(
        name,
        ENDLESS_OUTPUT.format(details=said) if isinstance(error, EndlessOutput) else said,
        Light.RED if is_failed_check(error) else Light.AMBER,
        is_unconnected=isinstance(error, NotConnected),
        gist=Text(gist["en"], gist["ja"]),
    )


def _shortened(lines: list[str]) -> str:
    return "\n".join(line[:LINE_LENGTH] for line in lines)
