"""The two ways of running tests: pytest in a worker, and any other command.

pytest's results come from the worker's events, and a command's from its JUnit XML and its exit
status. Neither is scraped from printed text, and neither is green unless the runner exits with 0.
"""

import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from pathlib import Path
from subprocess import STDOUT

import click

from kata.errors import KataError, problem_in
from kata.process.child import Child, ChildError, Exited, OutOfMemory, TimedOut
from kata.process.command_lines import located
from kata.process.import_path import code_folders
from kata.process.serving import OUT_OF_MEMORY
from kata.process.worker import STARTUP_SECONDS, Worker
from kata.testrun import flaws
from kata.testrun.interpreters import Interpreter
from kata.testrun.pytest_worker import OUR_PLUGIN, Order, PytestWorker, Shortcut
from kata.testrun.results import (
    ENDED,
    EXCERPT_LINES,
    EXIT_STATUS,
    TEST_REPORT,
    Light,
    Problem,
    Run,
    Tally,
    excerpt,
)
from kata.testrun.worker_events import (
    MOST_PRINTED_LINES,
    Answered,
    Began,
    Completed,
    Ended,
    Event,
    FilesRead,
    LinesRun,
    Passed,
    Printed,
    Refusal,
    Skipped,
    Woken,
)
from kata.text import Text, _, verbatim

PRINTED_LINES = 10
TIDYING_SECONDS = 3
# Stopping a worker reads the whole table of processes, which would hold up the watch's result.
RESULT_FIRST_SECONDS = 0.2
# The limit is for one test, and here we can time only the whole suite, with its build.
TIMEOUTS_PER_SUITE = 12
MOST_OUTPUT_LINES = 5000
# node says where a syntax error is in the lines above its name.
LINES_OF_CONTEXT = 3
NAMES_AN_ERROR = re.compile(r"Error\b|ERROR|\berror:|Failure\b|\bnot ok\b")
# pytest's line of dots, and its headings, rules and closing count.
PROGRESS = re.compile(r".*\[100%\]$")
RULE = re.compile(r"[-=_]{3}|\d+ passed.* in [\d.]+s$")
PYTEST_FOUND_NO_TESTS = 5
DEBUGGER_OPTIONS = ("--pdb", "--trace")

# Called with the run so far, when its first test fails. The watch draws that at once.
ON_FIRST_FAILURE: ContextVar[Callable[[Run], None]] = ContextVar(
    "on_first_failure", default=lambda run: None
)

TOO_LONG = _("Stopped after {seconds:g} seconds. Is there a loop without end?")
LOCATED = verbatim("{place}: {what}")
NO_DEBUGGER = _("`kata test` cannot open a debugger. Run `pytest {option}` instead.")
RUNNER_FAILED = _("No test failed, but the test runner exited with status {status}.")
NO_TEST_RAN = _("No test ran. Write one, or check test_command in kata.toml.")
NO_REPORT = _(
    "The command wrote no report at {report}. Either it ran no test, or test_report in kata.toml"
    " names the wrong place."
)
NOTHING_CHOSEN = _(
    "None of your tests ran with `{arguments}`. Check the spelling, or leave it out."
)


class PytestProcess:
    """One run of pytest in a worker, which starts at once and may be parked until the run.

    `copied_from` is the project of which the folder is a copy, whose import paths then apply.
    An `interpreter` makes it the run of an own project, under that Python.
    """

    def __init__(
        self,
        folder: Path,
        environment: Mapping[str, str] | None = None,
        copied_from: Path | None = None,
        interpreter: Interpreter | None = None,
    ) -> None:
        self._original = copied_from or folder
        self._is_own = interpreter is not None
        if interpreter:
            service = partial(PytestWorker, is_own=True)
            command = interpreter.worker_command
            self._start = partial(Worker, service, folder, interpreter.environment, command)
        else:
            self._start = partial(Worker, PytestWorker, folder, environment)
        self._worker: Worker[PytestWorker] = self._start()
        self._cache = tempfile.mkdtemp(prefix="kata-")
        # Only the watch parks a worker, so this also says whether the run is the watch's.
        self._parked_with: Order | None = None
        # Starts the run in a new worker, in case the parked one does not go on.
        self._start_again: Callable[[], None] | None = None
        self._run = Run()
        self._name, self._tally = "pytest", self._run.tests
        self._key = ""
        self._has_ended = self._is_stopped = False
        self._seconds_to_exit = 0
        self._chosen: Sequence[str] = ()
        self._first_skipped: Skipped | None = None

    def run(
        self, timeout: float, arguments: Sequence[str] = OUR_PLUGIN, chosen: Sequence[str] = ()
    ) -> Run:
        self.begin(arguments, chosen)
        return self.outcome(timeout)

    def park(
        self, arguments: Sequence[str], chosen: Sequence[str] = (), instead: Shortcut | None = None
    ) -> None:
        """Take the run that is expected as far as it goes without the participant's code."""
        self._parked_with = self._order(arguments, chosen)
        self._worker.request(PytestWorker.run, self._parked_with, instead, is_spare=True)

    def begin(
        self, arguments: Sequence[str], chosen: Sequence[str] = (), instead: Shortcut | None = None
    ) -> None:
        """Start the run without waiting. `chosen` are the participant's own arguments."""
        self._chosen, order = chosen, self._order(arguments, chosen)
        if self._parked_with is None:
            self._request(order, instead)
        elif self._parked_with == order:
            self._worker.expect_many_events()
            self._worker.send(instead)
            self._start_again = partial(self._replace_worker, order, instead)
        else:
            self._replace_worker(order, instead)

    def outcome(self, timeout: float) -> Run:
        """Wait for the run's end, and return what it found. `timeout` is for each test."""
        patience = max(timeout, STARTUP_SECONDS)
        try:
            if self._start_again and not self._has_woken():
                self._start_again()
            while True:
                is_result, message = self._worker.receive(patience)
                if isinstance(message, Refusal):
                    raise KataError(message.reason)
                if is_result:
                    self._end(error=message)
                    break
                # The watch shows the result while pytest tidies up, which takes it a while.
                if isinstance(message, Completed) and self._is_settled(message):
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
        if self._is_stopped:
            return
        self._is_stopped = True
        if self._parked_with:  # The watch lives on, so its result need not wait for this.
            delay = RESULT_FIRST_SECONDS if self._has_ended else 0
            threading.Timer(delay, self._stop_and_tidy).start()
        else:
            self._stop_and_tidy()

    def _stop_and_tidy(self) -> None:
        self._worker.stop(self._seconds_to_exit)
        shutil.rmtree(self._cache, ignore_errors=True)

    def _order(self, arguments: Sequence[str], chosen: Sequence[str]) -> Order:
        return Order(code_folders(self._original), [*arguments], [*chosen], self._cache)

    def _request(self, order: Order, instead: Shortcut | None) -> None:
        self._worker.expect_many_events()
        self._worker.request(PytestWorker.run, order, instead)

    def _replace_worker(self, order: Order, instead: Shortcut | None) -> None:
        self._worker.stop()
        self._worker = self._start()
        self._request(order, instead)

    def _has_woken(self) -> bool:
        """Say whether the parked worker goes on. If its run ended before the save, it does not."""
        early: list[Event] = []
        while True:
            try:
                is_result, message = self._worker.receive(STARTUP_SECONDS)
            except ChildError:
                return False
            if is_result:
                return False
            if isinstance(message, Woken):
                break
            early.append(message)
        for event in early if message.is_current else ():
            self._record(event)
        return message.is_current

    def _is_settled(self, completed: Completed) -> bool:
        """Say whether the watch's light is certain. An own project's plugins may yet fail."""
        is_certain = self._run.tests.problems or not (self._is_own or completed.status)
        return bool(self._parked_with and is_certain)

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
                self._tally.outcomes.setdefault(self._key, True)  # A subtest may have failed.
            case Skipped():
                self._tally.skipped += 1
                if self._tally is tests:
                    self._first_skipped = self._first_skipped or event
            case Problem():
                self._tally.problems.append(self._record_failure(event))
                self._tell_of_first_failure()
            case Printed(lines):
                most = MOST_PRINTED_LINES if _wants_all_output(self._chosen) else PRINTED_LINES
                self._run.printed = [*self._run.printed, *lines][-most:]
            case flaws.Flaw() if event not in tests.flaws:
                tests.flaws.append(event)
            case FilesRead(names, sources):
                self._run.files_read, self._run.sources = names, sources
            # A run of scenarios alone is no measure for such checks as --cov-fail-under.
            case Ended(status, last_words) if status and not self._run.scenarios.ran:
                if not tests.problems and (tests.passed or status != PYTEST_FOUND_NO_TESTS):
                    tests.problems.append(_failure_of_the_runner(status, last_words))

    def _tell_of_first_failure(self) -> None:
        """Tell of a failed assertion, unless something that comes before it is known already."""
        tests = self._run.tests
        is_red = [problem.light for problem in tests.problems] == [Light.RED]
        if self._tally is tests and is_red and (self._is_own or not tests.hollow):
            ON_FIRST_FAILURE.get()(Run(Tally(tests.passed, tests.skipped, [*tests.problems])))

    def _record_failure(self, problem: Problem) -> Problem:
        if self._key:
            self._tally.outcomes[self._key] = False
        return replace(problem, key=self._key)

    def _end(self, error: Text | None) -> None:
        """Add the error that ended the run early, or else the reason why no test ran."""
        tests, skipped, self._has_ended = self._run.tests, self._first_skipped, not error
        if error:
            problem = self._record_failure(Problem(self._name, error, Light.AMBER))
            self._tally.problems.insert(0, problem)
        elif skipped and not tests.exist:
            tests.flaws.append(flaws.ALL_SKIPPED.at(skipped.file, skipped.line))
        elif self._chosen and not tests.exist:
            nothing = NOTHING_CHOSEN.format(arguments=" ".join(self._chosen))
            tests.problems.append(Problem("pytest", nothing, Light.AMBER))

    def _cut_short(self, why: Text) -> None:
        place = self._worker.stop_and_locate()
        self._end(LOCATED.format(place=place, what=why) if place else why)


def run_test_command(
    command: Sequence[str],
    folder: Path,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    report: str | None = None,
    leaves_daemons: bool = True,
    is_pytest: bool = False,
) -> Run:
    """Run a command's tests. Without the path or glob of its `report`, they count as one."""
    from kata.testrun.junit import Reports, tally_of  # A run of pytest need not import the parser.

    name = "pytest" if is_pytest else " ".join(command)
    seconds, output = TIMEOUTS_PER_SUITE * timeout, []
    try:
        reports = Reports(folder, report) if report else None
        child = Child(located(command, folder), folder, environment, leaves_daemons, STDOUT)
        status, lines = child.finish(seconds, MOST_OUTPUT_LINES)
        # FORCE_COLOR makes a test runner colour its output even in a pipe.
        output = list(map(click.unstyle, lines))
        reason = verbatim(_reason_in(output) or f"exit status {status}")
        if reports is None:
            failed = [Problem(name, reason, Light.RED)] if status else []
            return Run(Tally(passed=int(not failed), problems=failed, counted=False), output=output)
        written = reports.written()
        # A runner that dies may leave an empty report, and then its output says why.
        tests = tally_of(path for path in written if path.stat().st_size or not status)
        if status and tests.passed and not tests.problems:
            tests.problems.append(_failure_of_the_runner(status, output))
        if tests.ran or (is_pytest and written and status in (0, PYTEST_FOUND_NO_TESTS)):
            return Run(tests, output=output)
        if not status:
            name, reason = TEST_REPORT, NO_TEST_RAN if written else NO_REPORT.format(report=report)
    except (KataError, OSError) as error:
        reason = problem_in(error)
    except TimedOut:
        reason = TOO_LONG.format(seconds=seconds)
    except OutOfMemory:
        reason = OUT_OF_MEMORY
    return Run(Tally(problems=[Problem(name, reason, Light.AMBER)], counted=False), output=output)


def _failure_of_the_runner(status: int, output: list[str]) -> Problem:
    """Return the problem of a run that failed though no test did, with the runner's own words."""
    start = max((n + 1 for n, line in enumerate(output) if PROGRESS.match(line)), default=0)
    reason = _reason_in([line for line in output[start:] if line and not RULE.match(line)])
    lines = [RUNNER_FAILED.format(status=status), *map(verbatim, reason.splitlines())]
    return Problem(EXIT_STATUS, verbatim("\n").join(lines), Light.AMBER, gist=lines[-1])


def _reason_in(output: list[str]) -> str:
    """Return the lines from just before the first that names an error, or else the last few."""
    first = next((n for n, line in enumerate(output) if NAMES_AN_ERROR.search(line)), len(output))
    return excerpt(output[max(min(first - LINES_OF_CONTEXT, len(output) - EXCERPT_LINES), 0) :])


def refuse_debugger(arguments: Sequence[str]) -> None:
    for option in DEBUGGER_OPTIONS:
        if option in arguments:
            raise KataError(NO_DEBUGGER.format(option=option))


def _wants_all_output(arguments: Sequence[str]) -> bool:
    return any(re.fullmatch(r"-[lqvx]*s[lqvx]*|--capture=no", word) for word in arguments)
