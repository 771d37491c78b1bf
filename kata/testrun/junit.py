"""Reads the JUnit XML that test runners of every language can write."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from junitparser import Error, JUnitXml, JUnitXmlError, Skipped, TestCase, TestSuite
from junitparser.junitparser import Result

from kata.errors import KataError
from kata.project.files import reports_in
from kata.testrun.results import Light, Problem, Tally, excerpt
from kata.text import _, verbatim

LARGEST_REPORT_MB = 20
LONG_AGO = 1_000_000_000

# Most runners report an exception as a failure too. Gradle and RSpec name it as the failure's
# type, jest as its first word, and node as its cause. Go panics.
EXCEPTION = re.compile(
    r"\A(?:testCodeFailure\s.*?cause: )?\s*([\w.:$\\]+(?:Error|Exception))\b|^panic: ",
    re.DOTALL | re.MULTILINE,
)
ASSERTION = re.compile("Assert|Expectation|Failure")

TOO_LARGE = _("{file} is larger than {size} MB, which is too large for a test report.")
NOT_JUNIT = _("{file} cannot be read as JUnit XML ({cause}). Check test_report in kata.toml.")


class Reports:
    """Finds the reports that one run writes. Make it before that run begins."""

    def __init__(self, folder: Path, pattern: str) -> None:
        self._folder, self._pattern = folder, pattern
        # Some file systems keep times only to the second, so a new report could look like the last.
        for path in reports_in(folder, pattern):
            os.utime(path, (LONG_AGO, LONG_AGO))
        self._earlier = self._versions()

    def written(self) -> list[Path]:
        return sorted(path for path, _time in self._versions() - self._earlier)

    def _versions(self) -> set[tuple[Path, int]]:
        files = filter(Path.is_file, self._folder.glob(self._pattern))
        return {(path, path.stat().st_mtime_ns) for path in files}


def tally_of(reports: Iterable[Path]) -> Tally:
    """Count the tests in these reports, or raise a KataError that names the unreadable one."""
    tally, seen = Tally(), Counter[str]()
    for name, case in (each for path in reports for each in _read(path)):
        seen[name] += 1
        key = name if seen[name] == 1 else f"{name}[{seen[name]}]"
        if failures := [result for result in case.result if not isinstance(result, Skipped)]:
            tally.problems.append(_problem(key, failures[0]))
            tally.outcomes[key] = False
        elif case.result:
            tally.skipped += 1
        else:
            tally.passed += 1
            tally.outcomes[key] = True
    return tally


def _read(path: Path) -> list[tuple[str, TestCase]]:
    if path.stat().st_size > LARGEST_REPORT_MB * 2**20:
        raise KataError(TOO_LARGE.format(file=path.name, size=LARGEST_REPORT_MB))
    try:
        return list(_cases_in(JUnitXml.fromstring(path.read_bytes())))
    except (JUnitXmlError, SyntaxError, ValueError, LookupError, RecursionError) as error:
        raise KataError(NOT_JUNIT.format(file=path.name, cause=error)) from error


def _cases_in(suite: JUnitXml | TestSuite) -> Iterator[tuple[str, TestCase]]:
    """Yield each test with its name, in the shape of pytest's: `group::test`."""
    for case in suite.iterchildren(TestCase):  # type: ignore[no-untyped-call]
        name = case.name or ""
        # node lists a file that cannot load, or has no tests, as though it were a test.
        if not (Path(name).is_absolute() and Path(name).is_file()):
            # jest repeats the name as the class, and node calls every class "test".
            group = suite.name if case.classname in (None, "", name, "test") else case.classname
            yield f"{(group or 'test').partition('[')[0]}::{name}", case
    for inner in suite.iterchildren(TestSuite):  # type: ignore[no-untyped-call]
        yield from _cases_in(inner)


def _problem(key: str, failure: Result) -> Problem:
    text = (failure.text or "").strip() or failure.message or ""
    raised = EXCEPTION.search(f"{failure.type or ''}\n{text}")
    raised = raised or EXCEPTION.search(failure.message or "")  # pytest names it only there.
    is_error = isinstance(failure, Error) or (raised and not ASSERTION.search(raised[1] or ""))
    details = verbatim(excerpt(text.splitlines()))
    return Problem(key, details, Light.AMBER if is_error else Light.RED, key)
