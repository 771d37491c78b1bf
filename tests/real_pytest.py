"""Runs a real pytest in a worker, for the tests that are about running it."""

from kata.testrun.pytest_worker import OUR_PLUGIN
from kata.testrun.runners import PytestProcess


def run_pytest(folder, *chosen, timeout=60):
    """Run without the installed plugins, which take longer to load than these tests to run."""
    return PytestProcess(folder).run(timeout, [*OUR_PLUGIN, "--disable-plugin-autoload"], chosen)
