"""The child process that runs pytest once, with the arguments that its parent sends."""

import contextlib
import io
import json
import os
from pathlib import Path

import pytest

from kata.processes import inside
from kata.testrun.reporter import Reporter

OPTIONS = [
    "--continue-on-collection-errors",
    "--tb=no",
    # The reporter captures output itself, within a limit, and `inside` dumps the stacks.
    "--capture=no",
    *("-p", "no:faulthandler"),
    *("-p", "no:cacheprovider"),
    *("-o", "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=true"),
]


def main(folder: Path) -> None:
    pipes = inside.take_over_streams()
    reporter = Reporter(pipes.replies, folder)
    arguments = json.loads(pipes.requests.readline())
    inside.report_stalls(pipes.stacks, lambda: reporter.events)
    inside.limit_memory()
    inside.import_from(folder)
    complaints = io.StringIO()
    with contextlib.redirect_stderr(complaints):
        status = pytest.main([*OPTIONS, f"--rootdir={folder}", *arguments], plugins=[reporter])
    complete = pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED
    if status in complete:
        reporter.send("finished")
    else:
        reporter.send("gave up", details=complaints.getvalue().strip()[-1000:])


if __name__ == "__main__":
    main(Path.cwd())
    os._exit(0)  # Without waiting for any threads that the tests started.
