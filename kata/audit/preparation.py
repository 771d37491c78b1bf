"""What must hold before changes mean anything: green tests, and code that the adapter reaches."""

import time
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from kata.audit.changes import Change, changes_to
from kata.audit.evidence import cases_for, probes_from
from kata.audit.trials import Trial
from kata.audit.workbench import RanAway, Workbench
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.errors import KataError
from kata.testrun.process import WITH_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.results import Run
from kata.text import Text
from kata.textfiles import python_encoding

# A change counts as a loop once it takes this many times as long as the original, and a second.
SLOWER = 10
PATIENCE = 120
# Without plugins pytest starts in a fraction of the time, and most tests need none.
BARE = ["--disable-plugin-autoload", "-o", "addopts="]

NOT_GREEN = Text(
    "the audit needs green tests first, and {name} does not pass.",
    "監査の前に、テストをグリーンにしてください（{name} が通っていません）。",
)
NOT_REPEATABLE = Text(
    "the tests do not pass when they are run again, so they cannot be audited.",
    "テストをくり返し実行すると通らないため、監査できません。",
)
NO_ANSWERS = Text(
    "the audit needs a solution that answers: `kata check` shows what is wrong.",
    "解答が答えを返さないため、監査できません。`kata check` で原因を確かめてください。",
)
NOTHING_TO_CHANGE = Text(
    "there is nothing to audit: the adapter uses no code outside adapter.py.",
    "監査するコードがありません。アダプターが adapter.py の外のコードを使っていません。",
)


def prepare(
    bench: Workbench, target: Assignment, scenarios: bool, usual_run: Callable[[], Run]
) -> tuple[Trial, list[Change], int]:
    """Also returns the number of tests."""
    cases = cases_for(target)
    started = time.monotonic()
    try:
        probes = probes_from(cases, bench, PATIENCE / SLOWER)
    except RanAway:
        probes = []
    search_seconds = 1 + SLOWER * (time.monotonic() - started)
    files = bench.ask(PATIENCE, "files_in_use")
    tests = _number_of_green_tests(usual_run())
    if not probes:
        raise KataError(NO_ANSWERS)
    changes = [change for file in files for change in _changes_to(bench.folder, file)]
    if not changes:
        raise KataError(NOTHING_TO_CHANGE)
    options, seconds = _quickest_way(bench, tests, scenarios) if tests else (None, 0)
    return Trial(options, 1 + SLOWER * seconds, probes, search_seconds), changes, tests


def _number_of_green_tests(run: Run) -> int:
    if problem := run.tests.first_problem or run.scenarios.first_problem:
        raise KataError(NOT_GREEN.format(name=problem.name))
    return run.tests.passed + run.scenarios.passed


def _quickest_way(bench: Workbench, tests: int, scenarios: bool) -> tuple[list[str], float]:
    for options in [WITH_SCENARIOS] if scenarios else [BARE, WITHOUT_SCENARIOS]:
        bench.make(None)
        started = time.monotonic()
        try:
            if bench.ask(PATIENCE, "test", options) == tests:
                return options, time.monotonic() - started
        except RanAway:
            continue
    raise KataError(NOT_REPEATABLE)


def _changes_to(folder: Path, file: str) -> list[Change]:
    path = PurePosixPath(file)
    is_test = path.name.startswith("test_") or "tests" in path.parts
    if file == ADAPTER or is_test or path.suffix != ".py":
        return []
    source = (folder / file).read_bytes()
    return changes_to(file, source.decode(python_encoding(source)))
