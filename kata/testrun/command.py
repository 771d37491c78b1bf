"""Runs the `test_command` of a solution in another language. Only its exit status is trusted."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from kata.adapter.failures import EXPLANATIONS, FailureKind
from kata.errors import KataError, problem_in
from kata.process.child import Child, OutOfMemory, TimedOut
from kata.process.programs import located
from kata.testrun.process import TOO_LONG
from kata.testrun.results import Light, Problem, Tally
from kata.text import verbatim

# The limit is for one test, and here we can time only the whole suite, with its build.
SUITE_TIMEOUTS = 12
LINE_LENGTH = 300


def run_test_command(
    command: Sequence[str], folder: Path, timeout: float, environment: Mapping[str, str] | None
) -> Tally:
    seconds = SUITE_TIMEOUTS * timeout
    light = Light.AMBER
    try:
        status, lines = Child(located(command, folder), folder, environment).finish(seconds)
        if status == 0:
            return Tally(passed=1, counted=False)
        # FORCE_COLOR makes a test runner colour its output even in a pipe.
        output = "\n".join(click.unstyle(line)[:LINE_LENGTH] for line in lines)
        details, light = verbatim(output or f"exit status {status}"), Light.RED
    except (KataError, OSError) as error:
        details = problem_in(error)
    except TimedOut:
        details = TOO_LONG.format(seconds=seconds)
    except OutOfMemory:
        details = EXPLANATIONS[FailureKind.OUT_OF_MEMORY]
    return Tally(problems=[Problem(" ".join(command), details, light)], counted=False)
