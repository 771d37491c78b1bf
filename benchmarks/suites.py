"""Times this repository's own tests, run as the README says."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.measure import ENVIRONMENT, Row, ratio

REPOSITORY = Path(__file__).parents[1]
# Run beside ours, since no small program foretells how long a suite takes on another machine.
EARLIER_COMMIT = "b427290"


def quick(scratch: Path) -> Iterator[Row]:
    """Compare the README's test command with the earlier commit's."""
    earlier = scratch / EARLIER_COMMIT
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", REPOSITORY, earlier], check=True)
    subprocess.run(["git", "checkout", "--quiet", EARLIER_COMMIT], cwd=earlier, check=True)
    # The first run installs the packages, and fills the caches of Python and mypy.
    run_tests(REPOSITORY)
    run_tests(earlier)
    _stop_leftovers(earlier)
    ours, our_failure = run_tests(REPOSITORY)
    theirs, their_failure = run_tests(earlier)
    _stop_leftovers(earlier)
    row = ratio(f"the README's test command / {EARLIER_COMMIT}'s", ours, theirs, "0.5")
    yield row._replace(figure=row.figure + our_failure + their_failure)


def _stop_leftovers(checkout: Path) -> None:
    """Stop what the checkout's Python still runs. Its tests can leave an endless loop behind."""
    for process in psutil.process_iter(["cmdline"]):
        if (command := process.info["cmdline"]) and Path(command[0]).is_relative_to(checkout):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def slow(scratch: Path) -> Iterator[Row]:
    """Time the slow suite, so that a test which is moved there does not pass for a saving."""
    run_tests(REPOSITORY, "-e", "slow", "--notest")
    seconds, failure = run_tests(REPOSITORY, "-e", "slow")
    yield Row("the slow suite", f"{seconds:.0f} s{failure}")


def run_tests(checkout: Path, *options: str) -> tuple[float, str]:
    """Return the seconds that the command took, and a remark for its row if it failed."""
    command = [sys.executable, "bootstrap.py", "test", *options]
    started = time.perf_counter()
    # Its report shows the progress, and must stay out of the table on standard output.
    status = subprocess.call(command, cwd=checkout, env=ENVIRONMENT, stdout=sys.stderr)
    seconds = time.perf_counter() - started
    return seconds, f", **failed** in {checkout.name}" if status else ""
