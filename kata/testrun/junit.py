"""Reads the JUnit XML that test runners of every language can write."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from junitparser import Attr, Error, JUnitXml, JUnitXmlError, Skipped, TestCase, TestSuite
from junitparser.junitparser import Result

from kata.errors import KataError
from kata.project.files import FileKind, is_test, name_in, reports_in, work_files
from kata.project.settings import nearest_settings_folder
from kata.testrun.results import Light, Problem, Tally, excerpt
from kata.text import _, verbatim
from kata.textfiles import read_text

LARGEST_REPORT_MB = 20
LONG_AGO = 1_000_000_000

# Most runners report an exception as a failure too. Gradle and RSpec name it as the failure's
# type, jest as its first word, and node as its cause. Go panics.
EXCEPTION = re.compile(
    r"\A(?:testCodeFailure\s.*?cause: )?\s*([\w.:$\\]+(?:Error|Exception))\b|^panic: "
    r"|^Error: Cannot find module ",
    re.DOTALL | re.MULTILINE,
)
ASSERTION = re.compile("Assert|Expectation|Failure")
# GoogleTest and CTest may say only in a case's status that it did not run.
NOT_RUN = {"notrun", "disabled", "skipped"}
JEST_TODO = re.compile(r"""\.todo\(\s*["'`](.+?)["'`]\s*,?\s*\)""")
SCRIPT = re.compile(r"\S+\.[cm]?[jt]sx?$")

DECLARATION = re.compile(rb"""<\?xml[^>]*encoding=["']([\w.-]+)[^>]*>""")
# Windows and Java mean cp932 by these, which has more characters than Python's shift_jis.
JAPANESE_WINDOWS = re.compile(r"(?i)shift.jis|windows-31j")

TOO_LARGE = _("{file} is larger than {size} MB, which is too large for a test report.")
NOT_JUNIT = _("{file} cannot be read as JUnit XML ({cause}). Check test_report in kata.toml.")


class ReportedTest(TestCase):
    """A reported test is one `<testcase>`, read as its runner meant it."""

    status = Attr()

    @property
    def failures(self) -> list[Result]:
        """Return how it failed. node lets a test that is marked "todo" fail."""
        if any(isinstance(each, Skipped) and each.type == "todo" for each in self.result):
            return []
        return [each for each in self.result if not isinstance(each, Skipped)]

    @property
    def has_passed(self) -> bool:
        return not self.result and self.status not in NOT_RUN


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
        if case.failures and "::" not in name:  # It is a file that cannot load.
            tally.problems.append(
                replace(_problem(name, case.failures[0]), light=Light.AMBER, key="")
            )
        elif case.failures:
            tally.problems.append(_problem(key, case.failures[0]))
            tally.outcomes[key] = False
        elif case.has_passed:
            tally.passed += 1
            tally.outcomes[key] = True
        else:
            tally.skipped += 1
    return tally


def _read(path: Path) -> list[tuple[str, ReportedTest]]:
    if path.stat().st_size > LARGEST_REPORT_MB * 2**20:
        raise KataError(TOO_LARGE.format(file=path.name, size=LARGEST_REPORT_MB))
    try:
        report = JUnitXml.fromstring(_as_declared(path.read_bytes()))
        if report.name == "jest tests":
            _skip_todos(report, nearest_settings_folder(path.parent) or path.parent)
        return list(_cases_in(report))
    except (JUnitXmlError, SyntaxError, ValueError, LookupError, RecursionError) as error:
        raise KataError(NOT_JUNIT.format(file=path.name, cause=error)) from error


def _as_declared(xml: bytes) -> str | bytes:
    """Decode XML that declares its encoding, since Python's parser reads no Japanese one."""
    if not (declared := DECLARATION.match(xml)):
        return xml
    encoding = JAPANESE_WINDOWS.sub("cp932", declared[1].decode())
    return xml[declared.end() :].decode(encoding, "replace")


def _skip_todos(report: JUnitXml, folder: Path) -> None:
    """Mark each of jest's `test.todo`s, which its report lists as passed and does not count.

    So the report says how many there are, and the test files say which.
    """
    titles = cache(lambda: tuple(_todo_titles(folder)))
    for suite in report:
        cases = [ReportedTest.fromelem(case) for case in suite]  # type: ignore[no-untyped-call]
        if (count := len(cases) - (suite.tests or 0)) > 0:
            untimed = [case for case in cases if case.has_passed and not case.time]
            untimed.sort(key=lambda case: not (case.name or "").endswith(titles()))
            for case in untimed[:count]:
                case.status = "skipped"


def _todo_titles(folder: Path) -> Iterator[str]:
    for path in work_files(folder, FileKind.OTHER_LANGUAGE):
        if is_test(name_in(folder, path)):
            yield from (f" {title}" for title in JEST_TODO.findall(read_text(path)))


def _cases_in(suite: JUnitXml | TestSuite) -> Iterator[tuple[str, ReportedTest]]:
    """Yield each case with its name, in the shape of pytest's: `group::test`, or a file's name."""
    for case in suite.iterchildren(ReportedTest):  # type: ignore[no-untyped-call]
        name = case.name or ""
        # node and vitest list a file that cannot load, or has no tests, as though it were a test.
        is_script = SCRIPT.fullmatch(name) and is_test(name)
        if case.classname == name == suite.name and SCRIPT.search(name):
            yield name, case
        elif not (is_script or (Path(name).is_absolute() and Path(name).is_file())):
            # jest repeats the name as the class, and node calls every class "test".
            group = suite.name if case.classname in (None, "", name, "test") else case.classname
            if group in (None, "", "undefined"):  # jest's name for a file with no `describe`.
                group = "test"
            yield f"{group.partition('[')[0]}::{name.strip()}", case
    for inner in suite.iterchildren(TestSuite):  # type: ignore[no-untyped-call]
        yield from _cases_in(inner)


def _problem(key: str, failure: Result) -> Problem:
    text = (failure.text or "").strip() or failure.message or ""
    raised = EXCEPTION.search(f"{failure.type or ''}\n{text}")
    raised = raised or EXCEPTION.search(failure.message or "")  # pytest names it only there.
    is_error = isinstance(failure, Error) or (raised and not ASSERTION.search(raised[1] or ""))
    details = verbatim(excerpt(text.splitlines()))
    return Problem(key, details, Light.AMBER if is_error else Light.RED, key)
