"""What kata adds to a run of pytest, however old that pytest and its Python are.

The worker imports this module. Where the worker cannot run, the project's Python runs this file as
a script, in place of `python -m pytest`. So it imports nothing of kata's, nor uses new syntax.

PYTEST_DONT_REWRITE
"""

import os
import sys

if __name__ == "__main__":
    # As `python -m` does. Otherwise the modules beside this one could pass for the project's.
    sys.path[0] = os.getcwd()  # noqa: PTH109

import ast
import difflib
import doctest
import linecache
import re
import traceback
from collections.abc import Generator
from functools import lru_cache
from pathlib import Path
from typing import Any

import pytest

# Options that would keep results from us, as they are when nobody gives them.
ALWAYS_OFF = {
    # pytest-xdist runs the tests in other processes.
    "numprocesses": 0,
    "looponfail": False,
    # These choose tests by an earlier run or by git, or wait for a person.
    **dict.fromkeys(("lf", "failedfirst", "stepwise", "stepwise_skip", "stepwise_reset"), False),
    **dict.fromkeys(("cacheshow", "usepdb", "trace"), False),
    "picked": None,
    # pytest-testmon would also save what it measured, and skip the user's next run by that.
    "no-testmon": True,
}
OFF_UNLESS_CHOSEN = dict.fromkeys(("maxfail", "collectonly", "setuponly", "setupplan"), False)

FAILED_CHECKS = AssertionError, pytest.fail.Exception, doctest.DocTestFailure
EXPECTS_AN_ERROR = re.compile(r"raises|RaisesGroup|RaisesExc|assertRaises\w*")
APPROVAL_FILES = re.compile(r"Approved: (.+)\s+Received: (.+)")


class WholeRun:
    """This plugin has every test run, in this process, whatever the project's `addopts` say."""

    def __init__(self, is_partial: bool) -> None:
        self._options = ALWAYS_OFF if is_partial else {**ALWAYS_OFF, **OFF_UNLESS_CHOSEN}
        self.was_interrupted = False

    def pytest_addoption(self, parser: "pytest.Parser", pluginmanager: Any) -> None:
        """Keep these settings known when their plugins are off, or --strict-config would stop."""
        parser.addini("cache_dir", help="")
        if not pluginmanager.has_plugin("faulthandler"):
            for name in ("faulthandler_timeout", "faulthandler_exit_on_timeout"):
                parser.addini(name, help="")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: "pytest.Config") -> "Generator[None, object, None]":
        vars(config.option).update(self._options)
        yield

    def pytest_keyboard_interrupt(self) -> None:
        """Note a pytest.exit(), which can leave tests out and still claim that all went well."""
        self.was_interrupted = True


def cause_of(error: BaseException) -> BaseException:
    """Return the error that a group or a doctest has wrapped. A failed check comes first."""
    if isinstance(error, doctest.UnexpectedException):
        return cause_of(error.exc_info[1])
    # By name, as pytest does not export the first, and Python has the second only since 3.11.
    names = {kind.__name__ for kind in type(error).__mro__}
    if "MultipleDoctestFailures" in names:
        return cause_of(vars(error)["failures"][0])
    if "BaseExceptionGroup" in names:
        causes = [cause_of(each) for each in error.exceptions]  # type: ignore[attr-defined]
        return next(filter(is_failed_check, causes), causes[0])
    return error


def is_failed_check(error: BaseException) -> bool:
    """Say whether the test got as far as a check, which failed. That makes its light red."""
    cause = cause_of(error)
    return (
        isinstance(cause, FAILED_CHECKS)
        or type(cause).__name__ == "ApprovalException"
        or _came_in_place_of_another(error)
    )


def _came_in_place_of_another(error: BaseException) -> bool:
    """Say whether the code raised this error where the test expected a different one."""
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    expecting = [
        EXPECTS_AN_ERROR.fullmatch(code.co_name) or line in _lines_expecting(code.co_filename)
        for code, line in frames
    ]
    if not any(expecting) or not isinstance(error, Exception):
        return False
    # These say that what the test calls is not written yet, so no code of it has run.
    is_unwritten = expecting[-1] and isinstance(error, (AttributeError, TypeError))
    return not (is_unwritten or isinstance(error, (NameError, ImportError, SyntaxError)))


@lru_cache(maxsize=None)  # noqa: UP033
def _lines_expecting(file: str) -> "set[int]":
    """Return the numbers of a file's lines that are inside a `with pytest.raises(...)`."""
    is_own_code = file.endswith(".py") and "site-packages" not in file
    source = "".join(linecache.getlines(file)) if is_own_code else ""
    try:
        blocks = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.With)]
    except SyntaxError:  # It has been saved again since it was imported.
        return set()
    lines = set()
    for block in blocks:
        called = [getattr(item.context_expr, "func", None) for item in block.items]
        names = [getattr(each, "attr", getattr(each, "id", "")) for each in called]
        if any(map(EXPECTS_AN_ERROR.fullmatch, names)):
            lines |= {getattr(node, "lineno", 0) for line in block.body for node in ast.walk(line)}
    return lines


def approval_diff(error: BaseException) -> "list[str]":
    """Return the lines that differ, if this is ApprovalTests' error, which names only files."""
    named = type(error).__name__ == "ApprovalException" and APPROVAL_FILES.search(str(error))
    if not named:
        return []
    paths = [Path(name.strip()) for name in named.groups()]
    texts = [path.read_text("utf-8", "replace") if path.is_file() else "" for path in paths]
    approved, received = (text.splitlines() for text in texts)
    diff = difflib.unified_diff(approved, received, paths[0].name, paths[1].name, n=0, lineterm="")
    return [line for line in diff if not line.startswith("@@")]


class CauseFirst:
    """This plugin begins a failure's report with its cause.

    In JUnit XML that is all there is to tell red from amber: a first word that ends in Error or
    Exception, and is no assertion's, is read as a test that could not run.
    """

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: "pytest.CallInfo[None]"
    ) -> "Generator[None, Any, None]":
        report = (yield).get_result()
        if not (report.failed and call.excinfo):
            return
        error = call.excinfo.value
        cause = cause_of(error)
        if isinstance(error, FAILED_CHECKS) or isinstance(cause, doctest.DocTestFailure):
            return
        said = traceback.format_exception_only(type(cause), cause)[-1].strip()
        if is_failed_check(error):
            said = "\n".join([f"Failed: {said}".splitlines()[0], *approval_diff(cause)])
        elif not re.match(r"[\w.]+(Error|Exception)\b", said):
            said = f"UnexpectedException: {said}"
        report.longrepr = f"{said}\n{report.longreprtext}"


class BytecodeApart:
    """This plugin keeps the project's bytecode in a folder of ours, and libraries' where it is."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def pytest_load_initial_conftests(self) -> None:
        sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = self._folder


def main(report: str, cache: str, bytecode: str, *chosen: str) -> int:
    """Run pytest with the participant's own arguments, and write JUnit XML to `report`."""
    options = ["--continue-on-collection-errors", "--tb=short", f"--junitxml={report}"]
    whole_run = WholeRun(is_partial=bool(chosen))
    plugins = [whole_run, CauseFirst(), BytecodeApart(bytecode)]
    status = pytest.main([*options, "-o", f"cache_dir={cache}", *chosen], plugins)
    return status or (pytest.ExitCode.INTERRUPTED if whole_run.was_interrupted else status)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
