"""Runners that run a project's real code, as the workers do, but in this process.

That saves starting Python and importing pytest, which is most of the time that `kata test` takes.
They report which tests and goals passed, which lines ran, and what the adapter answers. For the
rest (the lint, the explanation of a failed test, the files read, time limits, a project's own
Python) a test needs `with_real_pytest`, or for the goals and the adapter too `with_real_runners`.
end_to_end/test_in_process.py compares these runners with the real ones.
"""

import contextlib
import io
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from kata.adapter.client import Solution
from kata.adapter.host import import_adapter
from kata.coach.runners import Runners
from kata.contract import ADAPTER
from kata.process.import_path import code_folders
from kata.process.source_locations import own_file
from kata.testrun.results import Light, Problem, Run, Tally
from kata.testrun.runners import PytestProcess
from kata.testrun.worker_events import Answered, Began, Passed
from kata.text import verbatim
from tests.fakes import FakeSolution, FakeTypeCheck

PYTEST_OPTIONS = [
    *("--rootdir=.", "--continue-on-collection-errors", "--disable-plugin-autoload"),
    *("-o", "addopts="),  # Those of a workspace would run its scenarios too.
    *("-o", "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"),
    *("--assert=plain", "--tb=no", "--capture=no"),
    # These would write in the project, or change the state of this process.
    *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "unraisableexception")),
]


@contextlib.contextmanager
def importing_from(folder):
    """Let the project's modules be imported, and forget them afterwards, as they may change."""
    before = set(sys.modules)
    with contextlib.chdir(folder), pytest.MonkeyPatch.context() as changes:
        changes.setattr(sys, "dont_write_bytecode", True)
        for name in code_folders(folder):
            changes.syspath_prepend(folder / name)
        try:
            yield
        finally:
            for name in [name for name in sys.modules.keys() - before if _is_from(folder, name)]:
                del sys.modules[name]


def _is_from(folder, name):
    module = sys.modules[name]
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
    return any(Path(place).is_relative_to(folder) for place in places if place)


class Recorder:
    """A pytest plugin that records how each test ends, and which of the project's lines run."""

    def __init__(self, folder):
        self.run, self._folder = Run(lines_run={}), folder

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        tracer = sys.gettrace()
        sys.settrace(self._trace)
        try:
            return (yield)
        finally:
            sys.settrace(tracer)

    pytest_make_collect_report = pytest_fixture_setup = pytest_runtest_call

    def _trace(self, frame, event, argument):
        if not frame.f_code.co_filename.startswith(str(self._folder)):
            return None
        if event == "line" and frame.f_lineno:
            name = own_file(frame.f_code.co_filename, self._folder)
            self.run.lines_run.setdefault(name, set()).add(frame.f_lineno)
        return self._trace

    def pytest_runtest_logreport(self, report):
        tests = self.run.tests
        if report.skipped:
            tests.skipped += 1
        elif report.passed and report.when == "call":
            tests.passed += 1
            tests.outcomes[report.nodeid] = True

    def pytest_exception_interact(self, node, call):
        key = node.nodeid if isinstance(node, pytest.Item) else ""
        is_red = call.excinfo.errisinstance((AssertionError, pytest.fail.Exception))
        details, light = verbatim(call.excinfo.exconly()), Light.RED if is_red else Light.AMBER
        self.run.tests.problems.append(Problem(node.nodeid, details, light, key))
        if key:
            self.run.tests.outcomes[key] = False


class InProcessPytest:
    """Stands in for `kata.testrun.runners.PytestProcess`."""

    def __init__(self, folder, interpreter=None):
        self._folder, self._interpreter = folder, interpreter

    def run(self, timeout, arguments, chosen):
        recorder = Recorder(self._folder)
        with importing_from(self._folder), contextlib.redirect_stdout(io.StringIO()):
            pytest.main([*PYTEST_OPTIONS, *chosen], [recorder])
        return recorder.run

    def park(self, arguments, chosen=(), instead=None):
        pass

    def begin(self, arguments, instead):
        self._shortcut = instead

    def outcome(self, timeout):
        events = []
        with (
            importing_from(self._folder),
            patch("kata.goals.worker.notify", events.append),
            # Attempting the goals replaces these, and `patch` puts them back.
            patch("sys.breakpointhook"),
            patch("pdb.set_trace"),
        ):
            attempt = self._shortcut(self._folder)
            assert attempt, "these scenarios need with_real_runners"
            attempt()
        return Run(scenarios=_tally_of(events))

    def stop(self):
        pass


class PytestInAWorker(InProcessPytest):
    """Runs the project's own tests in a real worker, and only its goals in this process."""

    def run(self, timeout, arguments, chosen):
        process = PytestProcess(self._folder, interpreter=self._interpreter)
        return process.run(timeout, arguments, chosen)


def _tally_of(events):
    tally = Tally()
    for event in events:
        match event:
            case Began(key=key):
                tally.outcomes[key] = False
            case Passed():
                tally.passed += 1
                tally.outcomes[key] = True
            case Problem():
                tally.problems.append(replace(event, key=key))
            case Answered(answer):
                tally.answers[key] = answer
    return tally


def in_process_solution(folder, command, timeout):
    """Return the functions of adapter.py. A program, or an adapter that is broken, runs apart."""
    if not command and (folder / ADAPTER).is_file():
        with importing_from(folder), contextlib.suppress(Exception):
            return FakeSolution(**vars(import_adapter(folder)))
    return Solution(folder, command, timeout)


IN_PROCESS = Runners(InProcessPytest, in_process_solution, FakeTypeCheck, can_overlap=False)

# For the few tests of a module on `FakeRunners` whose code has to run.
in_this_process = pytest.mark.parametrize("runners", [IN_PROCESS], ids=["in process"])

# For a test that is about the participant's own tests. It starts one process in place of three.
with_real_pytest = pytest.mark.parametrize(
    "runners", [replace(IN_PROCESS, pytest=PytestInAWorker)], ids=["real pytest"]
)
