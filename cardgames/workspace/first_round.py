"""What `kata doctor` asks of a machine for the course: suits, and a round from red to green."""

import tempfile
from pathlib import Path

from cardgames import course
from cardgames.checking.course_check import check
from cardgames.workspace import contents, progress
from kata.adapter.client import Solution
from kata.checker import Options
from kata.process.worker import STARTUP_SECONDS
from kata.project.writing import write_files
from kata.scenarios import WITH_SCENARIOS
from kata.testrun.results import Light
from kata.testrun.runners import PytestProcess
from kata.text import Text, _, verbatim

NO_SYMBOLS = _(
    "Suits will show as S, H, C and D. For the symbols and for Japanese, set the environment"
    " variable PYTHONUTF8 to 1, and use a UTF-8 terminal such as Windows Terminal."
)


def problem_in_a_round() -> Text | None:
    """Take a scratch workspace from red to green, and return what went wrong, if anything."""
    with tempfile.TemporaryDirectory(prefix="kata doctor ", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        progress.start(folder, course.FIRST, "ja", solved=False)
        for expected in (Light.RED, Light.GREEN):
            run = PytestProcess(folder).run(STARTUP_SECONDS, WITH_SCENARIOS)
            if run.light is not expected:
                problem = run.tests.first_problem or run.scenarios.first_problem
                return problem.details if problem else verbatim(f"{run.light} != {expected}")
            write_files(folder, contents.code(course.FIRST, "ja", solved=True))
        findings = check(Solution(folder), course.FIRST, Options()).stages[0].findings
    return findings[0].rule.text if findings else None
