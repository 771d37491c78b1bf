"""Reads the rhythm of red and green from the history: what to remark on, and the look back."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from warnings import catch_warnings

from kata.history import History
from kata.history.events import FilesSeen, RecordedLight, Remarked
from kata.history.lights import Results, distinct_results, files_of, results_of, timeline_of
from kata.text import Text, _

# The coach remarks when at least this many new tests fail at once.
FAILURES_TO_REMARK = 2
LONG_RED = timedelta(minutes=5)


@dataclass(frozen=True)
class Remark:
    """A remark is one thing that the coach says about what just happened."""

    kind: str
    message: Text

    def format(self, **values: object) -> "Remark":
        return Remark(self.kind, self.message.format(**values))


UNTESTED_CODE = Remark(
    "untested-code",
    _(
        "More hands are right than before, and no test failed first. For new behaviour, begin on"
        " red."
    ),
)
SEVERAL_FAILED = Remark(
    "several-failed",
    _(
        "{count} new tests failed at once. One at a time keeps the step small: the rest can wait in"
        " TODO.md."
    ),
)
LONG_ON_RED = Remark(
    "long-red", _("No green for {minutes} minutes. A smaller step may be quicker.")
)


@dataclass(frozen=True)
class LookBack:
    """A look back holds the facts of one assignment, for `kata next` to end on."""

    cycles: int
    largest_step: int
    # None if the history cannot tell the tests apart.
    tests_added: list[str] | None
    never_failed: list[str]


def several_failed(past: History, results: Results) -> Remark | None:
    """Remark on new tests that fail together. `past` ends before the run that gave `results`."""
    failing = [function_of(case) for case, passed in results.tests.items() if not passed]
    if len(failing) < FAILURES_TO_REMARK or (past.lights and not results_of(past, past.lights[-1])):
        return None
    known = {function_of(case) for earlier in distinct_results(past) for case in earlier.tests}
    count = sum(name not in known for name in failing)
    return SEVERAL_FAILED.format(count=count) if count >= FAILURES_TO_REMARK else None


def long_red(past: History, now: datetime) -> Remark | None:
    """Remark on a long time without green, unless that has been said since the last one."""
    since = red_since(past)
    if since is None or now - since < LONG_RED:
        return None
    if any(each.kind == LONG_ON_RED.kind and each.time >= since for each in past.of_kind(Remarked)):
        return None
    return LONG_ON_RED.format(minutes=(now - since) // timedelta(minutes=1))


def red_since(past: History) -> datetime | None:
    """Return when the tests stopped passing, if they have since kata last changed the files."""
    since = None
    for event in reversed(past.events):
        if isinstance(event, FilesSeen):
            break
        if isinstance(event, RecordedLight):
            results = results_of(past, event)
            if results is None or results.tests_pass:
                break
            since = event.time
    return since


def broke_a_test(past: History, results: Results, files: Mapping[str, bytes]) -> bool:
    """Say whether a failing test passed in the last run with no failures, and is unedited since.

    A test that was made stricter is a red like any other. A pass beside a failing test does not
    count, since a stub satisfies some tests by luck.
    """
    failing = [case for case, passed in results.tests.items() if not passed]
    for light in reversed(past.since_code_was_replaced().lights if failing else []):
        if (then := results_of(past, light)) and then.tests_pass:
            old_files = files_of(past, light) or {}
            passed = (case for case in failing if case in then.tests)
            return any(_body_of(case, old_files) == _body_of(case, files) for case in passed)
    return False


def look_back(past: History, stage: str, is_supplied: Callable[[str], bool]) -> LookBack:
    timeline = timeline_of(past, stage)
    first_seen: dict[str, str | None] = {}
    failed: set[str] = set()
    before: Results | None = Results(tests_pass=True)
    for light in past.lights:
        results = results_of(past, light)
        for case, passed in results.tests.items() if results else ():
            name = function_of(case)
            # A test that could not be imported a moment ago was failing then.
            was_broken = before and name.split("::")[0] in before.broken_files
            if not passed or (was_broken and name not in first_seen):
                failed.add(name)
            # After a light that kept no results, a test may be of any age.
            first_seen.setdefault(name, light.stage if before else None)
        before = results
    names = dict.fromkeys(map(function_of, before.tests if before else ()))
    added = [name for name in names if first_seen[name] == stage and not is_supplied(name)]
    is_known = bool(added) or all(first_seen[name] for name in names)
    return LookBack(
        cycles=len(timeline.cycles),
        largest_step=timeline.largest_step if timeline.lights else 0,
        tests_added=added if before and is_known else None,
        never_failed=[name for name in added if name not in failed],
    )


def function_of(case: str) -> str:
    """Return a test's id without its parameters, as the cases of one function are one test."""
    file, _colons, name = case.partition("::")
    return f"{file}::{name.partition('[')[0]}"


def _body_of(case: str, files: Mapping[str, bytes]) -> list[str]:
    """Return the statements of a test, whatever their layout and comments."""
    file, *_classes, function = function_of(case).split("::")
    try:
        with catch_warnings(action="ignore"):  # The run has already reported them.
            nodes = ast.walk(ast.parse(files.get(file, b"")))
    except (SyntaxError, ValueError, RecursionError):
        return []
    tests = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == function)
    return [ast.dump(statement) for test in tests for statement in test.body]
