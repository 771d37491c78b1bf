"""The two ways of running tests: pytest in a worker, and any other command.

pytest's results come from the worker's events, and a command's from its exit status. Neither is
scraped from printed text.
"""

import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from kata.errors import KataError, problem_in
from kata.process.child import Child, Exited, OutOfMemory, TimedOut
from kata.process.command_lines import located
from kata.process.serving import OUT_OF_MEMORY
from kata.process.source_locations import code_folders
from kata.process.worker import STARTUP_SECONDS, Worker
from kata.testrun import flaws
from kata.testrun.pytest_worker import (
    MOST_PRINTED_LINES,
    OUR_PLUGIN,
    Answered,
    Began,
    Completed,
    Event,
    FilesRead,
    LinesRun,
    Passed,
    Printed,
    PytestWorker,
    Refusal,
    Skipped,
    WarmUp,
)
from kata.testrun.results import ENDED, Light, Problem, Run, Tally
from kata.text import Text, _, verbatim

PRINTED_LINES = 10
TIDYING_SECONDS = 3
# The limit is for one test, and here we can time only the whole suite, with its build.
TIMEOUTS_PER_SUITE = 12
LINE_LENGTH = 300
DEBUGGER_OPTIONS = ("--pdb", "--trace")

TOO_LONG = _("Stopped after {seconds:g} seconds. Is there a loop without end?")
LOCATED = verbatim("{place}: {what}")
NO_DEBUGGER = _("`kata test` cannot open a debugger. Run `pytest {option}` instead.")
NOTHING_CHOSEN = _(
    "None of your tests ran with `{arguments}`. Check the spelling, or leave it out."
)


class PytestProcess:
    """One run of pytest in a worker, which starts at once and may be warmed up before the run.

    `copied_from` is the project of which the folder is a copy, whose import paths then apply.
    """

    def __init__(
        self,
        folder: Path,
        warm_up: WarmUp | None = None,
        environment: Mapping[str, str] | None = None,
        copied_from: Path | None = None,
    ) -> None:
        self._original = copied_from or folder
        self._worker = Worker(PytestWorker, folder, environment)
        # Only the watch warms a worker up, so this also says whether the run is the watch's.
        self._warming = self._worker.request(PytestWorker.warm_up, warm_up) if warm_up else None
        self._run = Run()
        self._name, self._tally = "pytest", self._run.tests
        self._key = ""
        self._seconds_to_exit = 0
        self._chosen: Sequence[str] = ()
        self._first_skipped: Skipped | None = None

    def run(
        self, timeout: float, arguments: Sequence[str] = OUR_PLUGIN, chosen: Sequence[str] = ()
    ) -> Run:
        self.begin(arguments, chosen)
        return self.outcome(timeout)

    def begin(self, arguments: Sequence[str], chosen: Sequence[str] = ()) -> None:
        """Start the run without waiting. `chosen` are the participant's own arguments."""
        self._chosen = chosen
        self._worker.expect_many_events()
        self._worker.request(PytestWorker.run, code_folders(self._original), arguments, chosen)

    def outcome(self, timeout: float) -> Run:
        """Wait for the run's end, and return what it found. `timeout` is for each test."""
        patience = max(timeout, STARTUP_SECONDS)
        try:
            if self._warming:
                self._warming.result(patience)
            while True:
                is_result, message = self._worker.receive(patience)
                if isinstance(message, Refusal):
                    raise KataError(message.reason)
                if is_result:
                    self._end(error=message)
                    break
                # The watch shows the result while pytest tidies up, which takes it a while.
                if isinstance(message, Completed) and self._warming:
                    self._end(error=None)
                    self._seconds_to_exit = TIDYING_SECONDS
                    break
                self._record(message)
                if isinstance(message, Began):
                    patience = timeout
        except TimedOut:
            self._cut_short(TOO_LONG.format(seconds=patience))
        except OutOfMemory:
            self._cut_short(OUT_OF_MEMORY)
        except Exited:
            self._cut_short(ENDED)
        finally:
            self.stop()
        return self._run

    def stop(self) -> None:
        if self._warming:  # The watch lives on, so its result need not wait for this.
            threading.Thread(target=self._worker.stop, args=[self._seconds_to_exit]).start()
        else:
            self._worker.stop()

    def _record(self, event: Event) -> None:
        tests = self._run.tests
        match event:
            case Began(name, is_scenario, key):
                self._name, self._key = name or "pytest", key
                self._tally = self._run.scenarios if is_scenario else tests
            case Answered(answer):
                self._tally.answers[self._key] = answer
            case LinesRun(lines):
                self._run.lines_run = lines
            case Passed():
                self._tally.passed += 1
                self._tally.outcomes[self._key] = True
            case Skipped():
                self._tally.skipped += 1
                if self._tally is tests:
                    self._first_skipped = self._first_skipped or event
            case Problem():
                self._tally.problems.append(self._record_failure(event))
            case Printed(lines):
                most = MOST_PRINTED_LINES if _wants_all_output(self._chosen) else PRINTED_LINES
                self._run.printed = [*self._run.printed, *lines][-most:]
            case flaws.Flaw() if event not in tests.flaws:
                tests.flaws.append(event)
            case FilesRead(names, sources):
                self._run.files_read, self._run.sources = names, sources

    def _record_failure(self, problem: Problem) -> Problem:
        if self._key:
            self._tally.outcomes[self._key] = False
        return replace(problem, key=self._key)

    def _end(self, error: Text | None) -> None:
        """Add the error that ended the run early, or else the reason why no test ran."""
        tests, skipped = self._run.tests, self._first_skipped
        if error:
            self._tally.problems.insert(
                0, self._record_failure(Problem(self._name, error, Light.AMBER))
            )
        elif skipped and not tests.exist:
            tests.flaws.append(flaws.ALL_SKIPPED.at(skipped.file, skipped.line))
        elif self._chosen and not tests.exist:
            nothing = NOTHING_CHOSEN.format(arguments=" ".join(self._chosen))
            tests.problems.append(Problem("pytest", nothing, Light.AMBER))

    def _cut_short(self, why: Text) -> None:
        place = self._worker.stop_and_locate()
        self._end(LOCATED.format(place=place, what=why) if place else why)


def run_test_command(
    command: Sequence[str], folder: Path, timeout: float, environment: Mapping[str, str] | None
) -> Tally:
    """Run the `test_command` of a project in another language, as if it were one test."""
    seconds = TIMEOUTS_PER_SUITE * timeout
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
        details = OUT_OF_MEMORY
    return Tally(problems=[Problem(" ".join(command), details, light)], counted=False)


def refuse_debugger(arguments: Sequence[str]) -> None:
    for option in DEBUGGER_OPTIONS:
        if option in arguments:
            raise KataError(NO_DEBUGGER.format(option=option))


def _wants_all_output(arguments: Sequence[str]) -> bool:
    return any(re.fullmatch(r"-[lqvx]*s[lqvx]*|--capture=no", word) for word in arguments)
