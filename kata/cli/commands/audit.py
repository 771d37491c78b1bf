"""`kata audit` changes a solution in small ways, to find the tests that are missing."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from pathlib import Path

from kata.assignment import Assignment
from kata.audit.results import Audit
from kata.audit.search import audit as run_audit
from kata.cli.exercises import exercise_to_check
from kata.exercise import Exercise
from kata.process.child import TICK, thread_pool, usable_cores
from kata.reports.audit import show_audit
from kata.reports.screen import Screen
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.language import option
from kata.terminal.options import (
    json_option,
    kata_command,
    solution_argument,
    stage_option,
    timeout_option,
)
from kata.text import _

WORKING = _("Trying changes")


@kata_command("audit")
@solution_argument
@stage_option
@option("--scenarios", is_flag=True, about=_("Count the scenarios as tests too."))
@json_option
@timeout_option
def audit(folder: Path, stage: str | None, scenarios: bool, as_json: bool, timeout: float) -> None:
    screen, exercise = open_screen(), exercise_to_check(folder)
    target = None if stage is None else exercise.find(stage)
    with audit_in_background(
        screen, exercise, folder, target, timeout, scenarios
    ) as wait_for_audit:
        found = wait_for_audit()
    if as_json:
        print_json(found.to_json())
    else:
        show_audit(screen, found)
    finish(not found.gaps)


@contextmanager
def audit_in_background(
    screen: Screen,
    exercise: Exercise,
    folder: Path,
    target: Assignment | None,
    timeout: float,
    scenarios: bool = False,
) -> Iterator[Callable[[], Audit]]:
    """Begin an audit, and provide a function that waits for it under a progress bar.

    An audit that nobody has waited for is abandoned on leaving.
    """
    fractions = [0.0]

    def wait_for_audit() -> Audit:
        with screen.progress() as advance:
            while not wait([auditing], TICK).done:
                advance(WORKING, fractions[-1])
        return auditing.result()

    with thread_pool(1) as pool:
        auditing = pool.submit(
            run_audit,
            folder,
            exercise,
            target,
            timeout=timeout,
            workers=usable_cores(),
            scenarios=scenarios,
            progress=fractions.append,
        )
        yield wait_for_audit
