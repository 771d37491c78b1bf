"""What must hold before mutants mean anything: green tests, and code that the adapter reaches."""

import time
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from kata.adapter.kinds import Outcome
from kata.audit.mutations import Mutant, may_catch_errors, mutants_of
from kata.audit.runner import MutantRunner, Way
from kata.audit.trials import Evidence, MutantTrial, MutantWorker, evidence_from
from kata.checker.oracle import probes_for
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.errors import KataError
from kata.process.child import ChildError
from kata.scenarios import WITH_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.results import Run
from kata.text import _
from kata.textfiles import python_encoding

# A mutant counts as a loop once it takes this many times as long as the original, and a second.
SLOWER = 10
PATIENCE = 120
# Without plugins pytest starts in a fraction of the time, and most tests need none.
BUILT_IN = (
    "debugging doctest faulthandler junitxml legacypath logging pastebin"
    " setuponly setupplan stepwise threadexception unraisableexception warnings"
)
BARE = ["--disable-plugin-autoload", "-o", "addopts=", *(f"-pno:{n}" for n in BUILT_IN.split())]

NOT_GREEN = _("the audit needs green tests first, and {name} does not pass.")
NO_ANSWERS = _("the audit needs a solution that answers: `kata check` shows what is wrong.")
NOTHING_TO_CHANGE = _("there is nothing to audit: the adapter uses no code outside adapter.py.")


def prepare(
    worker: MutantWorker, target: Assignment, scenarios: bool, usual_run: Callable[[], Run]
) -> tuple[MutantTrial, list[Mutant], int]:
    """Also returns the number of tests."""
    probes = probes_for(target)
    worker.use(None)
    started = time.monotonic()
    try:
        evidence = evidence_from(probes, worker, PATIENCE / 2)
    except ChildError:
        evidence = []
    search_seconds = 1 + SLOWER * (time.monotonic() - started)
    files = worker.call(PATIENCE, MutantRunner.files_in_use)
    tests = _number_of_green_tests(usual_run())
    if not evidence:
        raise KataError(NO_ANSWERS)
    sources = {file: _source(worker.folder / file) for file in files if file.endswith(".py")}
    mutants = [
        each for file in filter(_is_audited, sources) for each in mutants_of(file, sources[file])
    ]
    if not mutants:
        raise KataError(NOTHING_TO_CHANGE)
    way, seconds = _quickest_way(worker, tests, scenarios) if tests else (None, 0)
    first_error = 0 if any(map(may_catch_errors, sources.values())) else _first_error(evidence)
    return (
        MutantTrial(way, 1 + SLOWER * seconds, evidence, search_seconds, first_error),
        mutants,
        tests,
    )


def _first_error(evidence: list[Evidence]) -> int:
    errors = (index for index, each in enumerate(evidence) if each.original == Outcome.AN_ERROR)
    return next(errors, len(evidence))


def _number_of_green_tests(run: Run) -> int:
    if problem := run.tests.first_problem or run.scenarios.first_problem:
        raise KataError(NOT_GREEN.format(name=problem.name))
    return run.tests.passed + run.scenarios.passed


def _quickest_way(worker: MutantWorker, tests: int, scenarios: bool) -> tuple[Way, float]:
    ways = [Way(BARE, keeps_session=True), Way(BARE), Way(WITHOUT_SCENARIOS)]
    for way in [Way(WITH_SCENARIOS)] if scenarios else ways:
        worker.use(None)
        started = time.monotonic()
        try:
            if worker.call(PATIENCE, MutantRunner.test, way) == tests:
                return way, time.monotonic() - started
        except ChildError:
            continue
    raise KataError(_("the tests do not pass when they are run again, so they cannot be audited."))


def _is_audited(file: str) -> bool:
    path = PurePosixPath(file)
    return file != ADAPTER and not path.name.startswith("test_") and "tests" not in path.parts


def _source(path: Path) -> str:
    source = path.read_bytes()
    return source.decode(python_encoding(source))
