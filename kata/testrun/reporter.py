"""Runs pytest in the worker, and tells the parent of each result, or why pytest could not run."""

import contextlib
import doctest
import io
import linecache
import os
import pdb
import re
import sys
import tempfile
import traceback
from collections.abc import Generator, Iterator, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import IO, Any

import pytest

from kata.errors import with_advice
from kata.process.advice import BreakpointReached, about_name_clash, advice_for
from kata.process.import_path import PYTEST_SETTINGS
from kata.process.serving import notify
from kata.process.source_locations import Place, describe, place_of_error
from kata.testrun.any_pytest import approval_diff, cause_of, is_failed_check
from kata.testrun.lint_plugin import place_of_test
from kata.testrun.plugin import ADVISER, ANSWER, IS_UNCONNECTED, KEY, is_scenario
from kata.testrun.results import ENDED, LINE_LENGTH, Light, Problem
from kata.testrun.worker_events import (
    MOST_PRINTED_LINES,
    Answered,
    Began,
    Completed,
    Ended,
    Passed,
    Printed,
    Refusal,
    Skipped,
)
from kata.text import Text, _, verbatim, visible

OUTPUT_LIMIT = 5_000_000
MESSAGE_LINES = 6
VERBOSE_LINES = 200
PRINTED_LINES = 3
# pytest's "where" lines that say only at which address an object or its method lives.
ONLY_AN_ADDRESS = re.compile(r" \+ +(where|and) +([a-z_]\w* = )?<\S+ object at 0x")

ENDLESS_OUTPUT = _("Stopped, because it prints without end.\n{details}")
SAME_NAME = _(
    "Another folder has a file of this name, and Python cannot tell them apart. Rename one."
)

Node = pytest.Item | pytest.Collector


class EndlessOutput(BaseException):
    """Stops a loop that prints, in a way that its `except Exception` cannot swallow."""


class LimitedBuffer(io.BytesIO):
    """Holds what a test prints, and stops the test when that is too much."""

    def write(self, data: Any) -> int:
        if self.tell() > OUTPUT_LIMIT:
            raise EndlessOutput
        return super().write(data)

    def close(self) -> None:
        """Stay open when a wrapper that the code put round this buffer is thrown away."""


def _refuse_to_debug(*arguments: object, **named: object) -> None:
    raise BreakpointReached


def _text(lines: list[str]) -> Text:
    return verbatim("\n".join(line[:LINE_LENGTH] for line in lines))


class Reporter:
    """A pytest plugin that sends the parent an event for each test's start, result and output."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._printed = LimitedBuffer()
        # A real text stream, since code for Windows often calls sys.stdout.reconfigure().
        self._stream = io.TextIOWrapper(self._printed, "utf-8", "replace", write_through=True)
        # By the phase of the test. It is sent once every plugin has had its say on the outcome.
        self._problems: dict[str, Problem] = {}

    def pytest_sessionstart(self) -> None:
        sys.breakpointhook = pdb.set_trace = _refuse_to_debug

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        with self._running(collector):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        with self._running(item):
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and ANSWER in item.stash:
            notify(Answered(item.stash[ANSWER]))
        if item.config.option.capture != "no":
            self._printed.seek(0)
            self._stream.write((report.capstdout + report.capstderr)[-OUTPUT_LIMIT // 10 :])
        if report.failed:
            error = call.excinfo.value if call.excinfo else None
            self._problems[call.when] = self._problem(item, error, report)
        self._item = item
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Send the outcome, as pytest counts it.

        A try that a plugin will run again is not counted, and a subtest only if it fails.
        """
        problem = self._problems.pop(report.when, None)
        if report.failed:
            notify(problem or Problem(report.nodeid, verbatim(report.longreprtext), Light.RED))
        elif type(report).__name__.lower() == "subtestreport":  # pytest 9's, or its plugin's.
            return
        elif report.skipped:
            notify(Skipped(*place_of_test(self._item, self._folder)))
        elif report.passed and report.when == "call":
            notify(Passed())

    def pytest_exception_interact(
        self, node: Node, call: pytest.CallInfo[object], report: object
    ) -> None:
        if isinstance(report, pytest.CollectReport) and call.excinfo:
            error = call.excinfo.value
            # pytest wraps the import error or syntax error in one of its own.
            if isinstance(error, pytest.Collector.CollectError):
                error = error.__cause__ or error.__context__ or error
            notify(self._problem(node, error, report))

    @contextlib.contextmanager
    def _running(self, node: Node) -> Iterator[None]:
        """Announce the test or the file, and capture what it prints."""
        key = node.stash.get(KEY, node.nodeid) if isinstance(node, pytest.Item) else ""
        notify(Began(node.nodeid, is_scenario(node), key))
        self._printed.seek(0)
        self._printed.truncate()
        with contextlib.ExitStack() as capturing:
            if node.config.option.capture == "no":
                capturing.enter_context(contextlib.redirect_stdout(self._stream))
                capturing.enter_context(contextlib.redirect_stderr(self._stream))
            yield
        if self._printed.tell() and not is_scenario(node):
            notify(Printed(self._last_printed(MOST_PRINTED_LINES)))

    def _last_printed(self, count: int) -> list[str]:
        lines = self._printed.getvalue().decode(errors="replace").splitlines()[-count:]
        return [line[:LINE_LENGTH] for line in lines]

    def _problem(
        self,
        node: Node,
        error: BaseException | None,
        report: pytest.TestReport | pytest.CollectReport,
    ) -> Problem:
        advice = gist = None
        if is_scenario(node):
            name, *lines = report.longreprtext.splitlines()
            lines = [line.removeprefix("  ") for line in lines] or [name]
            gist = _text(lines[2:] or lines)  # Its report has any advice already.
        elif error is None:  # Such as a strict xfail that passes.
            name, lines = node.nodeid, report.longreprtext.splitlines()[:MESSAGE_LINES]
        else:
            name, lines = node.nodeid, self._explanation(node, cause_of(error))
            lines = lines[: VERBOSE_LINES if node.config.option.verbose > 0 else MESSAGE_LINES]
            advice = node.config.stash.get(ADVISER, advice_for)(cause_of(error), self._folder)
            gist = with_advice(_text(lines[:1]), advice) if advice else None
        printed = [f"> {line}" for line in self._last_printed(PRINTED_LINES)]
        details = with_advice(_text(lines + printed), advice)
        if isinstance(error, EndlessOutput):
            details = ENDLESS_OUTPUT.format(details=details)
        elif type(error).__name__ == "ImportPathMismatchError":  # pytest does not export it.
            details = SAME_NAME
        light, is_unconnected = self._light(node, error), node.stash.get(IS_UNCONNECTED, False)
        return Problem(name, details, light, is_unconnected=is_unconnected, gist=gist)

    def _light(self, node: Node, error: BaseException | None) -> Light:
        """Return red for a failed assertion, and amber for a test that did not get that far."""
        if isinstance(error, pytest.fail.Exception) and not is_scenario(node):
            # From no line of the participant's, it is pytest refusing to run the test.
            return Light.RED if place_of_error(error, self._folder) else Light.AMBER
        is_red = is_failed_check(error) if error else not is_scenario(node)
        return Light.RED if is_red else Light.AMBER

    def _explanation(self, node: Node, error: BaseException) -> list[str]:
        if isinstance(error, pytest.FixtureLookupError) and isinstance(node, pytest.Item):
            test = Place(*place_of_test(node, self._folder))
            return [f"{test}: fixture '{error.argname}' not found"]
        if isinstance(error, doctest.DocTestFailure):
            example = error.example
            return [example.source.strip(), f"Expected: {example.want!r}", f"Got: {error.got!r}"]
        message = describe(error).replace("AssertionError: assert", "assert", 1)
        message = "\n".join(approval_diff(error)) or message
        lines = [line for line in message.splitlines() if line.strip() and "Use -v" not in line]
        lines = [visible(line) for line in lines if not ONLY_AN_ADDRESS.match(line)]
        if place := place_of_error(error, self._folder):
            source = linecache.getline(str(self._folder / place.file), place.line).strip()
            lines.insert(0, f"{place}: {visible(source)}")
        return lines


# Errors of pytest's own: in its arguments, its settings or a plugin.


BROKEN = pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR
LONGEST_COMPLAINT = 1000
STANDARD_OUTPUT = 1

REFUSED = _("pytest does not accept what follows `--`: {complaint}")
BROKEN_PLUGIN = _(
    "The pytest plugin {package} is broken: {error}\n"
    "Uninstall it, or add `-p no:{name}` to addopts in pytest.ini."
)


class ErrorRecorder:
    """A pytest plugin that records what ended the run early, or says that nothing did."""

    error: BaseException | None = None
    interruption: BaseException | None = None
    plugins: pytest.PytestPluginManager

    def __init__(self, last_words: IO[str], complaints: IO[str]) -> None:
        self._last_words, self._complaints = last_words, complaints
        # How much had gone to the standard error when the last test ended.
        self.complaints_so_far = 0

    def pytest_addoption(self, pluginmanager: pytest.PytestPluginManager) -> None:
        self.plugins = pluginmanager

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """Note Ctrl-C, and also pytest.exit(), which can claim that all went well."""
        self.interruption = excinfo.value

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        """Keep what is printed after the last test. pytest holds the stream, hence dup2."""
        try:
            return (yield)
        finally:
            os.dup2(self._last_words.fileno(), STANDARD_OUTPUT)
            self.complaints_so_far = self._complaints.tell()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        yield
        if self.is_complete(session.exitstatus):
            notify(Completed(int(session.exitstatus)))

    def is_complete(self, status: int) -> bool:
        return not (self.error or self.interruption or status in BROKEN)


def run_pytest(
    folder: Path, options: list[str], chosen: Sequence[str], plugins: Sequence[object]
) -> Text | None:
    """Run pytest, and return what kept it from running to its end, if anything did."""
    output, complaints = sys.stdout, io.StringIO()
    assert isinstance(output, io.TextIOWrapper)
    # As it ends, pytest points the stream elsewhere, and so would lose what is still buffered.
    output.reconfigure(line_buffering=True)
    with tempfile.TemporaryFile("w+", encoding=output.encoding, errors="replace") as last_words:
        recorder = ErrorRecorder(last_words, complaints)
        try:
            with contextlib.redirect_stderr(complaints):
                status = pytest.main([*options, *chosen], [*plugins, recorder])
            is_usage_error = status == pytest.ExitCode.USAGE_ERROR
            if is_usage_error and (reason := _refusal(complaints.getvalue(), chosen)):
                notify(Refusal(reason))
            if recorder.is_complete(status):
                last_words.seek(0)
                late_complaints = complaints.getvalue()[recorder.complaints_so_far :]
                printed = last_words.read(OUTPUT_LIMIT) + late_complaints
                notify(Ended(int(status), printed.splitlines()))
                return None
        except (Exception, SystemExit) as error:
            recorder.error = cause_of(error)
    if recorder.interruption:
        why = str(recorder.interruption)
        return verbatim("\n").join([ENDED, verbatim(why)]) if why else ENDED
    complaint = complaints.getvalue().strip()[-LONGEST_COMPLAINT:]
    if file := _unreadable_settings(folder):
        return _("pytest cannot read {file}: save it as UTF-8, without a BOM.").format(file=file)
    if recorder.error:
        place = place_of_error(recorder.error, folder)
        complaint = f"{place or 'pytest'}: {describe(recorder.error)}"
    advice = advice_for(recorder.error, folder) if recorder.error else None
    explanation = with_advice(verbatim(complaint), advice) if complaint else ENDED
    return _broken_plugin(recorder, complaint, folder) or explanation


def _refusal(complaint: str, arguments: Sequence[str]) -> Text | None:
    """Return pytest's complaint if it is about one of the participant's arguments.

    pytest has one exit code for wrong arguments and wrong settings, but names the culprit.
    """
    for line in complaint.splitlines():
        is_error = re.search(r"error: (?!found no collectors|usage:)(.*)", line, re.IGNORECASE)
        if is_error and any(word.partition("=")[0] in is_error[1] for word in arguments):
            return REFUSED.format(complaint=is_error[1])
    return None


def _unreadable_settings(folder: Path) -> str | None:
    first = next((name for name in PYTEST_SETTINGS if (folder / name).is_file()), None)
    text = (folder / first).read_text(encoding="utf-8", errors="replace") if first else ""
    return first if text.startswith("\ufeff") or "\ufffd" in text else None


def _broken_plugin(recorder: ErrorRecorder, complaint: str, folder: Path) -> Text | None:
    """Name the installed plugin that is at fault, if one is.

    pytest does not say which one failed to load, so each is tried again.
    """
    frames = traceback.walk_tb(recorder.error.__traceback__ if recorder.error else None)
    modules = {frame.f_globals.get("__name__") for frame, _ in frames}
    for entry in entry_points(group="pytest11"):
        if recorder.plugins.is_blocked(entry.name):
            continue
        try:
            entry.load()
        except Exception as error:
            if cure := about_name_clash(error, folder):
                return cure
            complaint = describe(error)
        else:
            if entry.module not in modules and f"Plugin '{entry.name}'" not in complaint:
                continue
        package = entry.dist.name if entry.dist else entry.name
        return BROKEN_PLUGIN.format(package=package, name=entry.name, error=complaint)
    return None
