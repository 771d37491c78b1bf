"""The parent's side of one pytest run. Verdicts come from events, never from scraped text."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kata.adapter.failures import EXPLANATIONS, FailureKind
from kata.errors import KataError
from kata.process.child import Exited, OutOfMemory, TimedOut
from kata.process.paths import code_folders
from kata.process.worker import STARTUP_SECONDS, Worker
from kata.testrun import flaws
from kata.testrun.arguments import NOTHING_CHOSEN, wants_all_output
from kata.testrun.events import (
    MOST_PRINTED_LINES,
    Began,
    Event,
    FilesRead,
    Passed,
    Printed,
    Refusal,
    Skipped,
)
from kata.testrun.results import ENDED, Light, Problem, Run
from kata.testrun.runner import Runner
from kata.text import Text, _, verbatim

COLLECTING = ["-p", "kata.testrun.folders_plugin"]
WITH_SCENARIOS = [*COLLECTING, "-p", "kata.scenarios.plugin"]
# From the root, or pytest would put the folder's name in front, and that may hold [ and ].
ONLY_SCENARIOS = [*WITH_SCENARIOS, "--ignore-glob=/*.py", "-o", "testpaths=", "-q"]
WITHOUT_SCENARIOS = [*COLLECTING, "--ignore-glob=/*.feature", "--ignore-glob=/*.feature.txt"]

PRINTED_LINES = 10

TOO_LONG = _("Stopped after {seconds:g} seconds. Is there a loop without end?")
LOCATED = verbatim("{place}: {what}")


class PytestProcess:
    def __init__(
        self,
        folder: Path,
        warm_up: bool = False,
        environment: Mapping[str, str] | None = None,
        copied_from: Path | None = None,
    ) -> None:
        self._original = copied_from or folder
        self._worker = Worker(Runner, folder, environment)
        self._warming = self._worker.request(Runner.warm_up, WITH_SCENARIOS) if warm_up else None
        self._run = Run()
        self._name, self._tally = "pytest", self._run.tests
        self._key = ""
        self._chosen: Sequence[str] = ()
        self._first_skipped: Skipped | None = None

    def run(
        self, timeout: float, arguments: list[str] = WITH_SCENARIOS, chosen: Sequence[str] = ()
    ) -> Run:
        self.begin(arguments, chosen)
        return self.outcome(timeout)

    def begin(self, arguments: list[str], chosen: Sequence[str] = ()) -> None:
        """`chosen` are the participant's own arguments."""
        self._chosen = chosen
        self._worker.request(Runner.run, code_folders(self._original), arguments, chosen)

    def outcome(self, timeout: float) -> Run:
        """`timeout` is for each test."""
        patience = max(timeout, STARTUP_SECONDS)
        try:
            if self._warming:
                self._warming.result(patience)
            while True:
                is_result, message = self._worker.receive(patience)
                if isinstance(message, Refusal):
                    raise KataError(message.reason)
                if is_result:
                    self._end(trouble=message)
                    break
                self._note(message)
                if isinstance(message, Began):
                    patience = timeout
        except TimedOut:
            self._cut_short(TOO_LONG.format(seconds=patience))
        except OutOfMemory:
            self._cut_short(EXPLANATIONS[FailureKind.OUT_OF_MEMORY])
        except Exited:
            self._cut_short(ENDED)
        finally:
            self.stop()
        return self._run

    def stop(self) -> None:
        if self._warming:  # The watch lives on, so its result need not wait for this.
            threading.Thread(target=self._worker.stop).start()
        else:
            self._worker.stop()

    def _note(self, event: Event) -> None:
        tests = self._run.tests
        match event:
            case Began(name, is_scenario, key):
                self._name, self._key = name or "pytest", key
                self._tally = self._run.scenarios if is_scenario else tests
            case Passed():
                self._tally.passed += 1
                self._tally.outcomes[self._key] = True
            case Skipped():
                self._tally.skipped += 1
                if self._tally is tests:
                    self._first_skipped = self._first_skipped or event
            case Problem():
                self._tally.problems.append(self._failed(event))
            case Printed(lines):
                most = MOST_PRINTED_LINES if wants_all_output(self._chosen) else PRINTED_LINES
                self._run.printed = [*self._run.printed, *lines][-most:]
            case flaws.Flaw() if event not in tests.flaws:
                tests.flaws.append(event)
            case FilesRead(names, sources):
                self._run.files_read, self._run.sources = names, sources

    def _failed(self, problem: Problem) -> Problem:
        if self._key:
            self._tally.outcomes[self._key] = False
        return replace(problem, key=self._key)

    def _end(self, trouble: Text | None) -> None:
        tests, skipped = self._run.tests, self._first_skipped
        if trouble:
            self._tally.problems.insert(0, self._failed(Problem(self._name, trouble, Light.AMBER)))
        elif skipped and not tests.exist:
            tests.flaws.append(flaws.ALL_SKIPPED.at(skipped.file, skipped.line))
        elif self._chosen and not tests.exist:
            nothing = NOTHING_CHOSEN.format(arguments=" ".join(self._chosen))
            tests.problems.append(Problem("pytest", nothing, Light.AMBER))

    def _cut_short(self, why: Text) -> None:
        place = self._worker.stop_and_locate()
        self._end(LOCATED.format(place=place, what=why) if place else why)
